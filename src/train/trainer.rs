//! The training loop: play, learn, save, and now and then try the gate.

use std::collections::VecDeque;
use std::io;
use std::num::NonZeroUsize;
use std::path::Path;

use super::arithmetic::add_scaled;
use super::episode::{Episode, Sample};
use super::folder::{BEST, Folder, LATEST};
use super::gate::Gate;
use super::heads::Loss;
use super::layer::Layer;
use super::model;
use super::optimizer::{self, Optimizer};
use super::self_play;
use super::workers::share_out;
use crate::net::convolution::Kernel;
use crate::net::weights::Weights;
use crate::net::{Facing, Network};
use crate::rng::Rng;
use crate::rules::Size;

const BATCH: usize = 128;
/// The most games that are learnt from, or kept on disk.
const LARGEST_WINDOW: u64 = 40_000;
/// The share of each step's weights in the average that plays, which has less of their noise.
const AVERAGING: f32 = 0.006;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) threads: NonZeroUsize,
    /// Start an empty folder from random weights, not from the shipped network.
    pub(crate) from_scratch: bool,
    /// Grow the network to this many residual blocks.
    pub(crate) blocks: usize,
    /// The one board to play and gate on, in place of the curriculum.
    pub(crate) size: Option<Size>,
    pub(crate) games_per_round: usize,
    /// For each searched move.
    pub(crate) simulations: usize,
    /// How often a position is learnt from, on average.
    pub(crate) reuse: usize,
    pub(crate) learning_rate: f32,
    pub(crate) rounds_per_gate: usize,
    pub(crate) gate_openings: usize,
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
    folder: Folder,
    rng: Rng,
    weights: Weights,
    average: Weights,
    best: Weights,
    optimizer: Optimizer,
    /// The samples of the recent games, oldest first, and how many each game gave.
    samples: VecDeque<Sample>,
    game_lengths: VecDeque<usize>,
}

impl Trainer {
    /// Resumes the run in `path`, or starts one there.
    pub(crate) fn open(path: &Path, settings: Settings, mut rng: Rng) -> io::Result<Self> {
        let folder = Folder::open(path)?;
        let best = folder.load(BEST)?;
        let mut weights = match folder.load(LATEST)?.or_else(|| best.clone()) {
            Some(weights) => weights,
            None if settings.from_scratch => optimizer::untrained(&mut rng),
            None => Weights::shipped(),
        };
        let best = best.unwrap_or_else(|| weights.clone());
        folder.save(BEST, &best)?;
        optimizer::grow(&mut weights, settings.blocks, &mut rng);
        let episodes = folder.games_before(weights.games, window(weights.games))?;
        let mut trainer = Self {
            settings,
            folder,
            rng,
            optimizer: Optimizer::new(&weights),
            average: weights.clone(),
            weights,
            best,
            samples: VecDeque::new(),
            game_lengths: VecDeque::new(),
        };
        trainer.remember(&episodes);
        Ok(trainer)
    }

    /// Does one round, and saves it.
    pub(crate) fn round(&mut self) -> io::Result<Round> {
        let (first, episodes) = (self.average.games, self.play());
        self.folder.save_games(first, &episodes)?;
        self.folder.discard_games(first.saturating_sub(LARGEST_WINDOW))?;
        self.average.games += episodes.len() as u64;
        let positions = self.remember(&episodes);

        // With few games in hand, as after a start from the shipped network, learning at the full
        // pace would only memorise them.
        let wanted = window(self.average.games);
        let pace = (4.0 * self.game_lengths.len() as f64 / wanted as f64).min(1.0);
        let steps =
            (pace * (positions * self.settings.reuse) as f64 / BATCH as f64).ceil() as usize;
        let loss = (0..steps).map(|_| self.step()).sum::<Loss>();

        // The gate goes by the count of games, and before the save, so that no stop can skip it.
        let games = self.average.games;
        let period = self.settings.rounds_per_gate.saturating_mul(self.settings.games_per_round);
        let is_gate_due = games / period as u64 > first / period as u64;
        let gate = is_gate_due.then(|| self.gate()).transpose()?;
        self.folder.save(LATEST, &self.average)?;
        Ok(Round { games, positions, loss: loss.divided_by(steps * BATCH), gate })
    }

    fn play(&mut self) -> Vec<Episode> {
        let (settings, games) = (&self.settings, self.average.games);
        let network = Network::new(&self.average, Kernel::fastest());
        let play = |episodes: &mut Vec<Episode>, rng: &mut Rng| {
            let size = settings.size.unwrap_or_else(|| self_play::board_size(games, rng));
            episodes.extend(self_play::play(size, &network, settings.simulations, rng));
        };
        let count = settings.games_per_round;
        share_out(count, settings.threads, &mut self.rng, Vec::new, play).concat()
    }

    /// Adds games to the window, and returns how many samples they gave.
    fn remember(&mut self, episodes: &[Episode]) -> usize {
        let before = self.samples.len();
        for samples in episodes.iter().filter_map(Episode::samples) {
            self.game_lengths.push_back(samples.len());
            self.samples.extend(samples);
        }
        let added = self.samples.len() - before;
        let excess = self.game_lengths.len().saturating_sub(window(self.average.games));
        self.samples.drain(..self.game_lengths.drain(..excess).sum::<usize>());
        added
    }

    /// Learns from one batch, and returns its summed loss.
    fn step(&mut self) -> Loss {
        let (weights, samples) = (&Layer::of(&self.weights.rows), &self.samples);
        let blank = || Layer::zeros(weights.len());
        let start = || (blank(), Vec::new());
        let parts = share_out(BATCH, self.settings.threads, &mut self.rng, start, |part, rng| {
            if let Some(sample) = samples.get(rng.below(samples.len())) {
                let loss = model::learn(weights, sample, Facing::ALL[rng.below(2)], &mut part.0);
                part.1.push(loss);
            }
        });
        let mut gradient = blank();
        for (part, _) in &parts {
            for (sum, row) in gradient.iter_mut().zip(&**part) {
                add_scaled(sum, 1.0 / BATCH as f32, row);
            }
        }
        self.optimizer.step(&mut self.weights, &gradient, self.settings.learning_rate);
        // A young network changes too fast for a long memory.
        let share = AVERAGING.max(50.0 / (self.average.games as f32 + 200.0));
        let average = self.average.rows.as_flattened_mut();
        for (mean, weight) in average.iter_mut().zip(self.weights.rows.as_flattened()) {
            *mean += share * (weight - *mean);
        }
        parts.into_iter().flat_map(|part| part.1).sum()
    }

    fn gate(&mut self) -> io::Result<Gate> {
        let networks = [&self.average, &self.best].map(|w| Network::new(w, Kernel::fastest()));
        let gate = Gate::play(
            networks.each_ref(),
            self.settings.size.unwrap_or(Size::STANDARD),
            self.settings.gate_openings,
            self.settings.threads,
            &mut self.rng,
        );
        if gate.is_passed() {
            self.best = self.average.clone();
            self.folder.save(BEST, &self.best)?;
        }
        Ok(gate)
    }
}

/// How many of the latest games are learnt from, after `games` in all. Early games soon go stale.
fn window(games: u64) -> usize {
    (300 + games / 4).min(LARGEST_WINDOW) as usize
}
