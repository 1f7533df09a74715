//! The screen front end: one steady picture of the board, with the players and messages beside it.

mod board;
mod chart;
mod column;
mod face;
mod filled;
mod grid;
mod keys;
mod layout;
mod look;
mod outlined;
mod panel;
mod scene;
mod scrollback;
#[cfg(test)]
mod tests;
mod window;

pub(super) use window::Screen;
