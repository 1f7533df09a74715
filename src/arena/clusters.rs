//! Groups a match's games into independent samples.
//!
//! The two games of a pair share an opening, so they are one cluster. A repeated game is no new
//! evidence, so pairs that share a game are one cluster too.

use std::collections::{BTreeMap, HashMap};

use super::statistics::Sample;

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

#[derive(Default)]
pub(super) struct Clusters {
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
