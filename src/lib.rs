//! The board game Hex: its rules and its computer players.

pub mod format;
pub mod limits;
mod net;
pub mod players;
pub mod rng;
pub mod rules;
#[doc(hidden)]
pub mod search;
pub mod solver;
#[doc(hidden)]
pub mod theory;
#[cfg(feature = "train")]
#[doc(hidden)]
pub mod train;

#[cfg(test)]
mod testing;
