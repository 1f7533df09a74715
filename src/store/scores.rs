//! Points and the leaderboard, worked out from the saved games.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use jiff::Timestamp;

use super::{Listed, Name, SavedGame};
use crate::players::Level;
use crate::rules::{Color, Move, Size};

const BEST_WINS: usize = 3;

/// What a ranked win over `level` earns.
pub(crate) fn points(level: Level) -> u64 {
    match level {
        Level::Beginner => 5,
        Level::Easy => 10,
        Level::Medium => 30,
        Level::Hard => 100,
        Level::Strong => 200,
        Level::Master => 500,
    }
}

/// A line of the leaderboard.
pub(crate) struct Placing {
    /// From 1. Equal points share it.
    pub(crate) rank: usize,
    pub(crate) name: Name,
    pub(crate) standing: Standing,
}

/// One player's ranked games.
#[derive(Default)]
pub(crate) struct Standing {
    pub(crate) points: u64,
    /// The strongest level first, then the largest board.
    pub(crate) record: BTreeMap<Reverse<(Level, Size)>, Results>,
    /// The same order, then the shortest game.
    pub(crate) best_wins: Vec<Win>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Results {
    pub(crate) wins: usize,
    pub(crate) losses: usize,
}

pub(crate) struct Win {
    pub(crate) level: Level,
    pub(crate) size: Size,
    pub(crate) moves: usize,
    pub(crate) started: Timestamp,
}

impl Standing {
    pub(crate) fn total(&self) -> Results {
        self.record.values().fold(Results::default(), |sum, results| Results {
            wins: sum.wins + results.wins,
            losses: sum.losses + results.losses,
        })
    }
}

/// A finished, ranked game. Two that are equal are the same game played again.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Ranked<'a> {
    name: &'a Name,
    color: Color,
    level: Level,
    size: Size,
    moves: &'a [Move],
    won: bool,
}

impl<'a> Ranked<'a> {
    fn of(saved: &'a SavedGame) -> Option<Self> {
        let (name, color, level) = saved.against_computer().filter(|_| saved.unranked.is_none())?;
        let won = saved.outcome()?.winner == color;
        let (size, moves) = (saved.game.position().size(), saved.game.moves());
        Some(Self { name, color, level, size, moves, won })
    }
}

/// Whether `saved` repeats another of `games`, and so scores nothing.
pub(crate) fn is_repeat(saved: &SavedGame, games: &[Listed]) -> bool {
    let others =
        games.iter().map(|game| &game.saved).filter(|other| other.started != saved.started);
    let mut alike = others.filter(|other| other.game.moves() == saved.game.moves());
    alike.any(|other| Ranked::of(other) == Ranked::of(saved))
}

/// Everyone with a ranked game, the most points first. `games` are the latest first.
pub(crate) fn leaderboard(games: &[Listed]) -> Vec<Placing> {
    let mut standings: BTreeMap<&Name, Standing> = BTreeMap::new();
    let mut scored = HashSet::new();
    for Listed { saved, .. } in games.iter().rev() {
        let Some(ranked @ Ranked { level, size, .. }) = Ranked::of(saved) else {
            continue;
        };
        let standing = standings.entry(ranked.name).or_default();
        let results = standing.record.entry(Reverse((level, size))).or_default();
        *(if ranked.won { &mut results.wins } else { &mut results.losses }) += 1;
        if ranked.won && scored.insert(ranked) {
            standing.points += points(level);
            standing.best_wins.push(Win {
                level,
                size,
                moves: ranked.moves.len(),
                started: saved.started,
            });
            standing.best_wins.sort_by_key(|win| (Reverse((win.level, win.size)), win.moves));
            standing.best_wins.truncate(BEST_WINS);
        }
    }
    let mut board = Vec::from_iter(standings);
    board.sort_by_key(|(_, standing)| Reverse(standing.points));
    let totals: Vec<u64> = board.iter().map(|(_, standing)| standing.points).collect();
    let place = |(name, standing): (&Name, Standing)| Placing {
        rank: 1 + totals.partition_point(|&total| total > standing.points),
        name: name.clone(),
        standing,
    };
    board.into_iter().map(place).collect()
}
