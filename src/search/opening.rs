//! The first stone under the pie rule, which should leave the opponent no good choice.

use super::allowance::budget_for;
use super::analysis::Analysis;
use super::engine::Engine;
use super::run::Goal;
use crate::limits::Limits;
use crate::rng::Rng;
use crate::rules::{Cell, Position};

/// How many of the stones that the network finds most even are searched.
const SHORTLIST: usize = 4;
/// The share of the limits that making that list may take.
const LISTING_SHARE: f64 = 0.5;
/// The random error added to each stone's distance from an even game, for variety.
const JITTER: f32 = 0.07;

impl Engine {
    /// A first stone for the empty board `position` after which the game is nearly even, and the
    /// positions examined to find it.
    pub(crate) fn even_opening(
        &mut self,
        position: &Position,
        limits: &Limits,
        rng: &mut Rng,
    ) -> (Option<Cell>, u64) {
        let (size, budget) = (position.size(), budget_for(limits));
        let jitter = |rng: &mut Rng| JITTER * rng.fraction() as f32;
        // A stone and its half-turn are the same opening.
        let cells = position.free().into_iter();
        let mut cells: Vec<Cell> = cells.filter(|&cell| cell <= size.half_turn(cell)).collect();
        rng.shuffle(&mut cells);

        let mut openings: Vec<(f32, Cell, Position)> = Vec::new();
        for cell in cells {
            let is_late = budget.has_time_limit() && budget.progress() > LISTING_SHARE;
            if is_late && !openings.is_empty() {
                break;
            }
            if let Ok(next) = position.play(cell) {
                let imbalance = self.net.mean_value(&next).abs() / 2.0;
                openings.push((imbalance + jitter(rng), cell, next));
            }
        }
        openings.sort_by(|a, b| a.0.total_cmp(&b.0));
        openings.truncate(SHORTLIST);

        let share = (1.0 - budget.progress()) / SHORTLIST as f64;
        for (imbalance, _, next) in &mut openings {
            if budget.progress() + share / 2.0 < 1.0 {
                let Analysis { chance, nodes, .. } =
                    self.analyze(next, Goal::Chance, &budget.part(share), rng);
                budget.count(nodes);
                *imbalance = (chance - 0.5).abs() + jitter(rng);
            }
        }
        let best = openings.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
        let either_way = |(_, cell, _)| [cell, size.half_turn(cell)][rng.below(2)];
        (best.map(either_way), budget.nodes())
    }
}
