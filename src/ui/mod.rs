//! How things look and what keys mean: the front end, the menus and the live picture.

#[macro_use]
pub(crate) mod output;

mod export;
pub(crate) mod front_end;
pub(crate) mod leaderboard;
mod lines;
pub(crate) mod live_picture;
pub(crate) mod menu;
mod message;
pub(crate) mod output_format;
pub(crate) mod progress;
pub(crate) mod review;
mod screen;
pub(crate) mod terminal;
mod tree;
pub(crate) mod wording;

pub(crate) use wording::errors::NO_ENGINE;
