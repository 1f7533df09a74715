//! How an engine names the cells.

use crate::rules::{Cell, Size};

/// Go's columns, which have no I.
const GO_LETTERS: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coordinates {
    Usual,
    /// hzyhhzy's KataHex lays the board out on a Go grid of twice the size.
    Doubled,
}

impl Coordinates {
    pub(super) fn name(self, cell: Cell, size: Size) -> String {
        if self == Self::Usual {
            return format!("{cell:#}");
        }
        let (column, count) = (2 * cell.column() + cell.row() + 1, GO_LETTERS.len());
        let letters = (column / count).checked_sub(1).into_iter().chain([column % count]);
        let letters: String = letters.map(|index| &GO_LETTERS[index..=index]).collect();
        format!("{letters}{}", 2 * (size.side() - cell.row()))
    }

    /// A usual name may lie off the board.
    pub(super) fn cell(self, name: &str, size: Size) -> Option<Cell> {
        match self {
            Self::Usual => name.parse().ok(),
            Self::Doubled => {
                size.cells().iter().find(|&cell| self.name(cell, size).eq_ignore_ascii_case(name))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::cell;

    #[test]
    fn the_doubled_grid_skips_i_and_goes_on_past_z() {
        for (ours, theirs) in [("a1", "B38"), ("e1", "K38"), ("m1", "AA38"), ("s19", "BF2")] {
            assert_eq!(Coordinates::Doubled.name(cell(ours), Size::MAX), theirs);
            assert_eq!(Coordinates::Doubled.cell(theirs, Size::MAX), Some(cell(ours)));
        }
        assert_eq!(Coordinates::Doubled.cell("A1", Size::MAX), None);
    }
}
