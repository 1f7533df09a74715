//! Matches between any two players, refereed by our own rules.

mod conditions;
mod entrant;
mod folder;
mod game;
mod runner;
mod statistics;
mod tally;

pub(crate) use conditions::{Match, Side};
pub(crate) use entrant::{Contestant, Entrant};
pub(crate) use folder::MatchFolder;
pub(crate) use statistics::{Hypothesis, Sprt, elo};
pub(crate) use tally::Tally;
