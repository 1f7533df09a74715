//! Which move to try first, and how hard it looks. Nothing here can make a proof wrong.
//!
//! The arithmetic is exactly rounded, so that every machine searches the same positions.

use super::node::{Arrival, Candidate, Ranking};
use crate::net::evaluation::exp;
use crate::net::{Evaluation, Facing, Net};
use crate::rules::bits::Bits;
use crate::rules::board::Board;
use crate::rules::{ByColor, Cell, Color, Position, Size};

/// The logarithm of the lead that a value of 1 stands for.
const STEEPNESS: f32 = 3.5;
/// Added to each move's share of the policy, since the network overlooks some wins altogether.
const LEAST_SHARE: f32 = 0.001;
/// With no more moves than this, the network's opinion costs more than it saves.
const FEW_MOVES: usize = 2;
/// Up to this size it is cheap, and always asked. Seeded puzzles depend on the searches there.
const SMALL_BOARD: Size = Size::of::<6>();

/// Ranks moves by the network's policy, and by how often they won of late.
#[derive(Debug)]
pub(super) struct Ordering {
    net: Net,
    pub(super) history: History,
}

impl Ordering {
    pub(super) fn new(net: Net) -> Self {
        Self { net, history: History::default() }
    }

    /// Ranks `moves`, which are free cells of an unfinished game.
    pub(super) fn rank<B: Bits>(
        &self,
        board: &Board<B>,
        mover: Color,
        arrival: Option<Arrival>,
        moves: B,
    ) -> Ranking {
        let (lead, policy) = match arrival {
            Some(arrival)
                if moves.count() <= FEW_MOVES && board.cells.count() > SMALL_BOARD.area() =>
            {
                (1.0 / arrival.opposing_lead, Vec::new())
            }
            _ => {
                let Evaluation { value, policy } = self.opinion(board, mover);
                (exp(STEEPNESS * value), policy)
            }
        };
        let last_move = arrival.map(|arrival| arrival.last_move);
        let (boost, mut shares) =
            (self.history.boosts(mover, last_move, moves), policy.iter().peekable());
        let candidate = |cell| {
            // Both are in reading order.
            while shares.next_if(|(other, _)| *other < cell).is_some() {}
            let share =
                shares.next_if(|(other, _)| *other == cell).map_or(0.0, |&(_, share)| share);
            Candidate { cell, promise: (share + LEAST_SHARE) * boost(cell) }
        };
        let mut candidates = Vec::with_capacity(moves.count());
        candidates.extend(moves.cells().map(candidate));
        candidates.sort_by(|a, b| a.promise.total_cmp(&b.promise));
        Ranking {
            best_promise: candidates.last().map_or(1.0, |best| best.promise),
            candidates,
            lead,
        }
    }

    /// From 0, if the network expects a short proof, to 1.
    pub(super) fn doubt<B: Bits>(&self, board: &Board<B>, mover: Color) -> f32 {
        1.0 - self.opinion(board, mover).value.abs()
    }

    fn opinion<B: Bits>(&self, board: &Board<B>, mover: Color) -> Evaluation {
        let position = Position::of_board(&board.seen_by(Color::Blue), mover)
            .filter(|it| !it.free().is_empty());
        position.map(|position| self.net.evaluate(&position, Facing::Upright)).unwrap_or_default()
    }
}

/// The bonus for a move that has had all the recent wins: as an answer to the same move, for the
/// same side after any move, and for the other side.
const REPLY_BONUS: f32 = 12.0;
const OWN_BONUS: f32 = 3.0;
const OPPOSING_BONUS: f32 = 4.0;
/// What is left of a win's weight after each later one.
const REPLY_FADING: f32 = 0.8;
const FADING: f32 = 0.98;

/// A weight for each cell, by bit index. It is empty until its first win.
#[derive(Clone, Debug, Default)]
struct Tally(Vec<f32>);

impl Tally {
    fn add<B: Bits>(&mut self, cell: Cell, fading: f32) {
        self.0.resize(B::STRIDE * B::STRIDE, 0.0);
        for weight in &mut self.0 {
            // Stopping short of zero keeps clear of subnormal numbers, which are slow.
            *weight = (*weight * fading).max(1e-6);
        }
        self.0[B::index_of(cell)] += 1.0;
    }

    /// Each cell's share of the wins of `moves`.
    fn shares<B: Bits>(&self, moves: B) -> impl Fn(Cell) -> f32 {
        let wins = |index: usize| self.0.get(index).copied().unwrap_or(0.0);
        let total = 1.0 + moves.indices().map(wins).sum::<f32>();
        move |cell| wins(B::index_of(cell)) / total
    }
}

#[derive(Debug, Default)]
pub(super) struct History {
    wins: ByColor<Tally>,
    /// By the bit index of the move that was answered.
    replies: ByColor<Vec<Tally>>,
}

impl History {
    pub(super) fn note_win<B: Bits>(&mut self, winner: Color, last_move: Cell, reply: Cell) {
        self.wins[winner].add::<B>(reply, FADING);
        self.replies[winner].resize(B::STRIDE * B::STRIDE, Tally::default());
        self.replies[winner][B::index_of(last_move)].add::<B>(reply, REPLY_FADING);
    }

    /// How many times more promising each of `moves` is for its recent wins.
    pub(super) fn boosts<B: Bits>(
        &self,
        mover: Color,
        last_move: Option<Cell>,
        moves: B,
    ) -> impl Fn(Cell) -> f32 {
        let replies = last_move.and_then(|cell| self.replies[mover].get(B::index_of(cell)));
        let reply = replies.map(|tally| tally.shares(moves));
        let [own, opposing] = [mover, !mover].map(|color| self.wins[color].shares(moves));
        move |cell| {
            let reply = reply.as_ref().map_or(0.0, |share| share(cell));
            1.0 + REPLY_BONUS * reply + OWN_BONUS * own(cell) + OPPOSING_BONUS * opposing(cell)
        }
    }
}
