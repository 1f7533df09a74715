//! Which move of a node the search tries next.

use super::node::{Node, NodeId, Proven, USUAL_SPREAD};
use super::parameters::Parameters;
use crate::rules::Cell;

/// The PUCT rule. Moves that are proven to lose are never chosen.
pub(super) fn most_promising<'a>(
    node: &Node,
    child: impl Fn(NodeId) -> &'a Node,
    parameters: &Parameters,
) -> Option<Cell> {
    // Where the values agree, small differences between the moves mean more.
    let scale = 1.0 + parameters.spread_weight * (node.spread() / USUAL_SPREAD - 1.0);
    let urge = scale * parameters.exploration * (node.visits as f32).sqrt();
    let (mut best_score, mut best_move) = (f32::MIN, None);
    let mut tried_prior = 0.0;
    for edge in &node.edges {
        tried_prior += edge.prior;
        let value = match edge.child.map(&child) {
            Some(child) if child.proof == Some(Proven::Win) => continue,
            Some(child) if child.proof == Some(Proven::Loss) => return Some(edge.cell),
            Some(child) => -child.value,
            None => -1.0,
        };
        let (visits, pending) = (edge.visits as f32, f32::from(edge.pending));
        let value = value - (value + 1.0) * pending / (visits + pending).max(1.0);
        let score = value + urge * edge.prior / (1.0 + visits + pending);
        if score > best_score {
            (best_score, best_move) = (score, Some(edge.cell));
        }
    }
    let untried_value = node.value - scale * parameters.untried_penalty * f32::sqrt(tried_prior);
    match node.untried.last() {
        Some(next) if untried_value + urge * next.prior() > best_score => Some(next.cell),
        // With every move refuted by other move orders, any will bring the proof up.
        _ => best_move.or(node.edges.first().map(|edge| edge.cell)),
    }
}
