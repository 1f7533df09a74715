//! Runs the real binary as people and programs do: through pipes and through a pseudo-terminal.
#![allow(clippy::unwrap_used, clippy::panic)]

#[macro_use]
mod support;

mod analyze;
mod coach;
mod diagrams;
mod game;
mod gtp;
mod library;
#[cfg(unix)]
mod matches;
mod menu;
mod networks;
#[cfg(unix)]
mod own_engine;
mod pasted;
mod picture;
mod ranks;
mod records;
mod release;
mod safe_defaults;
#[cfg(unix)]
mod screen;
mod solve;
mod storage;
mod teaching;
#[cfg(unix)]
mod terminal;
#[cfg(feature = "train")]
mod train;
#[cfg(unix)]
mod two_windows;
mod ways_to_play;
