//! A search that improves the policy with very few simulations, after Danihelka and others,
//! "Policy improvement by planning with Gumbel".

use crate::net::evaluation::softmax;
use crate::rng::Rng;
use crate::rules::{Cell, Size};
use crate::search::branch::Branch;
use crate::search::graph::Graph;
use crate::search::node::Proven;
use crate::search::worker::Worker;

/// The moves that enter the first round.
const CONTENDERS: usize = 8;
/// The logits that a move with one visit gains for each unit of value, in an even position.
const VALUE_GAIN: f32 = 16.0;
/// More visits make a value surer, so that gain grows with this power of them.
const VISITS_POWER: f32 = 0.3;
/// The logits that a proven win gains besides.
const PROOF_BONUS: f32 = 8.0;
/// Above 1, so that a preference fades unless the searches bear it out.
const PRIOR_TEMPERATURE: f32 = 1.2;
/// Below 1, so that the games are better than the policy's draws, and their results less noisy.
const TEMPERATURE: f32 = 0.5;
/// Smaller shares of the policy are not worth storing.
const LEAST_SHARE: f32 = 0.002;

/// A move that is still in the running.
struct Contender {
    cell: Cell,
    logit: f32,
    /// Drawn once, from Gumbel's distribution.
    noise: f32,
}

/// Keeps the best `count`, with the noise scaled by `temperature`.
fn keep_best(contenders: &mut Vec<Contender>, count: usize, temperature: f32) {
    let score = |contender: &Contender| contender.logit + temperature * contender.noise;
    contenders.sort_by(|one, other| score(other).total_cmp(&score(one)));
    contenders.truncate(count);
}

/// Draws a few moves from the policy, and halves their number until one is left, which it returns.
pub(super) fn search(
    graph: &mut Graph,
    worker: &mut Worker<'_>,
    simulations: usize,
    rng: &mut Rng,
) -> Option<Cell> {
    let contender = |branch: Branch| Contender {
        cell: branch.cell,
        logit: prior_logit(&branch),
        noise: -(-rng.fraction().max(1e-12).ln()).ln() as f32,
    };
    let mut contenders: Vec<_> = graph.branches().map(contender).collect();
    keep_best(&mut contenders, CONTENDERS, 1.0);

    let rounds = contenders.len().next_power_of_two().ilog2().max(1) as usize;
    for _ in 0..rounds {
        for contender in &contenders {
            for _ in 0..(simulations / (rounds * contenders.len().max(2))).max(1) {
                worker.simulate(graph, Some(contender.cell));
            }
        }
        let logits = improved_logits(graph);
        // The theory may have ruled a move out meanwhile.
        contenders.retain_mut(|contender| {
            let improved = logits.iter().find(|(cell, _)| *cell == contender.cell);
            improved.map(|&(_, logit)| contender.logit = logit).is_some()
        });
        let half = contenders.len().div_ceil(2);
        keep_best(&mut contenders, half, TEMPERATURE);
    }
    match contenders.first() {
        Some(last) if graph.proof() != Some(Proven::Win) => Some(last.cell),
        _ => Some(graph.ranked_branches().first()?.cell),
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

fn prior_logit(branch: &Branch) -> f32 {
    branch.prior.ln() / PRIOR_TEMPERATURE
}

fn improved_logits(graph: &Graph) -> Vec<(Cell, f32)> {
    let branches: Vec<_> = graph.branches().collect();
    let usual = mean_value(branches.iter().map(|&branch| (branch, branch.prior)));
    // Near a sure result, small differences in value mean more.
    let gain = VALUE_GAIN / (1.1 - usual * usual).sqrt();
    // On a larger board, one move changes the value less.
    let gain =
        gain * (graph.position().size().side() as f32 / Size::STANDARD.side() as f32).max(1.0);
    let logit = |branch: &Branch| {
        let bonus = f32::from(branch.proof == Some(Proven::Win)) * PROOF_BONUS;
        let gain = gain * (branch.visits.max(1) as f32).powf(VISITS_POWER);
        let advantage = branch.value.unwrap_or(usual) - usual;
        prior_logit(branch) + gain * advantage + bonus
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
