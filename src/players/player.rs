//! What every computer opponent can do, and the one that does least.

use crate::limits::Limits;
use crate::rng::Rng;
use crate::rules::{Cell, Color, Game, Move};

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
    pub(crate) fn new(chosen: Move) -> Self {
        Self { chosen, nodes: 0 }
    }

    /// Takes `cell`, or resigns if there is none to take.
    pub(super) fn place(cell: Option<Cell>, nodes: u64) -> Self {
        let chosen = cell.map_or(Move::Resign, Move::Place);
        Self { chosen, nodes }
    }
}

/// Plays `game` to its end, and returns the winner. The side to move has the first of `players`.
pub(crate) fn play_out(
    mut game: Game,
    players: [&mut dyn Player; 2],
    limits: &Limits,
    rng: &mut Rng,
) -> Color {
    let first = game.position().to_move();
    loop {
        if let Some(outcome) = game.outcome() {
            return outcome.winner;
        }
        let mover = game.position().to_move();
        let chosen = players[usize::from(mover != first)].choose(&game, limits, rng).chosen;
        if game.play(chosen).is_err() {
            return !mover;
        }
    }
}

pub(crate) struct Random;

impl Player for Random {
    fn choose(&mut self, game: &Game, _: &Limits, rng: &mut Rng) -> Decision {
        Decision::place(rng.pick(game.position().free().iter()), 0)
    }
}
