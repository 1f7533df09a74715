//! Which move to try first, and how hard it looks. Nothing here can make a proof wrong.
//!
//! The arithmetic is exactly rounded, so that every machine searches the same positions.

use super::history::History;
use super::node::{Candidate, Ranking};
use crate::net::evaluation::exp;
use crate::net::{Evaluation, Facing, Net};
use crate::rules::bits::Bits;
use crate::rules::board::Board;
use crate::rules::{Cell, Color, Position};

/// The logarithm of the lead that a value of 1 stands for.
const STEEPNESS: f32 = 3.5;
/// Added to each move's share of the policy, since the network overlooks some wins altogether.
const LEAST_SHARE: f32 = 0.001;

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
        last_move: Option<Cell>,
        moves: B,
    ) -> Ranking {
        let Evaluation { value, policy } = self.opinion(board, mover);
        let (boost, mut shares) = (self.history.boosts(mover, last_move, moves), policy.iter());
        let candidate = |cell| {
            // Both are in reading order.
            let share = shares.find(|(other, _)| *other == cell).map_or(0.0, |&(_, share)| share);
            Candidate { cell, promise: (share + LEAST_SHARE) * boost(cell) }
        };
        let mut candidates = Vec::with_capacity(moves.count());
        candidates.extend(moves.cells().map(candidate));
        candidates.sort_by(|a, b| a.promise.total_cmp(&b.promise));
        Ranking {
            best_promise: candidates.last().map_or(1.0, |best| best.promise),
            candidates,
            lead: exp(STEEPNESS * value),
        }
    }

    /// From 0, if the network expects a short proof, to 1.
    pub(super) fn doubt<B: Bits>(&self, board: &Board<B>, mover: Color) -> f32 {
        1.0 - self.opinion(board, mover).value.abs()
    }

    fn opinion<B: Bits>(&self, board: &Board<B>, mover: Color) -> Evaluation {
        let position = Position::of_board(board, mover);
        position.map(|position| self.net.evaluate(&position, Facing::Upright)).unwrap_or_default()
    }
}
