//! The swap map: the opener's chance after each first stone, if it is not swapped.

use super::adviser::Adviser;
use crate::budget::Budget;
use crate::limits::Limits;
use crate::net::Net;
use crate::players::proven_openings;
use crate::rules::{Cell, Position};
use crate::search::{Analysis, Analyst, Candidate, Goal, Parameters};

/// The positions for each stone in the first round. Each later round has four times as many.
const FIRST_NODES: u64 = 16;
const MOST_NODES: u64 = 1_000_000;

/// The analyst of an empty board under the pie rule. Every cell is a candidate, the most even
/// first, and the chance of the whole is the opener's.
pub(crate) struct SwapMap(pub(crate) Adviser);

impl Analyst for SwapMap {
    fn examine(
        &mut self,
        start: &Position,
        _: Goal,
        limits: &Limits,
        report: &mut dyn FnMut(&Analysis),
    ) -> anyhow::Result<Analysis> {
        let (size, budget) = (start.size(), Budget::new(limits));
        // A stone and its half-turn are the same opening.
        let distinct = size.cells().iter().filter(|&cell| cell <= size.half_turn(cell));
        let mut openings: Vec<Candidate> =
            distinct.filter_map(|cell| first_opinion(start, cell, &self.0.net)).collect();
        // For another engine, our network only chooses the order.
        let is_shown = |it: &&Candidate| self.0.outside.is_none() || it.is_proven || it.visits > 0;
        let map = |openings: &[Candidate]| {
            let shown = Vec::from_iter(openings.iter().filter(is_shown).cloned());
            whole_map(start, &shown, budget.nodes())
        };
        let (mut analyst, mut nodes) = (self.0.analyst(), FIRST_NODES);
        while nodes <= MOST_NODES && openings.iter().any(|opening| !opening.is_proven) {
            // If the time ends within a round, the stones that matter most have had theirs.
            openings.sort_by(|one, other| imbalance(one).total_cmp(&imbalance(other)));
            for index in 0..openings.len() {
                let Candidate { cell, is_proven, .. } = openings[index];
                let (false, Ok(next)) = (is_proven, start.play(cell)) else { continue };
                report(&map(&openings));
                let part = Limits { nodes: Some(nodes), ..budget.part(1.0) };
                let reply = analyst.examine(&next, Goal::Chance, &part, &mut |_| {});
                budget.count(reply.as_ref().map_or(0, |reply| reply.nodes));
                if budget.is_spent() && (reply.is_ok() || limits.stop.is_raised()) {
                    return Ok(map(&openings));
                }
                let reply = reply?;
                let visits = reply.nodes as u32;
                openings[index] = Candidate { visits, ..Candidate::leading_to(cell, &reply) };
            }
            nodes *= 4;
        }
        Ok(map(&openings))
    }
}

/// What is known to be proven, or else the network's opinion with no search.
fn first_opinion(start: &Position, cell: Cell, net: &Net) -> Option<Candidate> {
    let next = start.play(cell).ok()?;
    let winning = proven_openings(start.size(), start.to_move());
    let proven = winning.map(|winning| f32::from(winning.contains(cell)));
    let estimate = || Parameters::MASTER.scale.chance(-net.mean_value(&next));
    let chance = proven.unwrap_or_else(estimate);
    Some(Candidate {
        cell,
        chance,
        is_proven: proven.is_some(),
        prior: 0.0,
        visits: 0,
        line: vec![cell],
    })
}

fn imbalance(opening: &Candidate) -> f32 {
    (opening.chance - 0.5).abs()
}

fn whole_map(start: &Position, distinct: &[Candidate], nodes: u64) -> Analysis {
    let turned = |opening: &Candidate| {
        let line: Vec<Cell> =
            opening.line.iter().map(|&cell| start.size().half_turn(cell)).collect();
        Some(Candidate { cell: line[0], line, ..opening.clone() })
            .filter(|twin| twin.cell != opening.cell)
    };
    let mut candidates: Vec<_> = distinct
        .iter()
        .flat_map(|opening| [Some(opening.clone()), turned(opening)])
        .flatten()
        .collect();
    candidates.sort_by(|one, other| imbalance(one).total_cmp(&imbalance(other)));
    Analysis {
        chance: 0.5 - candidates.first().map_or(0.0, imbalance),
        is_proven: !candidates.is_empty() && candidates.iter().all(|opening| opening.is_proven),
        candidates,
        nodes,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{CellSet, Color, Size};
    use crate::solver::Solver;
    use crate::testing::cell;

    fn swap_map(start: &Position, limits: &Limits) -> Analysis {
        let mut analyst = SwapMap(Adviser { net: Net::Small, outside: None });
        analyst.examine(start, Goal::Candidates, limits, &mut |_| {}).unwrap()
    }

    #[test]
    fn a_small_boards_map_is_the_solvers_whoever_opens() {
        for opener in Color::ALL {
            let start = Position::empty(Size::of::<5>(), opener);
            let map = swap_map(&start, &Limits::default());
            let winning = map.candidates.iter().filter(|opening| opening.chance == 1.0);
            let truth = Solver::new().solve_every_move(&start, &Limits::default()).winning_moves;
            assert_eq!(winning.map(|opening| opening.cell).collect::<CellSet>(), truth);
            assert_eq!((map.candidates.len(), map.chance, map.is_proven), (25, 0.0, true));
        }
    }

    #[test]
    fn a_larger_map_has_every_cell_with_the_most_even_first() {
        let start = Position::empty(Size::of::<9>(), Color::Red);
        let limits = Limits::of_nodes(200);
        let map = swap_map(&start, &limits);
        let chance =
            |name| map.candidates.iter().find(|opening| opening.cell == cell(name)).unwrap().chance;
        assert_eq!(
            map.candidates.iter().map(|opening| opening.cell).collect::<CellSet>(),
            start.free()
        );
        assert!(chance("a1") < 0.3 && chance("e5") > 0.7 && chance("c2") == chance("g8"));
        assert!(map.candidates.is_sorted_by_key(imbalance) && map.visits() > 0 && !map.is_proven);
    }
}
