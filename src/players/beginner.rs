//! Beginner: heads for its goal, loosely, and pays the other side little attention.

use super::classic::winning_cell;
use super::{Decision, Player};
use crate::limits::Limits;
use crate::rng::Rng;
use crate::rules::bits::{Bits, with_bits};
use crate::rules::board::Board;
use crate::rules::{Cell, Game, Position};
use crate::theory::distance::distance;

/// How often it sees that the other side is about to win.
const ALERTNESS: f64 = 0.5;
/// How often it plays towards its goal, and not just anywhere.
const FOCUS: f64 = 0.3;

pub(super) struct Beginner;

impl Player for Beginner {
    fn choose(&mut self, game: &Game, _: &Limits, rng: &mut Rng) -> Decision {
        let position = game.position();
        let mover = position.to_move();
        let mut free: Vec<Cell> = position.free().iter().collect();
        rng.shuffle(&mut free);
        let cell = winning_cell(position, mover)
            .or_else(|| winning_cell(position, !mover).filter(|_| rng.chance(ALERTNESS)))
            .or_else(|| shortcut(position, &free).filter(|_| rng.chance(FOCUS)))
            .or(free.first().copied());
        Decision::place(cell, 0)
    }
}

/// The first of `cells` that leaves the mover the fewest stones to go.
fn shortcut(position: &Position, cells: &[Cell]) -> Option<Cell> {
    let mover = position.to_move();
    with_bits!(position.size(), B => {
        let board = Board::<B>::new(position);
        cells.iter().copied().min_by_key(|&cell| {
            distance(&board.with(mover, B::of(cell)), mover).map(|left| left.least)
        })
    })
}
