//! The computer's levels, behind one interface.

mod beginner;
mod classic;
mod easy;
mod hard;
mod level;
mod master;
mod medium;
#[cfg(test)]
mod original_tests;
mod pie;
mod random;
mod strong;
mod time_plan;

pub use level::{Level, ParseLevelError};
pub(crate) use master::Master;
pub(crate) use pie::{balanced_openings, proven_openings};
pub(crate) use random::Random;
pub(crate) use time_plan::time_for_move;

use crate::limits::Limits;
use crate::rng::Rng;
use crate::rules::{Cell, Game, Move};

/// Something that chooses moves. It may remember earlier calls, but must cope with any game.
pub trait Player: Send {
    /// A legal move for the side to move, or [`Move::Resign`] if the game is over.
    fn choose(&mut self, game: &Game, limits: &Limits, rng: &mut Rng) -> Decision;
}

/// A player's move, and its report on finding it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The move to make.
    pub chosen: Move,
    /// The positions that it looked at.
    pub nodes: u64,
}

impl Decision {
    /// A decision with an empty report.
    pub fn new(chosen: Move) -> Self {
        Self { chosen, nodes: 0 }
    }

    /// Takes `cell`, or resigns if there is none to take.
    fn place(cell: Option<Cell>, nodes: u64) -> Self {
        let chosen = cell.map_or(Move::Resign, Move::Place);
        Self { chosen, nodes }
    }
}
