//! Corrects the network's values by what the search has found after the same local play elsewhere.
//!
//! A misread ladder or template is misread in every line that reaches it. This is the subtree value
//! bias correction of Wu's KataGo.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::rules::{Cell, CellSet, Color, Position};

/// A hash of a move, the one before it, and the stones within two cells of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tactic(u32);

impl Tactic {
    pub(super) fn of(position: &Position, cell: Cell, previous: Option<Cell>) -> Self {
        let board = position.size().cells();
        let near = CellSet::from(cell).neighbours(board);
        let near = near | near.neighbours(board);
        let stones = Color::ALL.map(|color| position.stones(color) & near);
        Self(FxBuildHasher.hash_one((position.to_move(), cell, previous, stones)) as u32)
    }
}

/// What one node's search says of the network's error after the tactic that first led to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Evidence {
    pub(super) tactic: Tactic,
    /// How far the search came out above the network's value.
    error: f32,
    weight: f32,
}

impl Evidence {
    pub(super) fn none(tactic: Tactic) -> Self {
        Self::of_search(tactic, 0.0, 0.0)
    }

    /// The weight grows more slowly than the visits, so that no one search speaks for all.
    pub(super) fn of_search(tactic: Tactic, error: f32, visits: f32) -> Self {
        Self { tactic, error, weight: visits.sqrt() * visits.sqrt().sqrt() }
    }
}

#[derive(Default)]
struct WeightedSum {
    total: f32,
    weight: f32,
}

/// The evidence of all the nodes of a graph.
#[derive(Default)]
pub(super) struct Biases(FxHashMap<Tactic, WeightedSum>);

impl Biases {
    /// Puts a node's `new` evidence in the place of its `old`, and returns the tactic's mean error.
    pub(super) fn replace(&mut self, old: Evidence, new: Evidence) -> f32 {
        let sum = self.0.entry(new.tactic).or_default();
        sum.total += new.error * new.weight - old.error * old.weight;
        sum.weight += new.weight - old.weight;
        sum.total / sum.weight.max(1.0)
    }

    pub(super) fn reserve(&mut self, more: usize) {
        self.0.reserve(more);
    }
}

impl FromIterator<Evidence> for Biases {
    fn from_iter<I: IntoIterator<Item = Evidence>>(all: I) -> Self {
        let mut biases = Self::default();
        for evidence in all {
            biases.replace(Evidence::none(evidence.tactic), evidence);
        }
        biases
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Size;
    use crate::testing::{cell, cells};
    use crate::theory::brute_force::with_stones;

    fn e5_after_e4(blue: &str) -> Tactic {
        let empty = Position::empty(Size::of::<9>(), Color::Red);
        Tactic::of(&with_stones(&empty, Color::Blue, cells(blue)), cell("e5"), Some(cell("e4")))
    }

    #[test]
    fn a_tactic_depends_on_the_stones_nearby_alone() {
        assert_eq!(e5_after_e4("e4"), e5_after_e4("e4 h5 a1"));
        assert_ne!(e5_after_e4("e4"), e5_after_e4("e4 g5"));
    }

    #[test]
    fn a_new_node_gets_the_weighted_error_of_its_own_tactic() {
        let (tactic, other) = (e5_after_e4("e4"), e5_after_e4("e4 g5"));
        let early = Evidence::of_search(tactic, -1.0, 1.0);
        let all =
            [early, Evidence::of_search(tactic, 0.5, 16.0), Evidence::of_search(other, 1.0, 81.0)];
        let (mut biases, leaf) = (Biases::from_iter(all), Evidence::none(tactic));
        assert_eq!(biases.replace(leaf, leaf), (8.0 * 0.5 - 1.0) / 9.0);
        biases.replace(early, Evidence::of_search(tactic, 0.0, 16.0));
        assert_eq!(biases.replace(leaf, leaf), 0.25);
    }
}
