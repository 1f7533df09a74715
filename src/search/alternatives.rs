//! The next best moves. Play only needs to know that they are worse; analysis must say by how much.

use super::branch::Branch;
use super::graph::{Graph, ROOT};
use super::node::Proven;
use crate::rules::Cell;

/// So many of the network's likeliest moves are tried, each with this part of the visits.
const TRIED: (usize, u32) = (16, 250);
/// So many of the best of those are compared, each with this part of the visits.
const COMPARED: (usize, u32) = (4, 10);
/// An alternative with less than this part of the visits is listed after those with more.
const TRUSTED_PART: u32 = 20;

impl Graph {
    /// A move of the root that has had less than its share.
    pub(super) fn neglected_move(&self) -> Option<Cell> {
        let (total, ranked) = (self[ROOT].visits, self.ranked_branches());
        let mut open: Vec<Branch> = ranked.into_iter().skip(1).collect();
        open.retain(|branch| branch.proof.is_none());
        open.sort_by(|one, other| other.prior.total_cmp(&one.prior));
        let mut tried = open.iter().take(TRIED.0);
        if let Some(branch) = tried.find(|branch| branch.visits < total / TRIED.1) {
            return Some(branch.cell);
        }
        open.retain(|branch| branch.value.is_some());
        open.sort_by(by_value);
        let least = open.iter().take(COMPARED.0).min_by_key(|branch| branch.visits)?;
        (least.visits < total / COMPARED.1).then_some(least.cell)
    }

    /// The best move, and then the others by their values.
    pub(super) fn compared_branches(&self) -> Vec<Branch> {
        let (trusted, mut branches) = (self[ROOT].visits / TRUSTED_PART, self.ranked_branches());
        let class = |branch: &Branch| match branch.proof {
            Some(Proven::Win) => 0,
            None if branch.visits > trusted => 1,
            None => 2,
            Some(Proven::Loss) => 3,
        };
        if let [_, others @ ..] = &mut branches[..] {
            others.sort_by(|one, other| class(one).cmp(&class(other)).then(by_value(one, other)));
        }
        branches
    }
}

/// The highest first, and the untried last.
fn by_value(one: &Branch, other: &Branch) -> std::cmp::Ordering {
    other.value.unwrap_or(f32::MIN).total_cmp(&one.value.unwrap_or(f32::MIN))
}
