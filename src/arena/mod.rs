//! Matches between any two players, refereed by our own rules.

mod adjudicator;
mod clusters;
mod conditions;
mod entrant;
mod folder;
mod game;
mod openings;
mod runner;
mod sprt;
mod statistics;
mod tally;

pub(crate) use conditions::{Match, Side};
pub(crate) use entrant::{Contestant, Entrant};
pub(crate) use folder::MatchFolder;
pub(crate) use sprt::{Hypothesis, Sprt};
pub(crate) use statistics::elo;
pub(crate) use tally::Tally;
