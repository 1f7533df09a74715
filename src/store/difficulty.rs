//! Whom the computer fields in a new game.

use std::fmt;
use std::str::FromStr;

use crate::players::{Opponent, ParseOpponentError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Difficulty {
    Fixed(Opponent),
    /// The rank that should give the player an even game.
    Auto,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}; or use auto")]
pub(crate) struct ParseDifficultyError(ParseOpponentError);

impl Difficulty {
    /// The name in flags and files.
    pub(crate) fn name(self) -> String {
        match self {
            Self::Fixed(opponent) => opponent.name(),
            Self::Auto => "auto".to_owned(),
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(opponent) => opponent.fmt(f),
            Self::Auto => f.pad("Auto"),
        }
    }
}

impl FromStr for Difficulty {
    type Err = ParseDifficultyError;

    fn from_str(text: &str) -> Result<Self, ParseDifficultyError> {
        match text.eq_ignore_ascii_case("auto") {
            true => Ok(Self::Auto),
            false => text.parse().map(Self::Fixed).map_err(ParseDifficultyError),
        }
    }
}
