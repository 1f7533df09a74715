//! Puzzles: made afresh, taken from a collection, or found in a player's own games.

mod collection;
mod collector;
mod difficulty;
mod generator;
mod grade;
mod missed_wins;
mod quick_game;
pub(crate) mod standing;

pub(crate) use collection::{Puzzle, Selection, daily, sizes};
pub(crate) use collector::find;
pub(crate) use grade::Grade;
pub(crate) use missed_wins::MissedWin;
