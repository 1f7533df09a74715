//! A line that stands on the board as numbered stones, and is not yet part of the record.

use crate::coach::variation::Variation;

pub(super) struct ShownLine {
    pub(super) variation: Variation,
    /// How many of its moves are on the board.
    pub(super) shown: usize,
}

impl From<Variation> for ShownLine {
    fn from(variation: Variation) -> Self {
        Self { shown: variation.moves.len(), variation }
    }
}

impl ShownLine {
    /// `None` beyond the end.
    pub(super) fn forward(self) -> Option<Self> {
        (self.shown < self.variation.moves.len()).then(|| Self { shown: self.shown + 1, ..self })
    }

    /// `None` once the last stone is gone.
    pub(super) fn back(self) -> Option<Self> {
        (self.shown > 1).then(|| Self { shown: self.shown - 1, ..self })
    }
}
