//! The words for each event and prompt, which all front ends share.

pub(super) mod board;
pub(super) mod events;
pub(super) mod game;
pub(super) mod help;
pub(super) mod history;
pub(super) mod learning;
pub(super) mod levels;
pub(super) mod prompt;
pub(super) mod study;
pub(super) mod trouble;
