//! Hard: a shallow alpha-beta search over Medium's score.

use super::classic::{Score, WON, centre_order, reflex_cell, score};
use super::{Decision, Player};
use crate::limits::Limits;
use crate::rng::Rng;
use crate::rules::bits::{Bits, with_bits};
use crate::rules::board::Board;
use crate::rules::{Color, Game, Position};

const INFINITY: Score = WON + 1;
const MAX_DEPTH: usize = 3;

pub(super) struct Hard;

impl Player for Hard {
    fn choose(&mut self, game: &Game, _: &Limits, _: &mut Rng) -> Decision {
        let position = game.position();
        match reflex_cell(position) {
            Some(cell) => Decision::place(Some(cell), 0),
            None => with_bits!(position.size(), B => search::<B>(position)),
        }
    }
}

/// The first move in centre order with the best value.
fn search<B: Bits>(position: &Position) -> Decision {
    let depth = if position.size().side() < 11 { MAX_DEPTH } else { MAX_DEPTH - 1 };
    let (board, mover) = (Board::<B>::new(position), position.to_move());
    let cells = centre_order(position);
    let mut search = Search {
        orders: std::array::from_fn(|_| cells.iter().map(|&cell| B::of(cell)).collect()),
        nodes: 0,
    };
    let after = |cell| board.with(mover, B::of(cell));
    let mut value_above =
        |cell, floor: Score| -search.value(&after(cell), !mover, depth - 1, -INFINITY, -floor);
    // Starting just under a likely move's value saves work, and an earlier equal still comes first.
    let likely = cells.iter().max_by_key(|&&cell| score(&after(cell), mover));
    let mut best_value = likely.map_or(-INFINITY, |&cell| value_above(cell, -INFINITY) - 1);
    let mut best = None;
    for cell in cells {
        let value = value_above(cell, best_value);
        if value > best_value {
            (best, best_value) = (Some(cell), value);
        }
    }
    Decision::place(best, search.nodes)
}

struct Search<B> {
    /// The moves to try at each remaining depth, the latest best first. Below the root, order
    /// changes the work but not the value, so it need not be the original's.
    orders: [Vec<B>; MAX_DEPTH],
    nodes: u64,
}

impl<B: Bits> Search<B> {
    /// The value for `mover` of a position that nobody has won.
    fn value(
        &mut self,
        board: &Board<B>,
        mover: Color,
        depth: usize,
        mut alpha: Score,
        beta: Score,
    ) -> Score {
        self.nodes += 1;
        if depth == 0 {
            return score(board, mover);
        }
        if !board.winning_cells(mover).is_empty() {
            return WON;
        }
        let free = board.free();
        for rank in 0..self.orders[depth].len() {
            let stone = self.orders[depth][rank];
            if !stone.meets(free) {
                continue;
            }
            let value = -self.value(&board.with(mover, stone), !mover, depth - 1, -beta, -alpha);
            if value > alpha {
                alpha = value;
                self.orders[depth][..=rank].rotate_right(1);
                if alpha >= beta {
                    break;
                }
            }
        }
        alpha
    }
}
