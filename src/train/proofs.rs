//! Teaches the solver's network from the solver's own searches.
//!
//! A network for play cares only whether a move wins. This one's value says how short the proof is,
//! and its policy names the move that the solver won by, or the defences that were hardest to refute.

use super::heads::Loss;
use super::model::{BATCH, mean_gradient};
use super::optimizer::Optimizer;
use super::sample::{Ending, Sample, normalised};
use crate::net::weights::Weights;
use crate::net::{Facing, Net};
use crate::rng::Rng;
use crate::rules::{CellSet, Color, Position, Size};
use crate::solver::findings::{self, Finding};

/// The boards, each as often as it is played.
const SIDES: [usize; 20] = [6, 7, 7, 7, 8, 8, 8, 8, 8, 8, 9, 9, 9, 10, 10, 11, 11, 11, 11, 13];
/// The positions that one search may take, up to 9x9 and above. One game in ten gets six times as many.
const ALLOWANCES: [u64; 2] = [3000, 1200];
/// Positions with fewer stones are left out, so that no opening is learnt by heart.
const FEWEST_STONES: usize = 3;
/// A search that was left open with less work says nothing of its position.
const LEAST_OPEN_WORK: u32 = 60;
/// How many times more work than it had such a search is supposed to need.
const OPEN_WORK_FACTOR: u32 = 8;
/// Most proofs are shorter than this. Only some of those are kept, and longer ones are drawn more often.
const USUAL_WORK: f64 = 9.0;
/// Twice the work moves the value little, so its loss must count for more than in self-play.
const VALUE_WEIGHT: f32 = 6.0;
/// How often each sample is learnt from, on average.
const REUSE: usize = 2;
const LEARNING_RATE: f32 = 0.004;

/// A sample, and the chance that it is taken when it is drawn.
pub(crate) struct Example(Sample, f64);

/// Plays a quick game, and solves its positions from the end backwards until they become too hard.
pub(crate) fn examples(net: &Net, rng: &mut Rng) -> Vec<Example> {
    let size = Size::new(SIDES[rng.below(SIDES.len())]).unwrap_or(Size::STANDARD);
    let allowance = ALLOWANCES[usize::from(size.side() > 9)] * if rng.chance(0.1) { 6 } else { 1 };
    let (mut game, mut all) = (quick_game(size, rng), Vec::new());
    while let Some(position) = game.pop() {
        let (work, found) = findings::gather(&position, net, allowance, rng);
        all.extend(found);
        if work > allowance / 3 {
            break;
        }
        game.truncate(game.len().saturating_sub(rng.below(3)));
    }
    // A long search begins among the earlier positions, so the network must know them too.
    for (position, doublings) in game.into_iter().rev().zip(0..) {
        let work = (allowance as u32) << u32::min(doublings, 8);
        all.push(Finding { position, work, outcome: None });
    }
    all.retain(|finding| match finding.outcome {
        Some(_) => rng.chance((f64::from(finding.work) / USUAL_WORK).sqrt()),
        None => finding.work >= LEAST_OPEN_WORK,
    });
    let example = |finding: Finding| {
        let chance = (f64::from(finding.work) / USUAL_WORK / 100.0).clamp(0.01, 1.0).powf(0.3);
        Example(sample(finding), chance)
    };
    all.into_iter().map(example).collect()
}

/// The positions of a game by the large network's policy, until it has been sure for a few moves. The
/// side that is ahead may stray, which keeps the game close and brings in unusual shapes.
fn quick_game(size: Size, rng: &mut Rng) -> Vec<Position> {
    let (random_stones, straying) = (1 + rng.below(4), [0.0, 0.05, 0.3][rng.below(3)]);
    let (mut next, mut game, mut sure_for) = (Some(Position::empty(size, Color::Red)), vec![], 0);
    while let Some(position) = next.filter(|next| next.winner().is_none() && sure_for < 5) {
        game.push(position);
        let opinion = Net::Large.evaluate(&position, Facing::ALL[rng.below(2)]);
        sure_for = if opinion.value.abs() > 0.97 { sure_for + 1 } else { 0 };
        let strays = game.len() <= random_stones || (opinion.value > 0.0 && rng.chance(straying));
        let mut left = rng.fraction() as f32;
        let drawn = opinion.policy.iter().find(|(_, share)| {
            left -= if strays { 1.0 / opinion.policy.len() as f32 } else { *share };
            left < 0.0
        });
        next = drawn.and_then(|&(cell, _)| position.play(cell).ok());
    }
    game.into_iter().skip(FEWEST_STONES).collect()
}

/// Where the solver found no proof, the large network says who wins and how.
fn sample(Finding { position, work, outcome }: Finding) -> Sample {
    let mover = position.to_move();
    let (value, moves, winner, connection) = match outcome {
        Some(proof) => {
            let sign = if proof.winner == mover { 1.0 } else { -1.0 };
            (sign * ease(work), proof.moves, proof.winner, proof.carrier)
        }
        None => {
            let mut opinion = Net::Large.evaluate(&position, Facing::Upright);
            opinion.policy.retain(|&(_, share)| share > 0.01);
            (opinion.value * ease(work * OPEN_WORK_FACTOR), opinion.policy, mover, CellSet::EMPTY)
        }
    };
    Sample {
        position,
        value,
        value_weight: VALUE_WEIGHT,
        policy: normalised(&moves, position.free()),
        reply: Vec::new(),
        ending: Some(Ending { position, winner, connection }),
    }
}

/// Near 1 for a proof of one position, and less by the same amount each time that the work doubles.
fn ease(work: u32) -> f32 {
    (0.97 - (work as f32).log2() / 17.0).max(0.12)
}

/// Trains `weights`, at a rate that falls to nothing. Each item of the result does one step, and is
/// the mean loss of its batch.
pub(crate) fn steps(
    weights: &mut Weights,
    examples: &[Example],
    rng: &mut Rng,
) -> impl ExactSizeIterator<Item = Loss> {
    let count = (examples.len() * REUSE).div_ceil(BATCH);
    let mut optimizer = Optimizer::new(weights.shape);
    (0..count).map(move |step| {
        let mut batch = Vec::new();
        while batch.len() < BATCH {
            let Example(sample, chance) = &examples[rng.below(examples.len())];
            if rng.chance(*chance) {
                batch.push((sample, Facing::ALL[rng.below(2)]));
            }
        }
        let (loss, gradient) = mean_gradient(weights, &batch);
        optimizer.step(weights, &gradient, LEARNING_RATE * (1.0 - step as f32 / count as f32));
        loss.divided_by(BATCH)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::shape::Shape;
    use crate::rng::Seed;
    use crate::solver::Solver;
    use crate::train::growth::untrained;

    fn opening_findings() -> Vec<Finding> {
        let position = "....../.R..../....../....../....../...... B".parse().unwrap();
        findings::gather(&position, &Net::Solver, 300, &mut Rng::new(Seed(1))).1
    }

    #[test]
    fn a_proof_teaches_the_true_winner_and_a_winning_move() {
        let (mut solver, mut wins) = (Solver::new(), 0);
        let mut winner = |position: &Position| solver.solve(position, &Default::default()).winner;
        let proven = opening_findings().into_iter().filter(|finding| finding.outcome.is_some());
        for Sample { position, value, policy, .. } in proven.map(sample) {
            let mover = Some(position.to_move());
            assert_eq!(winner(&position) == mover, value > 0.0, "{position}");
            for (cell, _) in policy.into_iter().filter(|_| value > 0.0) {
                assert_eq!(winner(&position.play(cell).unwrap()), mover, "{position}");
                wins += 1;
            }
        }
        assert!(wins > 30, "{wins}");
    }

    #[test]
    fn learning_from_proofs_lowers_the_loss() {
        let samples: Vec<_> = opening_findings().into_iter().map(sample).collect();
        let repeated = samples.into_iter().cycle().take(100 * BATCH);
        let examples: Vec<_> = repeated.map(|sample| Example(sample, 1.0)).collect();
        let rng = &mut Rng::new(Seed(1));
        let mut weights = untrained(Shape::new(32, 1).unwrap(), rng);
        let losses: Vec<_> = steps(&mut weights, &examples, rng).map(|loss| loss.total).collect();
        assert!(losses[losses.len() - 1] < 0.97 * losses[0], "{losses:?}");
    }
}
