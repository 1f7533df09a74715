//! What a match's games add up to.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use super::clusters::{Clusters, Fingerprint};
use super::conditions::Side;
use super::game::{Blame, GameReport, TimeUsed};
use super::sprt::{Hypothesis, Sprt};
use super::statistics::interval;

/// A game that an engine's fault cut short.
pub(crate) struct FaultedGame {
    /// From 0.
    pub(crate) number: usize,
    pub(crate) blame: Blame,
    /// Without one, the game counts for nobody.
    pub(crate) proven_winner: Option<Side>,
}

/// A's share of the decided games.
#[derive(Clone, Copy)]
pub(crate) struct Score {
    pub(crate) share: f64,
    /// At 95% confidence.
    pub(crate) interval: [f64; 2],
}

/// How a sequential test stands.
#[derive(Clone, Copy)]
pub(crate) struct SprtStatus {
    pub(crate) sprt: Sprt,
    pub(crate) log_likelihood_ratio: f64,
    pub(crate) accepted: Option<Hypothesis>,
}

/// Counts games in the order of their numbers, whatever order they end in. Short games end first, and
/// would otherwise sway a sequential test.
#[derive(Default)]
pub(crate) struct Tally {
    sprt: Option<Sprt>,
    accepted: Option<Hypothesis>,
    /// Games that ended before an earlier one.
    waiting: BTreeMap<usize, GameReport>,
    games: usize,
    wins: [usize; 2],
    times: [TimeUsed; 2],
    clusters: Clusters,
    faults: Vec<FaultedGame>,
}

impl Tally {
    pub(crate) fn new(sprt: Option<Sprt>) -> Self {
        Self { sprt, ..Self::default() }
    }

    pub(crate) fn add(&mut self, game: GameReport) {
        self.waiting.insert(game.number, game);
        while !self.is_concluded()
            && let Some(next) = self.waiting.remove(&self.games)
        {
            self.count(next);
            let completes_pair = self.games.is_multiple_of(2);
            if let Some(sprt) = self.sprt.filter(|_| completes_pair) {
                self.accepted = sprt.accepted(&self.clusters.samples());
            }
        }
    }

    /// Counts the games that an interrupted match left waiting.
    #[must_use]
    pub(crate) fn finish(mut self) -> Self {
        if !self.is_concluded() {
            std::mem::take(&mut self.waiting).into_values().for_each(|game| self.count(game));
        }
        self
    }

    fn count(&mut self, game: GameReport) {
        self.games += 1;
        if let Some(winner) = game.winner {
            self.wins[winner as usize] += 1;
            self.clusters.add(game.number / 2, fingerprint(&game), winner == Side::A);
        }
        for (total, time) in self.times.iter_mut().zip(game.times) {
            total.spent = total.spent.saturating_add(time.spent);
            total.moves = total.moves.saturating_add(time.moves);
        }
        let GameReport { number, winner: proven_winner, fault, .. } = game;
        self.faults.extend(fault.map(|blame| FaultedGame { number, blame, proven_winner }));
    }

    /// Whether the sequential test has its answer. Later games are not counted.
    pub(crate) fn is_concluded(&self) -> bool {
        self.accepted.is_some()
    }

    pub(crate) fn games(&self) -> usize {
        self.games
    }

    pub(crate) fn wins(&self, side: Side) -> usize {
        self.wins[side as usize]
    }

    /// The games that nobody won.
    pub(crate) fn undecided(&self) -> usize {
        self.games - self.decided()
    }

    /// The decided games that were, move for move, an earlier one.
    pub(crate) fn repeats(&self) -> usize {
        self.decided() - self.clusters.distinct_games()
    }

    /// How many independent samples the decided games make.
    pub(crate) fn samples(&self) -> usize {
        self.clusters.count()
    }

    pub(crate) fn faults(&self) -> &[FaultedGame] {
        &self.faults
    }

    pub(crate) fn time_per_move(&self, side: Side) -> Duration {
        let TimeUsed { spent, moves } = self.times[side as usize];
        spent / moves.max(1)
    }

    pub(crate) fn score(&self) -> Option<Score> {
        (self.decided() > 0).then(|| Score {
            share: self.wins(Side::A) as f64 / self.decided() as f64,
            interval: interval(&self.clusters.samples()),
        })
    }

    /// A's share of all the games if B had won the undecided ones, and if A had.
    pub(crate) fn score_range(&self) -> Option<[f64; 2]> {
        let share = |extra| (self.wins(Side::A) + extra) as f64 / self.games as f64;
        (self.games > 0).then(|| [share(0), share(self.undecided())])
    }

    pub(crate) fn sprt_status(&self) -> Option<SprtStatus> {
        self.sprt.map(|sprt| SprtStatus {
            sprt,
            log_likelihood_ratio: sprt.log_likelihood_ratio(&self.clusters.samples()),
            accepted: self.accepted,
        })
    }

    fn decided(&self) -> usize {
        self.wins.iter().sum()
    }
}

fn fingerprint(game: &GameReport) -> Fingerprint {
    let mut hasher = DefaultHasher::new();
    Side::by_color(game.number).red.hash(&mut hasher);
    game.record.events().for_each(|event| event.hash(&mut hasher));
    Fingerprint(hasher.finish())
}
