//! Where each cell of a board lies in the network's layers.

use std::ops::Range;

use crate::rules::{Cell, Color, Position, Size};

/// A cell and its six neighbours.
pub(crate) const TAPS: usize = 7;

/// An index into a layer.
pub(crate) type Slot = usize;

/// Which way up the network sees a board. The game is the same either way, but the network's
/// errors differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Facing {
    Upright,
    HalfTurned,
}

impl Facing {
    pub(crate) const ALL: [Self; 2] = [Self::Upright, Self::HalfTurned];
}

/// A board laid out row by row inside a border, mirrored if need be so that the side to move joins
/// top and bottom. One border slot ends a row and starts the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    size: Size,
    mover: Color,
    facing: Facing,
}

impl Grid {
    pub(crate) fn new(position: &Position, facing: Facing) -> Self {
        Self { size: position.size(), mover: position.to_move(), facing }
    }

    /// The distance from a slot to the one below it.
    #[inline]
    pub(crate) fn stride(self) -> usize {
        self.size.side() + 1
    }

    /// The length of a layer, border included.
    pub(crate) fn len(self) -> usize {
        (self.size.side() + 2) * self.stride() + 1
    }

    #[inline]
    pub(crate) fn slot(self, cell: Cell) -> Slot {
        let cell = match self.mover {
            Color::Red => cell,
            Color::Blue => cell.mirrored(),
        };
        let upright = (cell.row() + 1) * self.stride() + cell.column() + 1;
        match self.facing {
            Facing::Upright => upright,
            Facing::HalfTurned => self.len() - 1 - upright,
        }
    }

    /// The slots of the board's cells, row by row.
    #[inline(always)]
    pub(crate) fn rows(self) -> impl Iterator<Item = Range<Slot>> + Clone {
        let (side, stride) = (self.size.side(), self.stride());
        (1..side + 1).map(move |row| row * stride + 1..(row + 1) * stride)
    }

    /// The distance from a slot to each of its taps.
    #[inline(always)]
    pub(crate) fn tap_offsets(self) -> [isize; TAPS] {
        let row = self.stride() as isize;
        [-row, 1 - row, -1, 0, 1, row - 1, row]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::testing::plain_neighbours;

    #[test]
    fn taps_reach_the_neighbours_and_no_other_cell() {
        let views = Color::ALL.map(|mover| Facing::ALL.map(|facing| (mover, facing)));
        for size in Size::all() {
            for &(mover, facing) in views.as_flattened() {
                let grid = Grid::new(&Position::empty(size, mover), facing);
                let board: BTreeSet<Slot> = grid.rows().flatten().collect();
                for cell in size.cells() {
                    let taps = grid.tap_offsets();
                    let taps = taps.map(|offset| grid.slot(cell).wrapping_add_signed(offset));
                    let near = plain_neighbours(size, cell).chain([cell]);
                    let near: BTreeSet<Slot> = near.map(|cell| grid.slot(cell)).collect();
                    assert_eq!(&BTreeSet::from(taps) & &board, near);
                }
            }
        }
    }
}
