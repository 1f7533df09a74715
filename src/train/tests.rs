use std::num::NonZeroUsize;
use std::path::Path;
use std::{fs, io};

use super::arithmetic::ZERO;
use super::episode::{Episode, Sample};
use super::folder::{BEST, Folder, LATEST};
use super::optimizer::{Optimizer, grow, untrained};
use super::{Settings, Trainer, model, self_play};
use crate::net::convolution::Kernel;
use crate::net::weights::{
    FILTER_ROWS, HEAD_ROWS, POLICY, Row, SIDE_TARGETS, VALUE, VALUE_HIDDEN, Weights,
};
use crate::net::{Facing, Network};
use crate::rng::{Rng, Seed};
use crate::rules::Size;
use crate::solver::Solver;

fn episode(size: Size, seed: u64) -> Episode {
    self_play::play(size, Network::shipped(), 8, &mut Rng::new(Seed(seed))).unwrap()
}

fn samples(size: Size) -> Vec<Sample> {
    let episodes = (0..3).map(|seed| episode(size, seed));
    episodes.flat_map(|game| game.samples().unwrap()).collect()
}

/// The mean loss, and its gradient.
fn loss(weights: &Weights, samples: &[Sample]) -> (f32, Vec<Row>) {
    let mut gradient = vec![ZERO; weights.rows.len()];
    let learn = |sample| model::learn(&weights.rows, sample, Facing::Upright, &mut gradient).total;
    let total: f32 = samples.iter().map(learn).sum();
    let count = samples.len() as f32;
    (total / count, gradient.iter().map(|row| row.map(|x| x / count)).collect())
}

fn small_settings() -> Settings {
    Settings {
        threads: NonZeroUsize::new(2).unwrap(),
        from_scratch: true,
        blocks: 1,
        size: Some(Size::of::<5>()),
        games_per_round: 4,
        simulations: 8,
        reuse: 1,
        learning_rate: 0.01,
        rounds_per_gate: 2,
        gate_openings: 2,
    }
}

#[test]
fn gradients_agree_with_finite_differences() {
    let (mut rng, samples) = (Rng::new(Seed(1)), samples(Size::of::<7>()));
    let (mut weights, samples) = (untrained(&mut rng), &samples[..8]);
    grow(&mut weights, 2, &mut rng);
    for weight in weights.rows.as_flattened_mut() {
        *weight += 0.1 * (rng.fraction() as f32 - 0.5);
    }
    let (_, gradient) = loss(&weights, samples);
    let filters = (HEAD_ROWS..weights.rows.len()).step_by(FILTER_ROWS);
    let heads = [POLICY..POLICY + 1, SIDE_TARGETS, VALUE_HIDDEN, VALUE..VALUE + 1];
    for rows in filters.map(|row| row..row + FILTER_ROWS).chain(heads) {
        let slopes = gradient[rows.clone()].as_flattened();
        let steepness = slopes.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
        let loss_after = |step: f32| {
            let mut moved = weights.clone();
            for (weight, slope) in
                moved.rows[rows.clone()].as_flattened_mut().iter_mut().zip(slopes)
            {
                *weight += step * slope / steepness;
            }
            loss(&moved, samples).0
        };
        let measured = (loss_after(0.001) - loss_after(-0.001)) / 0.002;
        assert!((measured / steepness - 1.0).abs() < 0.03, "{rows:?}: {measured} {steepness}");
    }
}

#[test]
fn the_integer_network_is_close_to_the_one_that_is_trained() {
    let weights = Weights::shipped();
    let (mut value_error, mut policy_error) = (0.0, 0.0);
    let samples = samples(Size::of::<9>());
    for sample in &samples {
        let exact = model::learn(&weights.rows, sample, Facing::Upright, &mut weights.rows.clone());
        let rounded = Network::shipped().evaluate(&sample.position, Facing::Upright);
        let chance = |value: f32| (1.0 + value) / 2.0;
        let entropy =
            |sign: f32| -chance(sign * sample.value) * chance(sign * rounded.value).max(1e-9).ln();
        value_error += (entropy(1.0) + entropy(-1.0) - exact.value).abs();
        let share = |cell| rounded.policy.iter().find(|share| share.0 == cell).unwrap().1;
        let entropy: f32 =
            sample.policy.iter().map(|&(cell, wanted)| -wanted * share(cell).ln()).sum();
        policy_error += (entropy - exact.policy).abs();
    }
    let errors = [value_error, policy_error].map(|error| error / samples.len() as f32);
    assert!(errors[0] < 0.045 && errors[1] < 0.08, "{errors:?}");
}

#[test]
fn learning_lowers_the_loss() {
    let (mut rng, samples) = (Rng::new(Seed(2)), samples(Size::of::<6>()));
    let mut weights = untrained(&mut rng);
    let (mut optimizer, (before, _)) = (Optimizer::new(&weights), loss(&weights, &samples));
    for _ in 0..20 {
        let (_, gradient) = loss(&weights, &samples);
        optimizer.step(&mut weights, &gradient, 0.05);
    }
    assert!(loss(&weights, &samples).0 < 0.8 * before);
}

#[test]
fn growing_a_network_keeps_its_answers() {
    let mut weights = Weights::shipped();
    let blocks = weights.blocks();
    grow(&mut weights, blocks + 1, &mut Rng::new(Seed(3)));
    assert_eq!(weights.blocks(), blocks + 1);
    let (grown, position) =
        (Network::new(&weights, Kernel::fastest()), samples(Size::of::<6>())[1].position);
    let [before, after] =
        [Network::shipped(), &grown].map(|net| net.evaluate(&position, Facing::Upright));
    assert_eq!(before, after);
}

#[test]
fn a_game_ends_with_its_true_winner_and_survives_its_file() {
    for seed in 0..6 {
        let game = episode(Size::of::<6>(), seed);
        let line = game.to_string();
        assert_eq!(Episode::parse(&line).unwrap().to_string(), line);
        for sample in game.samples().unwrap().iter().filter(|s| s.value.abs() == 1.0) {
            let winner = Solver::new().solve(&sample.position, &Default::default()).winner;
            assert_eq!(winner == Some(sample.position.to_move()), sample.value > 0.0, "{line}");
        }
    }
    for line in ["", "5", "5 Red a1 b2,NaN", "5 Green a1", "5 Red a1 b2,0,c3"] {
        assert_eq!(Episode::parse(line), None, "{line}");
    }
}

fn small_run(folder: &Path) -> io::Result<Trainer> {
    Trainer::open(folder, small_settings(), Rng::new(Seed(4)))
}

#[test]
fn a_run_that_stops_after_every_round_still_reaches_the_gate() {
    let folder = tempfile::tempdir().unwrap();
    let rounds = [(); 2].map(|()| small_run(folder.path()).unwrap().round().unwrap());
    assert_eq!(rounds.map(|round| round.games), [4, 8]);
    assert_eq!(rounds.map(|round| round.gate.map(|gate| gate.games)), [None, Some(4)]);
    let [latest, best] = [LATEST, BEST].map(|name| fs::read(folder.path().join(name)).unwrap());
    assert_eq!(latest == best, rounds[1].gate.unwrap().is_passed());
}

#[test]
fn a_folder_serves_one_run_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let first = small_run(folder.path()).unwrap();
    assert_eq!(small_run(folder.path()).err().unwrap().to_string(), "another run is using it");
    drop(first);
    assert!(small_run(folder.path()).is_ok());
}

#[test]
fn a_damaged_network_is_refused_and_the_best_takes_its_place_once_it_is_removed() {
    let folder = tempfile::tempdir().unwrap();
    let (latest, best) = (folder.path().join(LATEST), folder.path().join(BEST));
    let sound = Weights { games: 100, ..untrained(&mut Rng::new(Seed(6))) };
    fs::write(best, sound.to_bytes()).unwrap();
    let mut not_a_number = sound.clone();
    not_a_number.rows[POLICY][0] = f32::NAN;
    let too_old = Weights { games: u64::MAX, ..sound.clone() };
    for bytes in [not_a_number.to_bytes(), too_old.to_bytes(), sound.to_bytes()[..999].to_vec()] {
        fs::write(&latest, bytes).unwrap();
        assert_eq!(small_run(folder.path()).err().unwrap().kind(), io::ErrorKind::InvalidData);
    }
    fs::remove_file(&latest).unwrap();
    assert!(Folder::open(folder.path()).unwrap().save(LATEST, &not_a_number).is_err());
    assert_eq!(small_run(folder.path()).unwrap().round().unwrap().games, 104);
}

#[test]
fn a_folder_gives_back_the_games_that_the_network_has_seen() {
    let path = tempfile::tempdir().unwrap();
    let folder = Folder::open(path.path()).unwrap();
    let games: Vec<_> = (0..6).map(|seed| episode(Size::of::<6>(), seed)).collect();
    for (first, round) in (0..).step_by(2).zip(games.chunks(2)) {
        folder.save_games(first, round).unwrap();
    }
    let lines = |games: &[Episode]| Vec::from_iter(games.iter().map(Episode::to_string));
    assert_eq!(lines(&folder.games_before(4, 3).unwrap()), lines(&games[1..4]));
    folder.discard_games(2).unwrap();
    assert_eq!(lines(&folder.games_before(6, 9).unwrap()), lines(&games[2..]));
}

#[test]
fn a_new_run_goes_on_from_the_shipped_network() {
    let folder = tempfile::tempdir().unwrap();
    let settings = Settings { from_scratch: false, ..small_settings() };
    let mut trainer = Trainer::open(folder.path(), settings, Rng::new(Seed(5))).unwrap();
    assert_eq!(trainer.round().unwrap().games, Weights::shipped().games + 4);
}
