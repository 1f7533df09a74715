//! Medium: the move with the best score, looking no further.

use std::cmp::Reverse;

use super::classic::{reflex_cell, score};
use super::{Decision, Player};
use crate::limits::Limits;
use crate::rng::Rng;
use crate::rules::Game;
use crate::rules::bits::{Bits, with_bits};
use crate::rules::board::Board;

pub(super) struct Medium;

impl Player for Medium {
    fn choose(&mut self, game: &Game, _: &Limits, _: &mut Rng) -> Decision {
        let position = game.position();
        if let Some(cell) = reflex_cell(position) {
            return Decision::place(Some(cell), 0);
        }
        let (mover, free) = (position.to_move(), position.free());
        let best = with_bits!(position.size(), B => {
            let board = Board::<B>::new(position);
            // `min_by_key` keeps the first of equals, as the original does.
            free.iter().min_by_key(|&cell| Reverse(score(&board.with(mover, B::of(cell)), mover)))
        });
        Decision::place(best, free.len() as u64)
    }
}
