//! The sets of cells that follow from the board's shape.

use super::bits::Bits;
use super::wide::Wide;
use super::{CellSet, Color, Size};

impl Size {
    /// Every cell of the board.
    pub fn cells(self) -> CellSet {
        CellSet(Wide::square(self))
    }

    /// The two lines of cells that `color` must join: north and south, or west and east.
    pub fn edges(self, color: Color) -> [CellSet; 2] {
        Wide::edges(self, color).map(CellSet)
    }
}

impl CellSet {
    /// The cells of `within` that touch a cell of this set.
    #[must_use]
    pub fn neighbours(self, within: Self) -> Self {
        Self(self.0.neighbours() & within.0)
    }

    /// The cells of `within` that are joined, inside it, to a cell of this set.
    #[must_use]
    pub fn flood(self, within: Self) -> Self {
        Self(self.0.flood(within.0))
    }
}
