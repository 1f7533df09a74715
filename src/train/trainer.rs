//! The training loop: play, learn, save, and now and then try the gate.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::io;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::curriculum::{Start, board_size};
use super::episode::Episode;
use super::folder::{BEST, Folder, LATEST};
use super::gate::Gate;
use super::growth::{grown, untrained};
use super::loss::Loss;
use super::model::{BATCH, mean_gradient};
use super::optimizer::Optimizer;
use super::sample::Sample;
use super::schedule::Schedule;
use super::{self_play, tactics};
use crate::net::shape::Shape;
use crate::net::weights::Weights;
use crate::net::{Facing, Kernel, Net, Network};
use crate::rng::Rng;
use crate::rules::Size;

/// The games that a new one may go back to.
const RECENT_GAMES: usize = 1000;
/// The most games that are learnt from, or kept on disk.
pub(crate) const LARGEST_WINDOW: usize = 40_000;
/// With so many in hand, learning goes at its full pace.
const ENOUGH_GAMES: usize = 3000;
/// The most proven tactics that are learnt from. They are not saved.
const RECENT_TACTICS: usize = 60_000;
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
    pub(crate) schedule: Schedule,
    pub(crate) rounds_per_gate: usize,
    pub(crate) gate_openings: usize,
}

impl Settings {
    /// How many of the latest games are learnt from, after `games` in all. Early games soon go stale.
    pub(super) fn window_after(&self, games: u64) -> usize {
        (300 + games / 4).min(self.window as u64) as usize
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
    /// The samples of the recent games, oldest first, and how many each game gave.
    samples: VecDeque<Sample>,
    game_lengths: VecDeque<usize>,
    recent: Vec<Episode>,
    tactics: VecDeque<Sample>,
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
        let episodes = folder.games_before(weights.games, settings.window_after(weights.games))?;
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
            samples: VecDeque::new(),
            game_lengths: VecDeque::new(),
            recent: Vec::new(),
            tactics: VecDeque::new(),
        };
        trainer.threads.clone().install(|| trainer.remember(episodes));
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
        let positions = self.remember(episodes) + tactics.len();
        let tactics_share = tactics.len() as f64 / positions.max(1) as f64;
        self.tactics.extend(tactics);
        self.tactics.drain(..self.tactics.len().saturating_sub(RECENT_TACTICS));

        // With few games in hand, as after a start from the built-in network, learning at the full
        // pace would only memorise them.
        let wanted = (self.settings.window_after(self.average.games) / 4).clamp(1, ENOUGH_GAMES);
        let pace = (self.game_lengths.len() as f64 / wanted as f64).min(1.0);
        let steps =
            (pace * (positions * self.settings.reuse) as f64 / BATCH as f64).ceil() as usize;
        let loss = (0..steps).map(|_| self.step(tactics_share)).sum::<Loss>();
        self.rounds_done += 1;

        // The gate goes by the count of games, and before the save, so that no stop can skip it.
        let games = self.average.games;
        let period = self.settings.rounds_per_gate.saturating_mul(self.settings.games_per_round);
        let is_gate_due = games / period as u64 > first / period as u64;
        let gate = is_gate_due.then(|| self.gate()).transpose()?;
        self.folder.save(LATEST, &self.average)?;
        Ok(Round { games, positions, loss: loss.divided_by(steps * BATCH), gate })
    }

    /// A round's games, and the tactics in them that the network misjudges.
    fn play(&mut self) -> (Vec<Episode>, Vec<Sample>) {
        let (settings, rng) = (&self.settings, &mut self.rng);
        let network = Network::new(&self.average, Kernel::fastest());
        let size = |_| settings.size.unwrap_or_else(|| board_size(self.average.games, rng));
        let mut sizes: Vec<Size> = (0..settings.games_per_round).map(size).collect();
        // The long games go first, so that the threads finish together.
        sizes.sort_by_key(|size| Reverse(size.side()));
        let seed = rng.seed();
        let games = sizes.into_iter().enumerate().par_bridge().filter_map(|(number, size)| {
            let rng = &mut Rng::new(seed.branch(number));
            let start = Start::draw(size, &self.recent, &network, rng);
            let episode = self_play::play(&start, &network, settings.simulations, rng)?;
            let tactics = tactics::samples(&episode, &network, rng);
            Some((episode, tactics))
        });
        let (episodes, tactics): (Vec<_>, Vec<_>) = games.unzip();
        (episodes, tactics.concat())
    }

    /// Adds games to the window, and returns how many samples they gave.
    fn remember(&mut self, episodes: Vec<Episode>) -> usize {
        let before = self.samples.len();
        for samples in episodes.par_iter().filter_map(Episode::samples).collect::<Vec<_>>() {
            self.game_lengths.push_back(samples.len());
            self.samples.extend(samples);
        }
        let added = self.samples.len() - before;
        let excess =
            self.game_lengths.len().saturating_sub(self.settings.window_after(self.average.games));
        self.samples.drain(..self.game_lengths.drain(..excess).sum::<usize>());
        self.recent.extend(episodes);
        self.recent.drain(..self.recent.len().saturating_sub(RECENT_GAMES));
        added
    }

    /// Learns from one batch, with about that share of tactics, and returns its summed loss.
    fn step(&mut self, tactics_share: f64) -> Loss {
        let rng = &mut self.rng;
        let draw = |_| {
            let samples = if rng.chance(tactics_share) { &self.tactics } else { &self.samples };
            Some((samples.get(rng.below(samples.len()))?, Facing::ALL[rng.below(2)]))
        };
        let batch: Vec<_> = (0..BATCH).filter_map(draw).collect();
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
