//! What a search found, in the terms of its users, and whatever can find it.

use serde::{Deserialize, Serialize};

use super::branch::Branch;
use super::engine::Engine;
use super::graph::Graph;
use super::node::Proven;
use super::run::Goal;
use crate::limits::Limits;
use crate::rng::{Rng, Seed};
use crate::rules::{Cell, Position};

pub(crate) const MOST_CANDIDATES: usize = 8;
/// With fewer visits, a chance is little more than the network's first impression.
const FEWEST_TRUSTED_VISITS: u32 = 50;

/// A verdict on a position. Moves are stones: the pie rule is not considered.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Analysis {
    /// The chance that the side to move wins, from 0 to 1. It is 0 or 1 only if it is proven.
    pub(crate) chance: f32,
    /// Whether the result is certain.
    pub(crate) is_proven: bool,
    /// The most promising moves, best first. Empty if the game is over, or nothing is known yet.
    pub(crate) candidates: Vec<Candidate>,
    /// The positions examined.
    pub(crate) nodes: u64,
}

/// A move, with the verdict for the side that makes it.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Candidate {
    /// Where the stone goes.
    pub(crate) cell: Cell,
    /// The chance of winning after it.
    pub(crate) chance: f32,
    /// Whether that is certain.
    pub(crate) is_proven: bool,
    /// The network's odds that it is best, before any search.
    pub(crate) prior: f32,
    /// How much of the search stands behind the chance.
    pub(crate) visits: u32,
    /// The move, the best reply, and so on for as long as the search is sure.
    pub(crate) line: Vec<Cell>,
}

impl Candidate {
    /// Whether its chance rests on little.
    pub(crate) fn is_guess(&self) -> bool {
        !self.is_proven && self.visits < FEWEST_TRUSTED_VISITS
    }

    /// The move to `cell`, as `reply` judges the position after it.
    pub(crate) fn leading_to(cell: Cell, reply: &Analysis) -> Self {
        Self {
            cell,
            chance: 1.0 - reply.chance,
            is_proven: reply.is_proven,
            prior: 0.0,
            visits: reply.visits().try_into().unwrap_or(u32::MAX),
            line: [&[cell], reply.main_line()].concat(),
        }
    }
}

impl Analysis {
    /// `None` if the game is over.
    pub(crate) fn best_move(&self) -> Option<Cell> {
        self.candidates.first().map(|best| best.cell)
    }

    /// The line of the best move.
    pub(crate) fn main_line(&self) -> &[Cell] {
        self.candidates.first().map_or(&[], |best| &best.line)
    }

    /// How much search stands behind it, kept work included.
    pub(crate) fn visits(&self) -> u64 {
        self.candidates.iter().map(|candidate| u64::from(candidate.visits)).sum()
    }

    /// Of two analyses of a position, the one with more of this is to be trusted.
    pub(crate) fn depth(&self) -> (bool, u64) {
        (self.is_proven, self.visits())
    }

    /// A result that needed no search.
    pub(crate) fn proven(proof: Proven, best_move: Option<Cell>, nodes: u64) -> Self {
        let chance = certainty(proof);
        let candidate = |cell| Candidate {
            cell,
            chance,
            is_proven: true,
            prior: 1.0,
            visits: 0,
            line: vec![cell],
        };
        Self {
            chance,
            is_proven: true,
            candidates: best_move.map(candidate).into_iter().collect(),
            nodes,
        }
    }

    pub(super) fn of(graph: &Graph, goal: Goal, nodes: u64) -> Self {
        let chance = |value: Option<f32>, proof: Option<Proven>| match proof {
            Some(proof) => certainty(proof),
            None => graph.parameters.scale.chance(value.unwrap_or(graph.value())),
        };
        let candidate = |branch: &Branch| Candidate {
            cell: branch.cell,
            chance: chance(branch.value, branch.proof),
            is_proven: branch.proof.is_some(),
            prior: branch.prior,
            visits: branch.visits,
            line: graph.line_from(branch.cell),
        };
        let is_comparing = goal == Goal::Candidates;
        let branches =
            if is_comparing { graph.compared_branches() } else { graph.ranked_branches() };
        // A proof ends the search, and may leave the other moves all but untried.
        let is_cut_short = is_comparing && graph.proof().is_some();
        let shown = branches.iter().enumerate().take(MOST_CANDIDATES).filter(|(rank, branch)| {
            *rank == 0 || (branch.value.is_some() && (!is_cut_short || branch.proof.is_some()))
        });
        // The root's own value counts the weak moves that were tried and dropped.
        let best_value = branches.first().and_then(|best| best.value);
        Self {
            chance: chance(best_value, graph.proof()),
            is_proven: graph.proof().is_some(),
            candidates: shown.map(|(_, branch)| candidate(branch)).collect(),
            nodes,
        }
    }
}

/// Whether a player who has `chance` by answering the first stone does better by the pie rule's
/// swap, which hands the opponent that very position, mirrored.
pub(crate) fn favours_swap(chance: f32) -> bool {
    chance < 0.5
}

fn certainty(proof: Proven) -> f32 {
    match proof {
        Proven::Win => 1.0,
        Proven::Loss => 0.0,
    }
}

/// It may keep its work from one position for the next.
pub(crate) trait Analyst: Send {
    /// Hands `report` ever better snapshots, until a proof, a limit or the stop flag ends it.
    fn examine(
        &mut self,
        position: &Position,
        goal: Goal,
        limits: &Limits,
        report: &mut dyn FnMut(&Analysis),
    ) -> anyhow::Result<Analysis>;
}

impl Analyst for Engine {
    fn examine(
        &mut self,
        position: &Position,
        goal: Goal,
        limits: &Limits,
        report: &mut dyn FnMut(&Analysis),
    ) -> anyhow::Result<Analysis> {
        Ok(self.analyze_reporting(position, goal, limits, &mut Rng::new(Seed(0)), report))
    }
}
