//! Any of the computer's opponents: a level or a rank.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::Player;
use super::level::{Level, ParseLevelError};
use super::rank::{ParseRankError, Rank};
use super::rating_table::{Elo, RatingTable};
use crate::net::Net;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Opponent {
    Level(Level),
    Rank(Rank),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{ParseLevelError}, and {ParseRankError}")]
pub(crate) struct ParseOpponentError;

impl Opponent {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Level::ALL.iter().copied().map(Self::Level).chain(Rank::all().map(Self::Rank))
    }

    pub(crate) fn rating(self) -> Elo {
        // Looked up once, since a leaderboard asks for each of its games.
        static RATINGS: LazyLock<BTreeMap<Opponent, Elo>> = LazyLock::new(|| {
            let rows = RatingTable::built_in().rows.iter();
            rows.filter_map(|row| Some((row.name.parse().ok()?, row.rating))).collect()
        });
        RATINGS.get(&self).copied().unwrap_or_default()
    }

    /// The name in flags and files.
    pub(crate) fn name(self) -> String {
        match self {
            Self::Level(level) => level.name().to_owned(),
            Self::Rank(rank) => rank.name(),
        }
    }

    /// Whether its strength depends on the time that it is given.
    pub(crate) fn uses_clock(self) -> bool {
        self == Level::Master.into()
    }

    pub(crate) fn uses_network(self) -> bool {
        !matches!(self, Self::Level(level) if level < Level::Strong)
    }

    pub(crate) fn player_with(self, net: &Net) -> Box<dyn Player> {
        match self {
            Self::Level(level) => level.player_with(net),
            Self::Rank(rank) => rank.player_with(net),
        }
    }
}

impl From<Level> for Opponent {
    fn from(level: Level) -> Self {
        Self::Level(level)
    }
}

impl From<Rank> for Opponent {
    fn from(rank: Rank) -> Self {
        Self::Rank(rank)
    }
}

impl fmt::Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => level.fmt(f),
            Self::Rank(rank) => rank.fmt(f),
        }
    }
}

impl FromStr for Opponent {
    type Err = ParseOpponentError;

    fn from_str(text: &str) -> Result<Self, ParseOpponentError> {
        let level = text.parse().map(Self::Level);
        level.or_else(|_| text.parse().map(Self::Rank)).map_err(|_| ParseOpponentError)
    }
}
