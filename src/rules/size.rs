use std::fmt;
use std::str::FromStr;

use super::bits::Bits;
use super::cell::{Cell, MAX_SIDE};
use super::wide::Wide;
use super::{CellSet, Color};

/// The side of a square board, from 2 to 19 cells. Written `7x7`; parsed from that or from `7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size(u8);

/// Why a text names no [`Size`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// It is no whole number from 2 to 19.
    #[error("a board size is a number from 2 to 19")]
    OutOfRange,
    /// It gives two different sides.
    #[error("the board must be square")]
    NotSquare,
}

impl Size {
    /// 2x2.
    pub const MIN: Self = Self(2);
    /// 11x11, which records and move lists mean when they name no size.
    pub const STANDARD: Self = Self(11);
    /// 19x19.
    pub const MAX: Self = Self(MAX_SIDE as u8);

    /// The size with `side` cells along each edge, if it is from 2 to 19.
    pub const fn new(side: usize) -> Option<Self> {
        if Self::MIN.side() <= side && side <= Self::MAX.side() {
            Some(Self(side as u8))
        } else {
            None
        }
    }

    /// A size written in the source, checked by the compiler.
    pub(crate) const fn of<const SIDE: u8>() -> Self {
        const { assert!(Self::new(SIDE as usize).is_some()) };
        Self(SIDE)
    }

    /// Every size, smallest first.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (Self::MIN.0..=Self::MAX.0).map(Self)
    }

    /// The number of cells along an edge.
    #[inline]
    pub const fn side(self) -> usize {
        self.0 as usize
    }

    /// The number of cells on the board.
    pub(crate) const fn area(self) -> usize {
        self.side() * self.side()
    }

    /// Whether `cell` is on the board.
    pub(crate) const fn contains(self, cell: Cell) -> bool {
        cell.column() < self.side() && cell.row() < self.side()
    }

    /// The bottom right cell.
    pub(crate) const fn last_cell(self) -> Cell {
        Cell::at(self.side() - 1, self.side() - 1)
    }

    /// Where `cell` lands when the board is turned half round. Cells off the board stay put.
    pub(crate) const fn half_turn(self, cell: Cell) -> Cell {
        if self.contains(cell) {
            let last = self.side() - 1;
            Cell::at(last - cell.column(), last - cell.row())
        } else {
            cell
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{0}x{0}", self.0))
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let number = |part: &str| part.trim().parse().map_err(|_| SizeError::OutOfRange);
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let (width, height): (usize, usize) = (number(width)?, number(height)?);
        if width != height {
            return Err(SizeError::NotSquare);
        }
        Self::new(width).ok_or(SizeError::OutOfRange)
    }
}

impl Size {
    /// Every cell of the board.
    pub fn cells(self) -> CellSet {
        CellSet(Wide::square(self))
    }

    /// The two lines of cells that `color` must join: north and south, or west and east.
    pub(crate) fn edges(self, color: Color) -> [CellSet; 2] {
        Wide::edges(self, color).map(CellSet)
    }
}

impl CellSet {
    /// The cells of `within` that touch a cell of this set.
    #[must_use]
    pub(crate) fn neighbours(self, within: Self) -> Self {
        Self(self.0.neighbours() & within.0)
    }

    /// The cells of `within` that are joined, inside it, to a cell of this set.
    #[must_use]
    pub(crate) fn flood(self, within: Self) -> Self {
        Self(self.0.flood(within.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_a_side_or_a_square() {
        for text in ["7", "7x7", " 7 X 7 ", "07"] {
            assert_eq!(text.parse(), Ok(Size(7)), "{text}");
        }
        for text in ["", "1", "20", "263", "x", "-7", "seven"] {
            assert_eq!(text.parse::<Size>(), Err(SizeError::OutOfRange), "{text}");
        }
        assert_eq!("6x5".parse::<Size>(), Err(SizeError::NotSquare));
    }
}
