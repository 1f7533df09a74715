//! Matches between any two players, refereed by our own rules.

mod adjudicator;
mod clusters;
mod conditions;
mod entrant;
mod folder;
mod game;
mod openings;
mod runner;
mod side;
mod sprt;
mod statistics;
mod tally;

pub(crate) use conditions::Match;
pub(crate) use entrant::Entrant;
pub(crate) use folder::MatchFolder;
pub(crate) use side::Side;
pub(crate) use sprt::{Hypothesis, Sprt};
pub(crate) use statistics::elo;
pub(crate) use tally::Tally;
