use std::num::NonZeroUsize;
use std::path::Path;
use std::{fs, io};

use super::arithmetic::add_scaled;
use super::convolution::{Filter, Scratch, convolve_backwards};
use super::curriculum::Start;
use super::episode::Episode;
use super::folder::{BEST, Folder, LATEST};
use super::growth::{grown, untrained};
use super::model::Model;
use super::optimizer::Optimizer;
use super::sample::Sample;
use super::{Origin, Schedule, Settings, Trainer, self_play};
use crate::net::grid::TAPS;
use crate::net::inputs::Inputs;
use crate::net::layer::ONE;
use crate::net::shape::{POLICY_ROW, Pooling, SIDE_TARGET_ROWS, Shape};
use crate::net::weights::Weights;
use crate::net::{Facing, Kernel, Net, Network};
use crate::rng::{Rng, Seed};
use crate::rules::Size;
use crate::solver::Solver;
use crate::testing::random_position;

fn shape(width: usize, blocks: usize) -> Shape {
    Shape::new(width, blocks).unwrap()
}

fn episode(size: Size, seed: u64) -> Episode {
    let rng = &mut Rng::new(Seed(seed));
    self_play::play(&Start::draw(size, &[], &Net::Small, rng), &Net::Small, 8, rng).unwrap()
}

fn samples(size: Size) -> Vec<Sample> {
    let episodes = (0..3).map(|seed| episode(size, seed));
    episodes.flat_map(|game| game.samples().unwrap()).collect()
}

/// The mean loss, and its gradient.
fn loss(weights: &Weights, samples: &[Sample]) -> (f32, Vec<f32>) {
    let (network, mut gradient) =
        (Network::new(weights, Kernel::fastest()), vec![0.0; weights.numbers.len()]);
    let batch: Vec<_> = samples.iter().map(|sample| (sample, Facing::Upright)).collect();
    let total = Model { weights, network: &network }.learn(&batch, &mut gradient).total;
    let count = samples.len() as f32;
    (total / count, gradient.iter().map(|slope| slope / count).collect())
}

fn small_settings() -> Settings {
    Settings {
        threads: NonZeroUsize::new(2).unwrap(),
        origin: Origin::RandomWeights,
        least_shape: shape(32, 1),
        size: Some(Size::of::<5>()),
        games_per_round: 4,
        simulations: 8,
        reuse: 1,
        window: 1000,
        teacher: None,
        teacher_share: 0.0,
        schedule: Schedule { first_rate: 0.01, final_rate: 0.01, rounds: 2 },
        rounds_per_gate: 2,
        gate_openings: 2,
    }
}

/// The forward pass rounds, so the steps are long and the agreement is loose.
#[test]
fn gradients_agree_with_finite_differences() {
    let (mut rng, samples) = (Rng::new(Seed(1)), samples(Size::of::<7>()));
    let weights = Weights::random(
        shape(64, 2).with_poolings([Pooling::Chains, Pooling::Rays]),
        0.12,
        &mut rng,
    );
    let (shape, (_, gradient)) = (weights.shape, loss(&weights, &samples));
    let value = shape.value_row();
    let heads = [
        POLICY_ROW..POLICY_ROW + 1,
        SIDE_TARGET_ROWS,
        shape.value_hidden().rows(),
        value..value + 1,
    ];
    for rows in shape.filters().map(|filter| filter.rows()).chain(heads) {
        let slopes = &gradient[shape.span(rows.clone())];
        let steepness = slopes.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
        let loss_after = |step: f32| {
            let mut moved = weights.clone();
            for (weight, slope) in moved.numbers[shape.span(rows.clone())].iter_mut().zip(slopes) {
                *weight += step * slope / steepness;
            }
            loss(&moved, &samples).0
        };
        let measured = (loss_after(0.05) - loss_after(-0.05)) / 0.1;
        assert!((measured / steepness - 1.0).abs() < 0.15, "{rows:?}: {measured} {steepness}");
    }
}

/// Goes back through a first convolution whose weights and flow come from `number`, and compares
/// each result with plain sums.
fn check_the_way_back(size: Size, outputs: usize, mut number: impl FnMut() -> f32) {
    let inputs = Inputs::new(&random_position(size, 9, &mut Rng::new(Seed(2))), Facing::Upright);
    let (source, shape) = (&inputs.planes, shape(outputs, 0));
    let numbers = (0..shape.len()).map(|_| number()).collect();
    let (weights, rows) = (Weights { shape, numbers, games: 0 }, shape.filters().next().unwrap());
    let (width, matrix) = (source.width(), shape.span(rows.matrix.clone()));
    let mut flow = vec![0.0; inputs.grid.len() * outputs];
    inputs.cells.iter().for_each(|slot| flow[slot * outputs..][..outputs].fill_with(&mut number));

    let (mut slopes, mut passed) = (vec![0.0; shape.len()], vec![0.0; source.values().len()]);
    let (mut plain_slopes, mut plain_passed) = (slopes.clone(), passed.clone());
    let (filter, scratch) = (Filter::new(&weights, rows), &mut Scratch::new());
    convolve_backwards(&filter, &mut slopes, &inputs, source, &flow, &mut passed, scratch);
    for &slot in &inputs.cells {
        for (place_in_matrix, index) in matrix.clone().enumerate() {
            let (row, output) = (place_in_matrix / outputs, place_in_matrix % outputs);
            let (place, offset) =
                (slot * width + row / TAPS, inputs.grid.tap_offsets()[row % TAPS]);
            let flow = flow[slot.wrapping_add_signed(offset) * outputs + output];
            let value = f32::from(source.values()[place]) / f32::from(ONE);
            plain_slopes[index] += value * flow;
            plain_passed[place] += f32::from(value > 0.0) * weights.numbers[index] * flow;
        }
        add_scaled(&mut plain_slopes[matrix.end..], 1.0, &flow[slot * outputs..][..outputs]);
    }
    for (fast, plain) in [(slopes, plain_slopes), (passed, plain_passed)] {
        let greatest = plain.iter().fold(0.0, |most, number| number.abs().max(most));
        for (fast, plain) in fast.iter().zip(plain) {
            assert!((fast - plain).abs() <= 0.01 * greatest, "{fast} {plain} {greatest}");
        }
    }
}

#[test]
fn the_way_back_through_a_convolution_sums_every_product() {
    let mut rng = Rng::new(Seed(2));
    check_the_way_back(Size::of::<7>(), 64, || rng.fraction() as f32 - 0.5);
}

#[test]
fn the_way_back_overflows_nothing_when_every_product_has_the_same_sign() {
    for (size, outputs) in [(Size::of::<3>(), Shape::LARGEST.width()), (Size::MAX, 32)] {
        for number in [1e-6, -1000.0, 0.0] {
            check_the_way_back(size, outputs, || number);
        }
    }
}

#[test]
fn learning_lowers_the_loss() {
    let (mut rng, samples) = (Rng::new(Seed(2)), samples(Size::of::<6>()));
    let mut weights = untrained(shape(32, 1), &mut rng);
    let (mut optimizer, (before, _)) = (Optimizer::new(weights.shape), loss(&weights, &samples));
    for _ in 0..30 {
        let (_, gradient) = loss(&weights, &samples);
        optimizer.step(&mut weights, &gradient, 0.05);
    }
    assert!(loss(&weights, &samples).0 < 0.8 * before);
}

#[test]
fn growing_a_network_keeps_its_answers() {
    let position = samples(Size::of::<6>())[1].position;
    let answer = |weights: &Weights| Net::of(weights).evaluate(&position, Facing::Upright);
    for old in [Weights::small(), Weights::large()] {
        for (width, added) in [(32, 0), (64, 1), (32, 5), (32, 20)] {
            let blocks = old.shape.blocks() + added;
            let new = grown(&old, shape(width, blocks), &mut Rng::new(Seed(3)));
            assert_eq!((new.shape.width(), new.shape.blocks()), (width, blocks));
            assert_eq!(answer(&new), answer(&old), "{}", new.shape);
        }
    }
}

#[test]
fn one_new_block_in_four_pools_along_rays() {
    let weights = untrained(shape(32, 8), &mut Rng::new(Seed(3)));
    let blocks = weights.shape.poolings().enumerate();
    let with_rays = blocks.filter_map(|(block, kind)| (kind == Pooling::Rays).then_some(block));
    assert_eq!(Vec::from_iter(with_rays), [1, 5]);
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
fn a_run_follows_its_schedule() {
    let folder = tempfile::tempdir().unwrap();
    let schedule = Schedule { first_rate: 0.0, final_rate: 0.01, rounds: 2 };
    let settings = Settings { schedule, ..small_settings() };
    let mut trainer = Trainer::open(folder.path(), settings, Rng::new(Seed(4))).unwrap();
    let numbers = |name| Weights::from_bytes(&fs::read(folder.path().join(name)).unwrap());
    let start = numbers(BEST).unwrap().numbers;
    let has_learnt = [(); 2].map(|()| {
        trainer.round().unwrap();
        numbers(LATEST).unwrap().numbers != start
    });
    assert_eq!(has_learnt, [false, true]);
}

#[test]
fn the_window_grows_with_the_run_up_to_its_limit() {
    let windows = [50, 2000, 100_000].map(|games| small_settings().window_after(games));
    assert_eq!(windows, [50, 800, 1000]);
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
    let sound = Weights { games: 100, ..untrained(shape(32, 1), &mut Rng::new(Seed(6))) };
    fs::write(best, sound.to_bytes()).unwrap();
    let mut not_a_number = sound.clone();
    not_a_number.numbers[0] = f32::NAN;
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
fn a_new_run_goes_on_from_a_trained_network() {
    let folder = tempfile::tempdir().unwrap();
    let settings = Settings { origin: Origin::Trained(Weights::small()), ..small_settings() };
    let mut trainer = Trainer::open(folder.path(), settings, Rng::new(Seed(5))).unwrap();
    assert_eq!(trainer.round().unwrap().games, Weights::small().games + 4);
}
