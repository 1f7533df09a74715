//! The words for each event and prompt, which all front ends share.

pub(super) mod analysis_board;
pub(super) mod board;
pub(super) mod errors;
pub(super) mod events;
pub(super) mod game;
pub(super) mod learning;
pub(super) mod levels;
pub(crate) mod library;
pub(super) mod prompt;
