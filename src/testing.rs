//! Plain, slow stand-ins and sample positions that unit tests check the real code against.

use crate::rng::Rng;
use crate::rules::{Cell, CellSet, Color, Position, Size};

pub(crate) fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

/// The cells named in a list like `"a1 c3"`.
pub(crate) fn cells(names: &str) -> CellSet {
    names.split_whitespace().map(cell).collect()
}

pub(crate) fn plain_neighbours(size: Size, cell: Cell) -> impl Iterator<Item = Cell> {
    let steps = [(0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1)];
    steps.into_iter().filter_map(move |(east, south)| {
        let column = cell.column().checked_add_signed(east)?;
        let row = cell.row().checked_add_signed(south)?;
        Cell::new(column, row).filter(|&next| size.contains(next))
    })
}

pub(crate) fn plain_has_won(position: &Position, color: Color) -> bool {
    let line = |cell: Cell| match color {
        Color::Red => cell.row(),
        Color::Blue => cell.column(),
    };
    let mut unseen = position.stones(color);
    let mut stack: Vec<Cell> = unseen.iter().filter(|&cell| line(cell) == 0).collect();
    while let Some(cell) = stack.pop() {
        if line(cell) == position.size().side() - 1 {
            return true;
        }
        for next in plain_neighbours(position.size(), cell) {
            if unseen.contains(next) {
                unseen.remove(next);
                stack.push(next);
            }
        }
    }
    false
}

/// `stones` alternating random stones, from a random opener. It may hold a finished chain.
pub(crate) fn random_position(size: Size, stones: usize, rng: &mut Rng) -> Position {
    let mut position = Position::empty(size, Color::ALL[rng.below(2)]);
    for _ in 0..stones {
        let cell = rng.pick(position.free().iter()).unwrap();
        position = position.play(cell).unwrap();
    }
    position
}
