//! Proven positions that the network misjudges, from the solver's searches of self-play games.
//!
//! Both sides of a self-play game overlook the same tactics, so its result seldom shows them. The
//! solver tries every defence, and its proofs are exact.

use super::episode::Episode;
use super::sample::Sample;
use crate::net::{Facing, Net, Network};
use crate::rng::Rng;
use crate::solver::findings::{self, Finding};

/// The positions that one search may take.
const ALLOWANCE: u64 = 120;
/// The fewest moves from one search back to the next. Nearer ones would repeat much of the work.
const LEAST_STEP: usize = 4;
/// A position's chance of being kept, for each unit of the network's error, and at the least.
const KEPT_PER_ERROR: f32 = 1.5;
const LEAST_KEPT: f32 = 0.04;

/// Solves positions of `episode` from the end backwards until they become too hard, and draws
/// samples from all that those searches proved.
pub(super) fn samples(episode: &Episode, network: &Network, rng: &mut Rng) -> Vec<Sample> {
    let (mut game, mut all) = (episode.positions().unwrap_or_default(), Vec::new());
    loop {
        game.truncate((game.len() + 1).saturating_sub(LEAST_STEP + rng.below(3)));
        let Some(position) = game.pop() else { return all };
        let (work, found) = findings::gather(&position, &Net::Solver, ALLOWANCE, rng);
        all.extend(found.into_iter().filter_map(|finding| drawn(finding, network, rng)));
        if work > ALLOWANCE / 3 {
            return all;
        }
    }
}

fn drawn(finding: Finding, network: &Network, rng: &mut Rng) -> Option<Sample> {
    let (position, proof) = (finding.position, finding.outcome?);
    let is_won = proof.winner == position.to_move();
    let value = if is_won { 1.0 } else { -1.0 };
    let estimate = network.evaluate(&position, Facing::ALL[rng.below(2)]).value;
    let chance = (KEPT_PER_ERROR * (estimate - value).abs() / 2.0).clamp(LEAST_KEPT, 1.0);
    // A network that sees the win may have a winning move of its own.
    let is_missed_win = is_won && estimate < 0.0;
    rng.chance(chance.into()).then(|| Sample {
        position,
        value,
        // It stands for those that were passed over, or the network would learn to doubt them all.
        value_weight: 1.0 / chance,
        policy: if is_missed_win { proof.moves } else { Vec::new() },
        reply: Vec::new(),
        ending: None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::shape::Shape;
    use crate::rng::Seed;
    use crate::rules::{Position, Size};
    use crate::solver::Solver;
    use crate::train::curriculum::Start;
    use crate::train::growth::untrained;
    use crate::train::self_play;

    fn samples_for(network: &Network) -> Vec<Sample> {
        let of_game = |seed| {
            let rng = &mut Rng::new(Seed(seed));
            let start = Start::draw(Size::of::<8>(), &[], &Net::Small, rng);
            samples(&self_play::play(&start, &Net::Small, 8, rng).unwrap(), network, rng)
        };
        (0..4).flat_map(of_game).collect()
    }

    fn beginner() -> Net {
        Net::of(&untrained(Shape::new(32, 1).unwrap(), &mut Rng::new(Seed(1))))
    }

    #[test]
    fn a_tactic_teaches_the_true_winner_and_a_winning_move() {
        let (mut solver, mut moves) = (Solver::new(), 0);
        let mut winner = |position: &Position| solver.solve(position, &Default::default()).winner;
        for Sample { position, value, policy, .. } in samples_for(&beginner()) {
            let mover = Some(position.to_move());
            assert_eq!(value, if winner(&position) == mover { 1.0 } else { -1.0 }, "{position}");
            for (cell, _) in policy {
                assert_eq!(winner(&position.play(cell).unwrap()), mover, "{position}");
                moves += 1;
            }
        }
        assert!(moves > 5, "{moves}");
    }

    #[test]
    fn a_better_network_gets_fewer_tactics_and_each_counts_for_more() {
        let [many, few] = [beginner(), Net::Small].map(|net| samples_for(&net));
        let mean_weight = |samples: &[Sample]| {
            samples.iter().map(|sample| sample.value_weight).sum::<f32>() / samples.len() as f32
        };
        assert!(2 * few.len() < many.len(), "{} {}", few.len(), many.len());
        assert!(mean_weight(&few) > 2.0 * mean_weight(&many));
    }
}
