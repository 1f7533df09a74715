//! Which move to try first, and how hard it looks. Nothing here can make a proof wrong.
//!
//! The arithmetic is exactly rounded, with no logarithms, and no powers but square roots, so that
//! every machine searches the same positions.

use super::circuit::Circuit;
use super::node::{Candidate, Ranking};
use crate::net::{Evaluation, Facing, Net};
use crate::rules::bits::Bits;
use crate::rules::board::Board;
use crate::rules::{ByColor, Cell, Color, Position};
use crate::theory::Judge;

/// The bonus for a move that has had all the recent wins.
const HABIT: f32 = 3.0;
/// What is left of a win's weight after each later one.
const FADING: f32 = 0.98;
/// The most that one side counts as better than the other.
const MAX_LEAD: f32 = 20.0;
/// With fewer cells free, the network costs more time than it saves.
const FEWEST_FOR_NETWORK: usize = 28;

/// Ranks moves by the current through their cells, by the network's policy, and by how often they
/// won of late.
#[derive(Debug, Default)]
pub(super) struct Ordering {
    net: Net,
    circuit: Circuit,
    /// By bit index, as is `wins`.
    promises: Vec<f32>,
    wins: ByColor<Vec<f32>>,
}

impl Ordering {
    pub(super) fn new(net: Net) -> Self {
        Self { net, ..Self::default() }
    }

    /// Ranks `moves` on `board`, which `judge` last found open.
    pub(super) fn rank<B: Bits>(
        &mut self,
        judge: &Judge<B>,
        board: &Board<B>,
        mover: Color,
        moves: B,
    ) -> Ranking {
        self.promises.clear();
        self.promises.resize(B::STRIDE * B::STRIDE, 0.0);
        let totals = ByColor::from_fn(|color| {
            (self.circuit).add_currents(board.free(), judge.connections(color), &mut self.promises)
        });
        // The circuit and the network err in different ways, so a blend beats either alone.
        let mut lead = totals[mover] / totals[!mover];
        self.promises.iter_mut().for_each(|promise| *promise += 1e-3);
        if let Some(Evaluation { value, policy }) = opinion(&self.net, board, mover) {
            for (cell, share) in policy {
                self.promises[B::index_of(cell)] *= fourth_root(share + 1e-3);
            }
            let odds = (1.0001 + value) / (1.0001 - value);
            lead = fourth_root(lead * lead * lead * odds);
        }
        let wins = |index: usize| self.wins[mover].get(index).copied().unwrap_or(0.0);
        let all_wins = 1.0 + moves.indices().map(wins).sum::<f32>();
        let candidate = |index| Candidate {
            cell: B::cell_at(index),
            promise: self.promises[index] * (1.0 + HABIT * wins(index) / all_wins),
        };
        let mut candidates = Vec::with_capacity(moves.count());
        candidates.extend(moves.indices().map(candidate));
        candidates.sort_by(|a, b| a.promise.total_cmp(&b.promise));
        Ranking { candidates, lead: lead.clamp(1.0 / MAX_LEAD, MAX_LEAD) }
    }

    /// From 0, if the network is sure of the result, to 1. The clearer a result, the smaller its proof.
    pub(super) fn doubt<B: Bits>(&self, board: &Board<B>, mover: Color) -> f32 {
        opinion(&self.net, board, mover).map_or(0.0, |opinion| 1.0 - opinion.value.abs())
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

/// What the network says, where it is worth asking.
fn opinion<B: Bits>(net: &Net, board: &Board<B>, mover: Color) -> Option<Evaluation> {
    if board.free().count() < FEWEST_FOR_NETWORK {
        return None;
    }
    Some(net.evaluate(&Position::of_board(board, mover)?, Facing::Upright))
}

fn fourth_root(number: f32) -> f32 {
    number.sqrt().sqrt()
}
