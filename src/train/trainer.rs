//! The training loop: play, learn, save, and now and then try the gate.

use std::cmp::Reverse;
use std::io;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::curriculum::{Start, board_size};
use super::episode::Episode;
use super::folder::{BEST, FIRST, Folder, LATEST};
use super::gate::Gate;
use super::growth::{grown, untrained};
use super::heads::Loss;
use super::model::{BATCH, mean_gradient};
use super::optimizer::{Optimizer, Schedule};
use super::sample::Sample;
use super::teacher::Teacher;
use super::window::Window;
use super::{rehearsal, self_play, tactics};
use crate::net::shape::Shape;
use crate::net::weights::Weights;
use crate::net::{Facing, Kernel, Net, Network};
use crate::rng::Rng;
use crate::rules::Size;

/// The most games that are learnt from, or kept on disk.
pub(crate) const LARGEST_WINDOW: usize = 40_000;
/// The share of the games that begin from one of the teacher's positions, on its boards.
const TEACHERS_STARTS: f64 = 0.4;
/// How often a rehearsed position is learnt from, on average.
const REHEARSAL_REUSE: f64 = 1.5;
/// What a rehearsed value counts for where the teacher knows better.
const OVERRULED_WEIGHT: f32 = 0.2;
/// The share of each step's weights in the average that plays, which has less of their noise.
const AVERAGING: f32 = 0.006;

/// What an empty folder starts from.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    RandomWeights,
    Trained(Weights),
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) threads: NonZeroUsize,
    pub(crate) origin: Origin,
    /// Grow the network to this, where it is smaller.
    pub(crate) least_shape: Shape,
    /// The one board to play and gate on, in place of the curriculum.
    pub(crate) size: Option<Size>,
    pub(crate) games_per_round: usize,
    /// For each searched move.
    pub(crate) simulations: usize,
    /// How often a position is learnt from, on average.
    pub(crate) reuse: usize,
    /// The most games that are learnt from. A long window holds the policy back, and too short a
    /// one is memorised.
    pub(crate) window: usize,
    pub(crate) teacher: Option<Teacher>,
    /// The share of each batch that comes from the teacher, below 1.
    pub(crate) teacher_share: f64,
    pub(crate) schedule: Schedule,
    pub(crate) rounds_per_gate: usize,
    pub(crate) gate_openings: usize,
}

impl Settings {
    /// How many of the latest games are learnt from, after `games` in all. Early games soon go stale.
    pub(super) fn window_after(&self, games: u64) -> usize {
        (300 + games / 4).min(games).min(self.window as u64) as usize
    }

    fn board_size(&self, games: u64, rng: &mut Rng) -> Size {
        self.size.unwrap_or_else(|| board_size(games, rng))
    }
}

/// What a round did.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Round {
    /// All the games behind the network.
    pub(crate) games: u64,
    /// The new positions to learn from.
    pub(crate) positions: usize,
    pub(crate) loss: Loss,
    pub(crate) gate: Option<Gate>,
}

pub(crate) struct Trainer {
    settings: Settings,
    threads: Arc<ThreadPool>,
    folder: Folder,
    rng: Rng,
    weights: Weights,
    average: Weights,
    best: Weights,
    optimizer: Optimizer,
    /// Since the run was opened.
    rounds_done: usize,
    window: Window,
    /// The network from before the games in hand.
    first: Network,
}

impl Trainer {
    /// Resumes the run in `path`, or starts one there.
    pub(crate) fn open(path: &Path, settings: Settings, mut rng: Rng) -> io::Result<Self> {
        let folder = Folder::open(path)?;
        let best = folder.load(BEST)?;
        let start = match (folder.load(LATEST)?.or_else(|| best.clone()), &settings.origin) {
            (Some(weights), _) => weights,
            (None, Origin::RandomWeights) => untrained(settings.least_shape, &mut rng),
            (None, Origin::Trained(weights)) => weights.clone(),
        };
        let best = best.unwrap_or_else(|| start.clone());
        folder.save(BEST, &best)?;
        let weights = grown(&start, settings.least_shape, &mut rng);
        let full_games = settings.window_after(weights.games);
        let episodes = folder.games_before(weights.games, full_games)?;
        let first = folder.load(FIRST)?.filter(|_| !episodes.is_empty()).unwrap_or(start);
        folder.save(FIRST, &first)?;
        let threads = ThreadPoolBuilder::new().num_threads(settings.threads.get()).build();
        let mut trainer = Self {
            threads: Arc::new(threads.map_err(io::Error::other)?),
            settings,
            folder,
            rng,
            optimizer: Optimizer::new(weights.shape),
            rounds_done: 0,
            average: weights.clone(),
            weights,
            best,
            window: Window::default(),
            first: Network::new(&first, Kernel::fastest()),
        };
        trainer.threads.install(|| trainer.window.add(episodes, Vec::new(), full_games));
        Ok(trainer)
    }

    /// Does one round, and saves it.
    pub(crate) fn round(&mut self) -> io::Result<Round> {
        self.threads.clone().install(|| self.round_on_threads())
    }

    fn round_on_threads(&mut self) -> io::Result<Round> {
        let (first, (episodes, tactics)) = (self.average.games, self.play());
        self.folder.save_games(first, &episodes)?;
        self.folder.discard_games(first.saturating_sub(LARGEST_WINDOW as u64))?;
        self.average.games += episodes.len() as u64;
        let full_games = self.settings.window_after(self.average.games);
        let positions = self.window.add(episodes, tactics, full_games);
        let samples = self.draw(positions * self.settings.reuse, full_games);
        let loss = samples.chunks(BATCH).map(|batch| self.step(batch)).sum::<Loss>();
        self.rounds_done += 1;

        // The gate goes by the count of games, and before the save, so that no stop can skip it.
        let games = self.average.games;
        let period = self.settings.rounds_per_gate.saturating_mul(self.settings.games_per_round);
        let is_gate_due = games / period as u64 > first / period as u64;
        let gate = is_gate_due.then(|| self.gate()).transpose()?;
        self.folder.save(LATEST, &self.average)?;
        Ok(Round { games, positions, loss: loss.divided_by(samples.len()), gate })
    }

    /// A round's games, and the tactics in them that the network misjudges.
    fn play(&mut self) -> (Vec<Episode>, Vec<Sample>) {
        let (settings, rng) = (&self.settings, &mut self.rng);
        let network = Network::new(&self.average, Kernel::fastest());
        let size = |_| settings.board_size(self.average.games, rng);
        let mut sizes: Vec<Size> = (0..settings.games_per_round).map(size).collect();
        // The long games go first, so that the threads finish together.
        sizes.sort_by_key(|size| Reverse(size.side()));
        let seed = rng.seed();
        let games = sizes.into_iter().enumerate().par_bridge().filter_map(|(number, size)| {
            let rng = &mut Rng::new(seed.branch(number));
            let teacher = settings.teacher.as_ref().filter(|_| rng.chance(TEACHERS_STARTS));
            let start = teacher
                .and_then(|teacher| teacher.start(size, rng))
                .unwrap_or_else(|| Start::draw(size, self.window.recent_games(), &network, rng));
            let episode = self_play::play(&start, &network, settings.simulations, rng)?;
            let tactics = tactics::samples(&episode, &network, rng);
            Some((episode, tactics))
        });
        let (episodes, tactics): (Vec<_>, Vec<_>) = games.unzip();
        (episodes, tactics.concat())
    }

    /// A round's whole batches: about `count` samples of the network's own, and the teacher's share.
    fn draw(&mut self, count: usize, full_games: usize) -> Vec<Sample> {
        let teacher = self.settings.teacher.as_ref();
        let share = teacher.map_or(0.0, |_| self.settings.teacher_share);
        let total = ((count as f64 / (1.0 - share)) as usize).next_multiple_of(BATCH);
        let rng = &mut self.rng;
        let draw = |_| match teacher.filter(|_| rng.chance(share)) {
            Some(teacher) => teacher.sample(rng),
            None => self.window.draw(full_games, rng).cloned(),
        };
        let mut samples: Vec<Sample> = (0..total).filter_map(draw).collect();
        let missing = total - samples.len();
        let rehearsed = self.rehearse((missing as f64 / REHEARSAL_REUSE).ceil() as usize);
        samples.extend(rehearsed.iter().cycle().take(missing).cloned());
        self.rng.shuffle(&mut samples);
        samples
    }

    /// At least `count` positions with the first network's opinion of each.
    fn rehearse(&mut self, count: usize) -> Vec<Sample> {
        let mut samples = Vec::new();
        while samples.len() < count {
            let seed = self.rng.seed();
            let games =
                (0..self.settings.games_per_round).into_par_iter().flat_map_iter(|number| {
                    let rng = &mut Rng::new(seed.branch(number));
                    rehearsal::samples(
                        self.settings.board_size(self.average.games, rng),
                        &self.first,
                        rng,
                    )
                });
            let before = samples.len();
            samples.par_extend(games);
            // The theory alone decides the smallest boards.
            if samples.len() == before {
                break;
            }
        }
        if let Some(teacher) = &self.settings.teacher {
            let overruled = samples.iter_mut().filter(|sample| teacher.covers(&sample.position));
            overruled.for_each(|sample| sample.value_weight *= OVERRULED_WEIGHT);
        }
        samples
    }

    /// Learns from one batch, and returns its summed loss.
    fn step(&mut self, samples: &[Sample]) -> Loss {
        let turned = |sample| (sample, Facing::ALL[self.rng.below(2)]);
        let batch: Vec<_> = samples.iter().map(turned).collect();
        let (loss, gradient) = mean_gradient(&self.weights, &batch);
        let rate = self.settings.schedule.rate_after(self.rounds_done);
        self.optimizer.step(&mut self.weights, &gradient, rate);
        // A young network changes too fast for a long memory.
        let share = AVERAGING.max(50.0 / (self.average.games as f32 + 200.0));
        for (mean, weight) in self.average.numbers.iter_mut().zip(&self.weights.numbers) {
            *mean += share * (weight - *mean);
        }
        loss
    }

    fn gate(&mut self) -> io::Result<Gate> {
        let networks = [&self.average, &self.best].map(Net::of);
        let gate = Gate::play(
            networks.each_ref(),
            self.settings.size.unwrap_or(Size::STANDARD),
            self.settings.gate_openings,
            self.rng.seed(),
        );
        if gate.is_passed() {
            self.best = self.average.clone();
            self.folder.save(BEST, &self.best)?;
        }
        Ok(gate)
    }
}
