//! Sets of cells as bits, so that neighbours, chains and bridges are shifts and masks.
//!
//! Hot code is written once over [`Bits`], and [`with_bits!`] picks the narrowest type that holds
//! the board. Each type has a fixed row length, which makes every shift a constant.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

pub(crate) use super::wide::Wide;
use super::{Cell, CellSet, Color, Size};

/// The way from a cell to one of its six neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    East,
    SouthEast,
    SouthWest,
    West,
    NorthWest,
    NorthEast,
}

impl Direction {
    /// Clockwise from east.
    pub(crate) const ALL: [Self; 6] = [
        Self::East,
        Self::SouthEast,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
        Self::NorthEast,
    ];

    /// This direction after `sixths` of a full turn, clockwise.
    #[inline(always)]
    pub(crate) const fn turned(self, sixths: usize) -> Self {
        Self::ALL[(self as usize + sixths) % 6]
    }
}

/// A set of cells in which cell (column, row) is bit `row * STRIDE + column`.
///
/// Shifts and `!` may set bits outside the board in use; mask with stones or free cells.
pub(crate) trait Bits:
    Copy
    + Debug
    + Default
    + Eq
    + Hash
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitAndAssign
    + BitOr<Output = Self>
    + BitOrAssign
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    /// The bits in a row, which is also the side of the largest board that fits.
    const STRIDE: usize;
    const EMPTY: Self;
    const FIRST_COLUMN: Self;
    const LAST_COLUMN: Self;

    /// The set of one bit.
    fn bit(index: usize) -> Self;

    fn count(self) -> usize;

    /// Removes the lowest bit, and returns its index.
    fn pop_lowest(&mut self) -> Option<usize>;

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether every cell of `other` is in the set.
    #[inline(always)]
    fn covers(self, other: Self) -> bool {
        (other & !self).is_empty()
    }

    /// Whether the set has exactly one cell.
    #[inline(always)]
    fn is_single(mut self) -> bool {
        self.pop_lowest().is_some() && self.is_empty()
    }

    /// The indices of the bits, lowest first.
    #[inline(always)]
    fn indices(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.pop_lowest())
    }

    #[inline(always)]
    fn index_of(cell: Cell) -> usize {
        cell.row() * Self::STRIDE + cell.column()
    }

    #[inline(always)]
    fn cell_at(index: usize) -> Cell {
        Cell::at(index % Self::STRIDE, index / Self::STRIDE)
    }

    /// The set of one cell.
    #[inline(always)]
    fn of(cell: Cell) -> Self {
        Self::bit(Self::index_of(cell))
    }

    /// The cells in reading order.
    #[inline(always)]
    fn cells(self) -> impl Iterator<Item = Cell> {
        self.indices().map(Self::cell_at)
    }

    fn pack(set: CellSet) -> Self {
        set.into_iter().fold(Self::EMPTY, |bits, cell| bits | Self::of(cell))
    }

    fn unpack(self) -> CellSet {
        self.cells().collect()
    }

    /// Every cell of a board.
    fn square(size: Size) -> Self {
        let first_rows = !(!Self::EMPTY << ((size.side() - 1) * Self::STRIDE + 1));
        let column = Self::FIRST_COLUMN & first_rows;
        (0..size.side()).fold(Self::EMPTY, |cells, shift| cells | column << shift)
    }

    /// The two lines that `color` must join, the one through A1 first.
    fn edges(size: Size, color: Color) -> [Self; 2] {
        let last = size.side() - 1;
        let (first, across) = match color {
            Color::Red => (!(!Self::EMPTY << size.side()), Self::STRIDE),
            Color::Blue => (Self::FIRST_COLUMN & !(!Self::EMPTY << (last * Self::STRIDE + 1)), 1),
        };
        [first, first << (last * across)]
    }

    /// Every cell moved one step.
    #[inline(always)]
    fn step(self, direction: Direction) -> Self {
        match direction {
            Direction::East => (self & !Self::LAST_COLUMN) << 1,
            Direction::SouthEast => self << Self::STRIDE,
            Direction::SouthWest => (self & !Self::FIRST_COLUMN) << (Self::STRIDE - 1),
            Direction::West => (self & !Self::FIRST_COLUMN) >> 1,
            Direction::NorthWest => self >> Self::STRIDE,
            Direction::NorthEast => (self & !Self::LAST_COLUMN) >> (Self::STRIDE - 1),
        }
    }

    /// The cells that touch a cell of the set.
    #[inline(always)]
    fn neighbours(self) -> Self {
        let east = self.step(Direction::East);
        let west = self.step(Direction::West);
        east | west | (self | west) << Self::STRIDE | (self | east) >> Self::STRIDE
    }

    /// The cells of `within` that are joined, inside it, to a cell of the set.
    #[inline]
    fn flood(self, within: Self) -> Self {
        let mut reached = self & within;
        loop {
            let grown = reached | (reached.neighbours() & within);
            if grown == reached {
                return reached;
            }
            reached = grown;
        }
    }
}

macro_rules! integer_bits {
    ($integer:ty, $stride:expr) => {
        impl Bits for $integer {
            const STRIDE: usize = $stride;
            const EMPTY: Self = 0;
            // A geometric series: one bit in each of STRIDE rows.
            const FIRST_COLUMN: Self =
                (Self::MAX >> (Self::BITS - $stride * $stride)) / ((1 << $stride) - 1);
            const LAST_COLUMN: Self = Self::FIRST_COLUMN << ($stride - 1);

            #[inline(always)]
            fn bit(index: usize) -> Self {
                1 << index
            }

            #[inline(always)]
            fn count(self) -> usize {
                self.count_ones() as usize
            }

            #[inline(always)]
            fn pop_lowest(&mut self) -> Option<usize> {
                if *self == 0 {
                    return None;
                }
                let index = self.trailing_zeros() as usize;
                *self &= *self - 1;
                Some(index)
            }
        }
    };
}

integer_bits!(u64, 8);
integer_bits!(u128, 11);

impl Bits for Wide {
    const STRIDE: usize = Size::MAX.side();
    const EMPTY: Self = Self::ZERO;
    const FIRST_COLUMN: Self = Self::column(0);
    const LAST_COLUMN: Self = Self::column(Self::STRIDE - 1);

    #[inline(always)]
    fn bit(index: usize) -> Self {
        Self::with_bit(index)
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.count_ones()
    }

    #[inline(always)]
    fn pop_lowest(&mut self) -> Option<usize> {
        self.take_lowest()
    }
}

/// Evaluates `$body` with `$bits` naming the narrowest [`Bits`] that holds a board of `$size`.
macro_rules! with_bits {
    ($size:expr, $bits:ident => $body:expr) => {
        match $size.side() {
            ..=8 => {
                type $bits = u64;
                $body
            }
            9..=11 => {
                type $bits = u128;
                $body
            }
            _ => {
                type $bits = $crate::rules::bits::Wide;
                $body
            }
        }
    };
}
pub(crate) use with_bits;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::plain_neighbours;

    fn check_geometry<B: Bits>(size: Size) {
        let board = B::square(size);
        assert_eq!(board.count(), size.area());
        assert!(board.cells().all(|cell| size.contains(cell)));
        for cell in board.cells() {
            let expected: CellSet = plain_neighbours(size, cell).collect();
            let steps = Direction::ALL.map(|direction| B::of(cell).step(direction) & board);
            assert_eq!((B::of(cell).neighbours() & board).unpack(), expected);
            assert_eq!(steps.into_iter().reduce(B::bitor), Some(B::pack(expected)));
        }
        for (color, line) in
            [(Color::Red, Cell::row as fn(Cell) -> usize), (Color::Blue, Cell::column)]
        {
            let expected = [0, size.side() - 1]
                .map(|edge| board.cells().filter(|&cell| line(cell) == edge).collect());
            assert_eq!(B::edges(size, color).map(B::unpack), expected);
        }
    }

    #[test]
    fn shifts_agree_with_coordinates_at_every_size() {
        for size in Size::all() {
            with_bits!(size, B => check_geometry::<B>(size));
            check_geometry::<Wide>(size);
        }
    }
}
