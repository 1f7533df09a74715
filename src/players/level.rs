use std::fmt;
use std::str::FromStr;

use super::Player;
use super::beginner::Beginner;
use super::easy::Easy;
use super::hard::Hard;
use super::master::{Master, Strong};
use super::medium::Medium;
use super::pie::PieAware;
use crate::net::Net;
use crate::search::Parameters;

/// A strength of computer opponent. Levels sort weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// Plays loosely, and can overlook a threat.
    Beginner,
    /// Follows a list of rules of thumb.
    Easy,
    /// Looks one move ahead, by connection distance.
    Medium,
    /// Looks three moves ahead, or two from 11x11 up.
    Hard,
    /// Searches a few dozen positions, guided by a neural network.
    Strong,
    /// The same search for as long as its limits allow, or else for a second.
    Master,
}

/// A text names no [`Level`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the levels are {}", Level::ALL.iter().map(|level| level.name()).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct ParseLevelError;

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Self] =
        &[Self::Beginner, Self::Easy, Self::Medium, Self::Hard, Self::Strong, Self::Master];

    /// The name in flags and files, such as `hard`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Strong => "strong",
            Self::Master => "master",
        }
    }

    /// Another name that is understood.
    pub(crate) fn alias(self) -> Option<&'static str> {
        match self {
            Self::Medium => Some("normal"),
            Self::Hard => Some("expert"),
            _ => None,
        }
    }

    /// A new player of this level.
    pub fn player(self) -> Box<dyn Player> {
        self.player_with(&Net::default())
    }

    /// The same, with `net` for the levels that use a network.
    pub(crate) fn player_with(self, net: &Net) -> Box<dyn Player> {
        match self {
            Self::Beginner => Box::new(PieAware(Beginner)),
            Self::Easy => Box::new(PieAware(Easy)),
            Self::Medium => Box::new(PieAware(Medium)),
            Self::Hard => Box::new(PieAware(Hard)),
            Self::Strong => Box::new(Strong(net.clone())),
            Self::Master => Box::new(Master::new(net.clone(), Parameters::MASTER)),
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (initial, rest) = self.name().split_at(1);
        f.pad(&(initial.to_ascii_uppercase() + rest))
    }
}

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, ParseLevelError> {
        let mut levels = Self::ALL.iter().copied();
        let is = |name: &str| name.eq_ignore_ascii_case(text);
        let named = levels.find(|level| is(level.name()) || level.alias().is_some_and(is));
        named.ok_or(ParseLevelError)
    }
}
