//! Who plays a colour.

use std::fmt;

use super::Name;
use crate::players::Opponent;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    /// At this keyboard.
    Person(Name),
    /// A friend who is elsewhere, and whose moves come in links.
    Remote(Name),
    Computer(Opponent),
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Person(name) | Self::Remote(name) => name.fmt(f),
            Self::Computer(opponent) => write!(f, "{opponent} AI"),
        }
    }
}
