//! A part of the board, by two opposite corners.

use std::fmt;
use std::str::FromStr;

use super::{Cell, CellSet, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    /// At the top left.
    pub(crate) first: Cell,
    pub(crate) last: Cell,
}

impl Region {
    pub(crate) fn between(one: Cell, other: Cell) -> Self {
        let corner = |pick: fn(usize, usize) -> usize| {
            Cell::at(pick(one.column(), other.column()), pick(one.row(), other.row()))
        };
        Self { first: corner(usize::min), last: corner(usize::max) }
    }

    /// The smallest that holds all of `cells`.
    pub(crate) fn around(cells: CellSet) -> Option<Self> {
        let grown = |region: Self, cell| Self {
            first: Self::between(region.first, cell).first,
            last: Self::between(region.last, cell).last,
        };
        Some(cells.iter().fold(Self::between(cells.first()?, cells.first()?), grown))
    }

    /// Cells and pairs of corners, with spaces or commas between them.
    pub(crate) fn parse_cells(text: &str, size: Size) -> Result<CellSet, String> {
        let mut cells = CellSet::EMPTY;
        for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
            let region =
                word.parse().map(|cell| Self::between(cell, cell)).or_else(|_| word.parse());
            let region: Self = region.map_err(|cause| format!("{cause}, or a list of cells"))?;
            if !size.contains(region.last) {
                return Err(format!("{} is off the {size} board", region.last));
            }
            cells = cells | region.cells();
        }
        Ok(cells)
    }

    pub(crate) fn whole(size: Size) -> Self {
        Self { first: Cell::at(0, 0), last: size.last_cell() }
    }

    pub(crate) fn columns(self) -> std::ops::RangeInclusive<usize> {
        self.first.column()..=self.last.column()
    }

    pub(crate) fn rows(self) -> std::ops::RangeInclusive<usize> {
        self.first.row()..=self.last.row()
    }

    pub(crate) fn cells(self) -> CellSet {
        self.rows()
            .flat_map(|row| self.columns().map(move |column| Cell::at(column, row)))
            .collect()
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.first, self.last)
    }
}

impl FromStr for Region {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let corners = text.split_once([':', '-']).map(|(one, other)| (one.parse(), other.parse()));
        match corners {
            Some((Ok(one), Ok(other))) => Ok(Self::between(one, other)),
            _ => Err("give two opposite corners, as in A1:F6"),
        }
    }
}
