//! What a match's games add up to, and which of them are independent samples.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use super::conditions::Side;
use super::game::{Blame, GameReport, TimeUsed};
use super::statistics::{Hypothesis, Sample, Sprt, interval};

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

/// Tells a game from every other: a hash of its moves, and of who had Red.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Fingerprint(pub(super) u64);

/// A pair's place in the match, from 0.
type Pair = usize;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cluster {
    games: u32,
    wins: u32,
}

/// The two games of a pair share an opening, so they are one cluster. A repeated game is no new
/// evidence, so pairs that share a game are one cluster too.
#[derive(Default)]
struct Clusters {
    /// The pair in which each game was first seen.
    seen: HashMap<Fingerprint, Pair>,
    /// A union-find forest, whose roots are in `by_root`.
    joined_to: HashMap<Pair, Pair>,
    by_root: HashMap<Pair, Cluster>,
    /// How many clusters there are of each kind, which keeps a long sequential test quick.
    histogram: BTreeMap<Cluster, u32>,
}

impl Clusters {
    pub(super) fn add(&mut self, pair: Pair, game: Fingerprint, is_win: bool) {
        let first_seen = *self.seen.entry(game).or_insert(pair);
        let (root, own_root) = (self.root(first_seen), self.root(pair));
        if own_root != root {
            self.joined_to.insert(own_root, root);
        }
        let (old, own) = (self.take(root), self.take(own_root));
        let merged = Cluster {
            games: old.games + own.games + 1,
            wins: old.wins + own.wins + u32::from(is_win),
        };
        self.by_root.insert(root, merged);
        *self.histogram.entry(merged).or_default() += 1;
    }

    pub(super) fn distinct_games(&self) -> usize {
        self.seen.len()
    }

    pub(super) fn count(&self) -> usize {
        self.by_root.len()
    }

    /// Each cluster is weighted by its games, and the weights add up to Kish's effective sample size:
    /// the number of clusters if they are equal, and fewer if they are not.
    pub(super) fn samples(&self) -> Vec<Sample> {
        let sum_of_powers = |power| -> f64 {
            let kinds = self.histogram.iter();
            kinds.map(|(kind, &count)| f64::from(kind.games).powi(power) * f64::from(count)).sum()
        };
        let weight_of_game = sum_of_powers(1) / sum_of_powers(2);
        let samples = self.histogram.iter().map(|(kind, &count)| Sample {
            score: f64::from(kind.wins) / f64::from(kind.games),
            weight: f64::from(kind.games * count) * weight_of_game,
        });
        samples.collect()
    }

    fn root(&self, mut pair: Pair) -> Pair {
        while let Some(&next) = self.joined_to.get(&pair) {
            pair = next;
        }
        pair
    }

    /// Removes a cluster and returns it. It is empty if there was none.
    fn take(&mut self, root: Pair) -> Cluster {
        let cluster = self.by_root.remove(&root).unwrap_or_default();
        if let Some(count @ 2..) = self.histogram.remove(&cluster) {
            self.histogram.insert(cluster, count - 1);
        }
        cluster
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The scores and weights of games, in pairs, of which the odd ones are wins.
    fn samples(games: &[u64]) -> Vec<(f64, f64)> {
        let mut clusters = Clusters::default();
        for (number, &game) in games.iter().enumerate() {
            clusters.add(number / 2, Fingerprint(game), game % 2 == 1);
        }
        clusters.samples().iter().map(|sample| (sample.score, sample.weight)).collect()
    }

    #[test]
    fn a_pair_is_one_sample_however_often_it_is_repeated() {
        let games = [1, 2, 3, 4, 5, 7];
        assert_eq!(samples(&games), [(0.5, 2.0), (1.0, 1.0)]);
        assert_eq!(samples(&games.repeat(8)), samples(&games));
    }

    #[test]
    fn pairs_that_share_one_game_are_one_sample() {
        assert_eq!(samples(&[1, 2, 1, 3]), [(0.75, 1.0)]);
        assert_eq!(samples(&[1, 2, 3, 4, 1, 4, 3, 2]), [(0.5, 1.0)]);
    }
}
