//! Positions labelled by the network that a run began with, in place of the games that it learnt from.
//!
//! A network that goes on from a few new games forgets more than they teach it. Its own answers hold
//! what the lost games taught, and cost two evaluations each, where a searched move costs dozens.

use super::curriculum::opening;
use super::sample::{OPINION_WEIGHT, Sample};
use super::self_play::{DECIDED, SEARCHED_WHEN_DECIDED};
use crate::net::{Evaluation, Facing, Network};
use crate::rng::Rng;
use crate::rules::{Cell, Position, Size};
use crate::theory::judge_for;

/// Beyond this value, each move ends the game with this chance.
const OVER: f32 = 0.995;
const ENDED_WHEN_OVER: f64 = 0.3;
/// A smaller share of the policy is left to the learner.
const LEAST_SHARE: f32 = 0.001;

/// The positions of one game that `network` plays without a search.
pub(super) fn samples(size: Size, network: &Network, rng: &mut Rng) -> Vec<Sample> {
    let (mut judge, mut samples) = (judge_for(size), Vec::new());
    let mut next = Some(opening(size, network, rng).1);
    while let Some(position) = next.map(|real| judge.filled(&real)).filter(|p| p.winner().is_none())
    {
        let upright = network.evaluate(&position, Facing::Upright);
        let certainty = upright.value.abs();
        if certainty < DECIDED || rng.chance(SEARCHED_WHEN_DECIDED) {
            let turned = network.evaluate(&position, Facing::HalfTurned);
            samples.push(mean_opinion(position, &upright, &turned));
        }
        if certainty > OVER && rng.chance(ENDED_WHEN_OVER) {
            break;
        }
        next = choose(&upright, rng).and_then(|cell| position.play(cell).ok());
    }
    samples
}

/// Only the side that leads takes chances, which keeps the game close.
fn choose(Evaluation { value, policy }: &Evaluation, rng: &mut Rng) -> Option<Cell> {
    let sharpness = if *value < 0.0 { 3 } else { 1 };
    let index = rng.weighted(policy.iter().map(|(_, share)| share.powi(sharpness)))?;
    Some(policy[index].0)
}

/// The two facings err differently, so their mean is better than either.
fn mean_opinion(position: Position, upright: &Evaluation, turned: &Evaluation) -> Sample {
    let pairs = upright.policy.iter().zip(&turned.policy);
    let policy = pairs.map(|(&(cell, one), &(_, other))| (cell, one.midpoint(other)));
    Sample {
        position,
        value: upright.value.midpoint(turned.value),
        value_weight: OPINION_WEIGHT,
        policy: policy.filter(|&(_, share)| share >= LEAST_SHARE).collect(),
        reply: Vec::new(),
        ending: None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::Net;
    use crate::rng::Seed;

    #[test]
    fn each_position_carries_the_networks_own_opinion() {
        let samples = samples(Size::STANDARD, &Net::Small, &mut Rng::new(Seed(1)));
        assert!(samples.len() > 10, "{}", samples.len());
        for Sample { position, value, policy, .. } in samples {
            assert!((value - Net::Small.mean_value(&position)).abs() < 1e-6);
            assert!(policy.iter().all(|&(cell, _)| position.free().contains(cell)));
            assert!(policy.iter().map(|&(_, share)| share).sum::<f32>() > 0.9);
        }
    }
}
