//! A position's stones in the form that searches use.

use super::bits::{Bits, with_bits};
use super::{ByColor, CellSet, Color, Position, Size};

/// Stones and the board's outline, packed into `B`. Searches copy it instead of undoing moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board<B> {
    pub(crate) cells: B,
    pub(crate) edges: ByColor<[B; 2]>,
    pub(crate) stones: ByColor<B>,
}

impl<B: Bits> Board<B> {
    /// `B` must be wide enough for the position, as `with_bits!` ensures.
    pub(crate) fn new(position: &Position) -> Self {
        let size = position.size();
        Self {
            cells: B::square(size),
            edges: ByColor::from_fn(|color| B::edges(size, color)),
            stones: ByColor::from_fn(|color| B::pack(position.stones(color))),
        }
    }

    #[inline(always)]
    pub(crate) fn free(&self) -> B {
        self.cells & !(self.stones.red | self.stones.blue)
    }

    /// A copy with stones of `color` on `cells`.
    #[inline(always)]
    pub(crate) fn with(mut self, color: Color, cells: B) -> Self {
        self.stones[color] |= cells;
        self
    }

    #[inline]
    pub(crate) fn has_won(&self, color: Color) -> bool {
        let [near, far] = self.edges[color];
        near.flood(self.stones[color]).meets(far)
    }

    /// The free cells on which a stone of `color` would complete a chain.
    #[inline]
    pub(crate) fn winning_cells(&self, color: Color) -> B {
        let [near, far] =
            self.edges[color].map(|edge| edge | edge.flood(self.stones[color]).neighbours());
        near & far & self.free()
    }
}

impl Position {
    /// The stones of `board`. `None` if its outline is that of no size.
    pub(crate) fn of_board<B: Bits>(board: &Board<B>, to_move: Color) -> Option<Self> {
        let size = Size::new(board.edges.red[0].count())?;
        Some(Self { size, stones: ByColor::from_fn(|color| board.stones[color].unpack()), to_move })
    }

    /// The free cells on which a stone of `color` would complete a chain.
    pub(crate) fn winning_cells(&self, color: Color) -> CellSet {
        with_bits!(self.size, B => Board::<B>::new(self).winning_cells(color).unpack())
    }
}
