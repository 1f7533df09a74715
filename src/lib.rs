//! The board game Hex: its rules and its computer players.

pub mod format;
pub mod limits;
pub mod players;
pub mod rng;
pub mod rules;
pub mod solver;
#[doc(hidden)]
pub mod theory;

#[cfg(test)]
mod testing;
