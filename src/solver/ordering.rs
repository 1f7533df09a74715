//! Which move to try first, and how hard it looks. Nothing here can make a proof wrong.
//!
//! The arithmetic is exactly rounded, with no logarithms or powers, so that every machine searches
//! the same positions.

use super::circuit::Circuit;
use super::node::{Candidate, Ranking};
use crate::rules::bits::Bits;
use crate::rules::{ByColor, Cell, Color};
use crate::theory::Judge;

/// The bonus for a move that has had all the recent wins.
const HABIT: f32 = 3.0;
/// What is left of a win's weight after each later one.
const FADING: f32 = 0.98;
/// The most that one side's circuit counts as better than the other's.
const MAX_LEAD: f32 = 4.5;

/// Ranks moves by the current through their cells, and by how often they won of late.
#[derive(Debug, Default)]
pub(super) struct Ordering {
    circuit: Circuit,
    /// By bit index, as is `wins`.
    currents: Vec<f32>,
    wins: ByColor<Vec<f32>>,
}

impl Ordering {
    /// Ranks `moves` on the board, with these `free` cells, that `judge` last found open.
    pub(super) fn rank<B: Bits>(
        &mut self,
        judge: &Judge<B>,
        free: B,
        mover: Color,
        moves: B,
    ) -> Ranking {
        self.currents.clear();
        self.currents.resize(B::STRIDE * B::STRIDE, 0.0);
        let totals = ByColor::from_fn(|color| {
            (self.circuit).add_currents(free, judge.connections(color), &mut self.currents)
        });
        let wins = |index: usize| self.wins[mover].get(index).copied().unwrap_or(0.0);
        let all_wins = 1.0 + moves.indices().map(wins).sum::<f32>();
        let candidate = |index| Candidate {
            cell: B::cell_at(index),
            promise: (self.currents[index] + 1e-3) * (1.0 + HABIT * wins(index) / all_wins),
        };
        let mut candidates = Vec::with_capacity(moves.count());
        candidates.extend(moves.indices().map(candidate));
        candidates.sort_by(|a, b| a.promise.total_cmp(&b.promise));
        let lead = (totals[mover] / totals[!mover]).clamp(1.0 / MAX_LEAD, MAX_LEAD);
        Ranking { candidates, lead }
    }

    pub(super) fn note_win<B: Bits>(&mut self, color: Color, cell: Cell) {
        let wins = &mut self.wins[color];
        wins.resize(B::STRIDE * B::STRIDE, 0.0);
        for weight in wins.iter_mut() {
            // Stopping short of zero keeps clear of subnormal numbers, which are slow.
            *weight = (*weight * FADING).max(1e-6);
        }
        wins[B::index_of(cell)] += 1.0;
    }
}
