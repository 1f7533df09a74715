//! Easy: the first rule of thumb that offers a cell.

use super::classic::{centre_order, winning_cell};
use super::{Decision, Player};
use crate::limits::Limits;
use crate::rng::Rng;
use crate::rules::bits::{Bits, Wide};
use crate::rules::board::Board;
use crate::rules::{Cell, CellSet, Color, Game, Position};
use crate::theory::bridges::{bridge_ends, shared_free_pairs};

pub(super) struct Easy;

#[derive(Clone, Copy, Debug)]
pub(super) enum Rule {
    Win,
    Block,
    Intrude,
    Template,
    Bridge,
    Centre,
}

impl Rule {
    const IN_ORDER: [Self; 6] =
        [Self::Win, Self::Block, Self::Intrude, Self::Template, Self::Bridge, Self::Centre];

    fn cells(self, position: &Position) -> CellSet {
        let mover = position.to_move();
        let board = Board::<Wide>::new(position);
        let free = board.free();
        match self {
            Self::Win => winning_cell(position, mover).into_iter().collect(),
            Self::Block => winning_cell(position, !mover).into_iter().collect(),
            Self::Intrude => shared_free_pairs(board.stones[!mover], free).unpack(),
            Self::Template => free.cells().filter(|&cell| on_third_line(position, cell)).collect(),
            Self::Bridge => (bridge_ends(board.stones[mover], free) & free).unpack(),
            Self::Centre => centre_order(position).into_iter().take(1).collect(),
        }
    }
}

fn on_third_line(position: &Position, cell: Cell) -> bool {
    let line = match position.to_move() {
        Color::Red => cell.row(),
        Color::Blue => cell.column(),
    };
    line == 2 || line + 3 == position.size().side()
}

/// The rule that applies, and the cells that it draws from.
pub(super) fn choices(position: &Position) -> Option<(Rule, CellSet)> {
    let mut offers = Rule::IN_ORDER.into_iter().map(|rule| (rule, rule.cells(position)));
    offers.find(|(_, cells)| !cells.is_empty())
}

impl Player for Easy {
    fn choose(&mut self, game: &Game, _: &Limits, rng: &mut Rng) -> Decision {
        let cell = choices(game.position()).and_then(|(_, cells)| rng.pick(cells.iter()));
        Decision::place(cell, 0)
    }
}
