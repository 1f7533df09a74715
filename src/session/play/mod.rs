//! Playing a game: how it is set up, its turns, and what follows its end.

pub(super) mod after_game;
mod conclusion;
pub(crate) mod correspondence;
pub(super) mod game;
pub(crate) mod setup;
pub(super) mod teaching_game;
