//! The four ways to show one game.

use super::{Cell, Color, Position, Size};

/// Half a turn, a mirroring that also changes the colours, both, or neither. Each undoes itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symmetry {
    pub(crate) is_turned: bool,
    pub(crate) is_mirrored: bool,
}

impl Symmetry {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..4).map(|bits| Self { is_turned: bits & 1 != 0, is_mirrored: bits & 2 != 0 })
    }

    pub(crate) fn cell(self, size: Size, cell: Cell) -> Cell {
        let cell = if self.is_turned { size.half_turn(cell) } else { cell };
        if self.is_mirrored { cell.mirrored() } else { cell }
    }

    pub(crate) fn color(self, color: Color) -> Color {
        if self.is_mirrored { !color } else { color }
    }

    pub(crate) fn position(self, position: &Position) -> Position {
        let mut image = Position::empty(position.size(), self.color(position.to_move()));
        for color in Color::ALL {
            let stones = position.stones(color).iter().map(|cell| self.cell(position.size(), cell));
            image.stones[self.color(color)] = stones.collect();
        }
        image
    }
}
