//! The latest games and tactics, which the network learns from.

use std::collections::VecDeque;

use rayon::prelude::*;

use super::episode::Episode;
use super::sample::Sample;
use crate::rng::Rng;

/// The games that a new one may go back to.
const RECENT_GAMES: usize = 1000;
/// The most proven tactics that are learnt from. They are not saved.
const RECENT_TACTICS: usize = 60_000;

#[derive(Default)]
pub(super) struct Window {
    /// The samples of the games, oldest first, and how many each game gave.
    samples: VecDeque<Sample>,
    game_lengths: VecDeque<usize>,
    recent: Vec<Episode>,
    tactics: VecDeque<Sample>,
    /// The share of tactics among the samples that were added last.
    tactics_share: f64,
}

impl Window {
    /// Adds games and their tactics, keeps the latest `most_games`, and returns how many samples are new.
    pub(super) fn add(
        &mut self,
        episodes: Vec<Episode>,
        tactics: Vec<Sample>,
        most_games: usize,
    ) -> usize {
        let mut added = tactics.len();
        for samples in episodes.par_iter().filter_map(Episode::samples).collect::<Vec<_>>() {
            added += samples.len();
            self.game_lengths.push_back(samples.len());
            self.samples.extend(samples);
        }
        let excess = self.game_lengths.len().saturating_sub(most_games);
        self.samples.drain(..self.game_lengths.drain(..excess).sum::<usize>());
        self.recent.extend(episodes);
        self.recent.drain(..self.recent.len().saturating_sub(RECENT_GAMES));
        self.tactics_share = tactics.len() as f64 / added.max(1) as f64;
        self.tactics.extend(tactics);
        self.tactics.drain(..self.tactics.len().saturating_sub(RECENT_TACTICS));
        added
    }

    pub(super) fn recent_games(&self) -> &[Episode] {
        &self.recent
    }

    /// Draws as if the window held `full_games` and all their tactics, so that no sample is used
    /// more for being one of few. `None` if the draw falls on what is missing.
    pub(super) fn draw(&self, full_games: usize, rng: &mut Rng) -> Option<&Sample> {
        let fullness = self.game_lengths.len() as f64 / full_games.max(1) as f64;
        let (samples, fullness) = match rng.chance(self.tactics_share) {
            true => {
                (&self.tactics, fullness.max(self.tactics.len() as f64 / RECENT_TACTICS as f64))
            }
            false => (&self.samples, fullness),
        };
        samples.get(rng.below(samples.len())).filter(|_| rng.chance(fullness))
    }
}
