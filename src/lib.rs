//! The board game Hex: its rules and its computer players.

mod arena;
mod bench;
#[doc(hidden)]
pub mod cli;
mod coach;
pub mod format;
mod gtp;
pub mod limits;
mod net;
pub mod players;
pub mod rng;
pub mod rules;
mod search;
pub mod solver;
mod store;
mod system;
mod theory;
#[cfg(feature = "train")]
mod train;

#[cfg(test)]
mod testing;
