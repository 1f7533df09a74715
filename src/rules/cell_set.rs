use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use super::cell::{Cell, MAX_SIDE};
use super::wide::Wide;

/// A set of cells, for a board of any size. `|`, `&` and `-` are union, intersection and
/// difference.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CellSet(pub(super) Wide);

impl CellSet {
    /// The set with no cells.
    pub(crate) const EMPTY: Self = Self(Wide::ZERO);

    /// The number of cells.
    pub fn len(self) -> usize {
        self.0.count_ones()
    }

    /// Whether there are no cells.
    pub fn is_empty(self) -> bool {
        self.0 == Wide::ZERO
    }

    /// Whether `cell` is in the set.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.has(index_of(cell))
    }

    /// Adds `cell`.
    pub(crate) fn insert(&mut self, cell: Cell) {
        self.0 |= Wide::with_bit(index_of(cell));
    }

    /// Takes `cell` out.
    pub(crate) fn remove(&mut self, cell: Cell) {
        self.0 &= !Wide::with_bit(index_of(cell));
    }

    /// The first cell in reading order.
    pub fn first(self) -> Option<Cell> {
        self.iter().next()
    }

    /// The cells in reading order.
    pub fn iter(self) -> Cells {
        Cells(self.0)
    }
}

#[inline(always)]
fn index_of(cell: Cell) -> usize {
    cell.row() * MAX_SIDE + cell.column()
}

/// The cells of a [`CellSet`], in reading order.
#[derive(Clone, Debug)]
pub struct Cells(Wide);

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        self.0.take_lowest().map(|index| Cell::at(index % MAX_SIDE, index / MAX_SIDE))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.count_ones(), Some(self.0.count_ones()))
    }
}

impl ExactSizeIterator for Cells {}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    fn into_iter(self) -> Cells {
        self.iter()
    }
}

impl From<Cell> for CellSet {
    fn from(cell: Cell) -> Self {
        Self(Wide::with_bit(index_of(cell)))
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let sets = cells.into_iter().map(Self::from);
        sets.fold(Self::EMPTY, Self::bitor)
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
