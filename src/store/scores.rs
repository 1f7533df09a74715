//! Points, ratings and the leaderboard, worked out from the saved games.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::Timestamp;
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::{Name, SavedGame};
use crate::players::{Level, Opponent};
use crate::rating::{Rating, Terms};
use crate::rules::{Move, Size};

const BEST_WINS: usize = 3;

/// Each lies between the points of the levels around that rank.
const RANK_POINTS: [u64; 20] =
    [1, 3, 5, 12, 14, 17, 20, 23, 27, 40, 100, 120, 140, 160, 180, 210, 280, 350, 430, 500];

/// What a ranked win over `opponent` earns.
pub(crate) fn points(opponent: Opponent) -> u64 {
    match opponent {
        Opponent::Level(Level::Beginner) => 5,
        Opponent::Level(Level::Easy) => 10,
        Opponent::Level(Level::Medium) => 30,
        Opponent::Level(Level::Hard) => 100,
        Opponent::Level(Level::Strong) => 200,
        Opponent::Level(Level::Master) => 500,
        Opponent::Rank(rank) => RANK_POINTS[rank.number() - 1],
    }
}

/// A line of the leaderboard.
pub(crate) struct Placing {
    /// From 1. Equal points share it.
    pub(crate) rank: usize,
    pub(crate) name: Name,
    pub(crate) standing: Standing,
    pub(crate) puzzle_rating: Option<Rating>,
}

/// One player's ranked games.
#[derive(Default)]
pub(crate) struct Standing {
    pub(crate) points: u64,
    /// The rating after each game, the earliest first.
    pub(crate) ratings: Vec<Rating>,
    /// The best pairing first.
    pub(crate) record: BTreeMap<Reverse<Pairing>, Results>,
    /// The same order, then the shortest game.
    pub(crate) best_wins: Vec<Win>,
}

/// An opponent on a board. They sort by what a win earns, and then by the board.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Pairing {
    points: u64,
    pub(crate) opponent: Opponent,
    pub(crate) size: Size,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Results {
    pub(crate) wins: usize,
    pub(crate) losses: usize,
}

impl Results {
    pub(crate) fn add(&mut self, is_won: bool) {
        *(if is_won { &mut self.wins } else { &mut self.losses }) += 1;
    }

    /// `None` with no games.
    pub(crate) fn share_won(self) -> Option<f32> {
        (self.wins + self.losses > 0).then(|| self.wins as f32 / (self.wins + self.losses) as f32)
    }
}

pub(crate) struct Win {
    pub(crate) pairing: Pairing,
    pub(crate) moves: usize,
    pub(crate) started: Timestamp,
}

impl Standing {
    /// Empty for someone with no ranked game. `games` are the earliest first.
    pub(crate) fn of(name: &Name, games: &[Ranked]) -> Self {
        standings(games).remove(name).unwrap_or_default()
    }

    pub(crate) fn rating(&self) -> Rating {
        self.ratings.last().copied().unwrap_or_default()
    }

    pub(crate) fn total(&self) -> Results {
        self.record.values().fold(Results::default(), |sum, results| Results {
            wins: sum.wins + results.wins,
            losses: sum.losses + results.losses,
        })
    }
}

/// A finished, ranked game.
pub(crate) struct Ranked {
    pub(crate) name: Name,
    pub(super) opponent: Opponent,
    pub(super) terms: Terms,
    pub(super) is_won: bool,
    pub(super) moves: usize,
    /// Equal for two games only if one repeats the other: the players, their colours and the moves.
    pub(super) line: u64,
    pub(super) started: Timestamp,
    pub(crate) last_played: Timestamp,
}

impl Ranked {
    pub(super) fn of(saved: &SavedGame) -> Option<Self> {
        let (name, color, opponent) =
            saved.against_computer().filter(|_| saved.unranked.is_none())?;
        let (is_won, terms) = (saved.outcome()?.winner == color, Terms::of(&saved.game, color));
        let moves = saved.game.moves();
        let line = format!(
            "{name} {color} {} {} {is_won} {}",
            opponent.name(),
            terms.size,
            Vec::from_iter(moves.iter().map(Move::to_string)).join(" ")
        );
        let &SavedGame { started, last_played, .. } = saved;
        Some(Self {
            name: name.clone(),
            opponent,
            terms,
            is_won,
            moves: moves.len(),
            line: xxh3_64(line.as_bytes()),
            started,
            last_played,
        })
    }
}

/// Whether `saved` repeats another of `games`, and so scores nothing.
pub(crate) fn is_repeat(saved: &SavedGame, games: &[Ranked]) -> bool {
    let line = Ranked::of(saved).map(|own| own.line);
    games.iter().filter(|other| Some(other.line) == line).count() > 1
}

fn standings(games: &[Ranked]) -> BTreeMap<&Name, Standing> {
    let mut standings: BTreeMap<&Name, Standing> = BTreeMap::new();
    let mut scored = FxHashSet::default();
    for ranked @ &Ranked { opponent, terms, is_won, moves, started, .. } in games {
        let pairing = Pairing { points: points(opponent), opponent, size: terms.size };
        let standing = standings.entry(&ranked.name).or_default();
        standing.record.entry(Reverse(pairing)).or_default().add(is_won);
        let is_new_win = is_won && scored.insert(ranked.line);
        let mut rating = standing.rating();
        if is_new_win || !is_won {
            rating = rating.after(opponent, terms, is_won);
        }
        standing.ratings.push(rating);
        if is_new_win {
            standing.points += pairing.points;
            standing.best_wins.push(Win { pairing, moves, started });
            standing.best_wins.sort_by_key(|win| (Reverse(win.pairing), win.moves));
            standing.best_wins.truncate(BEST_WINS);
        }
    }
    standings
}

/// Everyone with a ranked game or a puzzle rating, the most points first. `games` are the earliest first.
pub(crate) fn leaderboard(
    games: &[Ranked],
    puzzle_ratings: &BTreeMap<Name, Rating>,
) -> Vec<Placing> {
    let mut standings = standings(games);
    puzzle_ratings.keys().for_each(|name| _ = standings.entry(name).or_default());
    let mut board = Vec::from_iter(standings);
    board.sort_by_key(|(_, standing)| Reverse(standing.points));
    let totals: Vec<u64> = board.iter().map(|(_, standing)| standing.points).collect();
    let place = |(name, standing): (&Name, Standing)| Placing {
        rank: 1 + totals.partition_point(|&total| total > standing.points),
        name: name.clone(),
        standing,
        puzzle_rating: puzzle_ratings.get(name).copied(),
    };
    board.into_iter().map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_two_opponents_that_are_a_rank_apart_the_stronger_earns_more() {
        for (one, other) in
            Opponent::all().flat_map(|one| Opponent::all().map(move |other| (one, other)))
        {
            // Master's points stay as they are while its network improves.
            if one.rating().0 >= other.rating().0 + 150.0 && !one.uses_clock() {
                assert!(points(one) > points(other), "{one}, {other}");
            }
        }
    }
}
