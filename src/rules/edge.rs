//! The four edges of the board.

use super::{Cell, Color, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edge {
    North,
    South,
    West,
    East,
}

impl Edge {
    /// In the order of [`Size::edges`].
    pub(crate) fn of(color: Color) -> [Self; 2] {
        if color == Color::Red { [Self::North, Self::South] } else { [Self::West, Self::East] }
    }

    /// From 1, which touches this edge.
    pub(crate) fn row(self, cell: Cell, size: Size) -> usize {
        match self {
            Self::North => cell.row() + 1,
            Self::South => size.side() - cell.row(),
            Self::West => cell.column() + 1,
            Self::East => size.side() - cell.column(),
        }
    }
}
