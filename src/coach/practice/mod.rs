//! Drills: fresh local fights on one idea, in which the learner holds a connection or cuts one.

mod drill;
mod layout;

use std::fmt;
use std::str::FromStr;

pub(crate) use self::drill::{Drill, Response};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Idea {
    Bridge,
    ThirdRow,
    Ladder,
    Block,
    FourthRow,
    MustPlay,
}

impl Idea {
    /// In the order of their lessons.
    pub(crate) const ALL: [Self; 6] =
        [Self::Bridge, Self::ThirdRow, Self::Ladder, Self::Block, Self::FourthRow, Self::MustPlay];

    /// As it is typed and stored.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Bridge => "bridge",
            Self::ThirdRow => "third-row",
            Self::Ladder => "ladder",
            Self::Block => "block",
            Self::FourthRow => "fourth-row",
            Self::MustPlay => "must-play",
        }
    }

    /// The id of the lesson that teaches it.
    pub(crate) fn lesson(self) -> &'static str {
        match self {
            Self::ThirdRow => "templates",
            Self::Ladder => "ladders",
            Self::Block => "blocks",
            Self::Bridge | Self::FourthRow | Self::MustPlay => self.name(),
        }
    }
}

impl fmt::Display for Idea {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Idea {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|idea| idea.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| format!("the drills are {}", Self::ALL.map(Self::name).join(", ")))
    }
}
