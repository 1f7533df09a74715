//! A search that improves the policy with very few simulations, after Danihelka and others,
//! "Policy improvement by planning with Gumbel".

use crate::net::evaluation::softmax;
use crate::rng::Rng;
use crate::rules::Cell;
use crate::search::graph::{Branch, Graph};
use crate::search::node::Proof;
use crate::search::scout::Scout;

/// The moves that enter the first round.
const CONTENDERS: usize = 8;
/// The logits that a move gains for each unit of value, in an even position.
const VALUE_GAIN: f32 = 7.0;
/// Smaller shares of the policy are not worth storing.
const LEAST_SHARE: f32 = 0.002;

/// Draws a few moves from the policy, and halves their number until one is left, which it returns.
pub(super) fn search(
    graph: &mut Graph,
    scout: &mut Scout<'_>,
    simulations: usize,
    rng: &mut Rng,
) -> Option<Cell> {
    let mut gumbel = || -(-rng.fraction().max(1e-12).ln()).ln() as f32;
    let branches = graph.branches();
    let mut contenders: Vec<_> = branches.map(|b| (b.cell, b.prior.ln(), gumbel())).collect();
    contenders.sort_by(|a, b| (b.1 + b.2).total_cmp(&(a.1 + a.2)));
    contenders.truncate(CONTENDERS);

    let rounds = contenders.len().next_power_of_two().ilog2().max(1) as usize;
    for _ in 0..rounds {
        for &(cell, ..) in &contenders {
            for _ in 0..(simulations / (rounds * contenders.len().max(2))).max(1) {
                scout.simulate(graph, Some(cell));
            }
        }
        let logits = improved_logits(graph);
        for contender in &mut contenders {
            contender.1 = logits.iter().find(|logit| logit.0 == contender.0)?.1;
        }
        contenders.sort_by(|a, b| (b.1 + b.2).total_cmp(&(a.1 + a.2)));
        contenders.truncate(contenders.len().div_ceil(2));
    }
    match graph.proof() {
        Some(Proof::Win) => Some(graph.ranked_branches().first()?.cell),
        _ => Some(contenders.first()?.0),
    }
}

/// The policy, shifted towards the moves that the search found good.
pub(super) fn improved_policy(graph: &Graph) -> Vec<(Cell, f32)> {
    let mut policy = improved_logits(graph);
    softmax(&mut policy);
    policy.retain(|&(_, share)| share >= LEAST_SHARE);
    policy
}

/// The value of the position if that policy is followed. The graph's own value is too low here,
/// because weak contenders are given as many visits as strong ones.
pub(super) fn improved_value(graph: &Graph) -> f32 {
    if graph.proof().is_some() {
        return graph.value();
    }
    let mut policy = improved_logits(graph);
    softmax(&mut policy);
    let weighted = graph.branches().zip(policy);
    mean_value(weighted.map(|(branch, (_, share))| (branch, share * branch.visits as f32)))
}

fn improved_logits(graph: &Graph) -> Vec<(Cell, f32)> {
    let branches: Vec<_> = graph.branches().collect();
    let usual = mean_value(branches.iter().map(|&branch| (branch, branch.prior)));
    // Near a sure result, small differences in value mean more.
    let gain = VALUE_GAIN / (1.1 - usual * usual).sqrt();
    let logit = |branch: &Branch| {
        let bonus = f32::from(branch.proof == Some(Proof::Win)) * VALUE_GAIN;
        branch.prior.ln() + gain * (branch.value.unwrap_or(usual) - usual) + bonus
    };
    branches.iter().map(|b| (b.cell, logit(b))).collect()
}

/// The weighted mean over the moves that have been tried.
fn mean_value(branches: impl Iterator<Item = (Branch, f32)>) -> f32 {
    let tried = branches.filter_map(|(branch, weight)| Some((branch.value?, weight)));
    let (total, weight) =
        tried.fold((0.0, 1e-20), |sum, (value, weight)| (sum.0 + value * weight, sum.1 + weight));
    total / weight
}
