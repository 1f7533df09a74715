//! Cells that need no search: dead, captured, vulnerable and dominated ones.
//!
//! All four follow from one question: which single stone would *kill* a cell, leaving it with no
//! say in who wins? The answer is read from each colour's [`Adjacency`], so there is no pattern table.
//! It holds however the other cells are filled, which lets many answers be used at once.

use super::adjacency::{Adjacency, Weakness};
use crate::rules::bits::Bits;
use crate::rules::board::Board;
use crate::rules::{ByColor, Color};

/// A board with its dead and captured cells filled in. Whoever is to move, it has the same winner
/// as the real one, and a winning move on it wins on the real one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Filled<B> {
    pub(crate) board: Board<B>,
    /// The cells whose colour cannot matter, once the captured ones are filled.
    pub(crate) dead: B,
    /// The cells that a colour as good as owns: it can kill any stone played among them.
    pub(crate) captured: ByColor<B>,
}

impl<B: Bits> Filled<B> {
    pub(super) fn none(board: &Board<B>) -> Self {
        Self { board: *board, dead: B::EMPTY, captured: ByColor::default() }
    }

    /// This filling, followed by one of its own board.
    pub(super) fn then(self, next: Self) -> Self {
        let captured = ByColor::from_fn(|color| self.captured[color] | next.captured[color]);
        Self { board: next.board, dead: self.dead | next.dead, captured }
    }
}

/// A move that need not be tried, so long as its witness is free: the reply that would kill it, or
/// a move that is at least as good.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PruningWitness {
    pub(crate) index: u16,
    pub(crate) witness: u16,
}

/// Working space for finding inferior cells.
#[derive(Debug, Default)]
pub(super) struct Inferior<B> {
    adjacencies: ByColor<Adjacency<B>>,
    /// By bit index: where a stone of each colour would kill the cell.
    killers: Vec<ByColor<B>>,
}

impl<B: Bits> Inferior<B> {
    pub(super) fn fill(&mut self, board: &Board<B>) -> Filled<B> {
        let mut filled = Filled::none(board);
        while !Color::ALL.iter().any(|&color| filled.board.has_won(color)) {
            let before = filled.board.free();
            let dead = self.find_killers(&filled.board);
            let mut free = before & !(dead.red | dead.blue);
            for color in Color::ALL {
                let captured = self.captured_pairs(color, free);
                free &= !captured;
                filled.dead |= dead[color];
                filled.captured[color] |= captured;
                filled.board.stones[color] |= dead[color] | captured;
            }
            if free == before {
                break;
            }
        }
        filled
    }

    /// Drops from `region` the moves that `mover` can do without, on a filled board. If a move of
    /// `region` wins and none outside does, one of those left wins.
    pub(super) fn prune(
        &mut self,
        board: &Board<B>,
        mover: Color,
        region: B,
    ) -> (B, Vec<PruningWitness>) {
        self.find_killers(board);
        let (mut moves, mut pruned) = (region, Vec::new());
        // Vulnerable moves go first, and are witnesses for no others: two moves could each be dropped for the
        // sake of the other.
        for killer in [!mover, mover] {
            for index in moves.indices() {
                let mut witnesses = self.killers[index][killer];
                if killer == mover {
                    witnesses &= moves | !region;
                }
                if let Some(witness) = witnesses.pop_lowest() {
                    moves &= !B::bit(index);
                    let (index, witness) = (index as u16, witness as u16);
                    pruned.push(PruningWitness { index, witness });
                }
            }
        }
        (moves, pruned)
    }

    /// Returns the cells that are dead already, each under a colour to fill it with.
    fn find_killers(&mut self, board: &Board<B>) -> ByColor<B> {
        let free = board.free();
        let mut dead = ByColor::<B>::default();
        (self.killers).resize(B::STRIDE * B::STRIDE, ByColor::default());
        let colors = if board.is_crossed_by(Color::Blue) { &Color::ALL[..] } else { &[Color::Red] };
        for &color in colors {
            self.adjacencies[color].build(board, color);
        }
        for index in free.indices() {
            let mut killers = ByColor::<B>::default();
            for &color in colors {
                let graph = &self.adjacencies[color];
                let Weakness::CutBy(cuts) = graph.weakness(index) else {
                    dead[color] |= B::bit(index);
                    break;
                };
                killers[!color] |= cuts;
                killers[color] |= graph.substitutes(index, free);
            }
            self.killers[index] = killers;
        }
        dead
    }

    /// Separate pairs of `free` cells in which a stone of `color` on either kills the other.
    fn captured_pairs(&self, color: Color, free: B) -> B {
        let mut left = free;
        for index in free.indices() {
            let cell = B::bit(index);
            let mut killers = (self.killers[index][color] & left).indices();
            let partner = killers.find(|&other| self.killers[other][color].meets(cell & left));
            if let Some(partner) = partner {
                left &= !(cell | B::bit(partner));
            }
        }
        free ^ left
    }
}
