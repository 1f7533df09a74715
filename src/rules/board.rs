//! A position's stones in the form that searches use.

use super::bits::{Bits, with_bits};
use super::{ByColor, CellSet, Color, Position, Size};

/// Stones and the board's outline, packed into `B`. Searches copy it instead of undoing moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board<B> {
    pub(crate) cells: B,
    pub(crate) edges: ByColor<[B; 2]>,
    pub(crate) stones: ByColor<B>,
    /// Empty in a game of Hex. In a local question Red's edges are a stone and its target, and Blue
    /// wins by any cut, which may be a ring. These cells then run from that stone to the border, so
    /// that a chain between Blue's edges which avoids them is surely a cut.
    pub(crate) slit: B,
}

impl<B: Bits> Board<B> {
    /// `B` must be wide enough for the position, as `with_bits!` ensures.
    pub(crate) fn new(position: &Position) -> Self {
        let size = position.size();
        Self {
            cells: B::square(size),
            edges: ByColor::from_fn(|color| B::edges(size, color)),
            stones: ByColor::from_fn(|color| B::pack(position.stones(color))),
            slit: B::EMPTY,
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
        if !self.is_crossed_by(color) {
            let [near, far] = self.edges.red;
            return !near.flood(self.cells & !self.stones.blue).meets(far);
        }
        let [near, far] = self.edges[color];
        near.flood(self.stones[color]).meets(far)
    }

    /// Whether `color` can win only by a chain between its edges.
    #[inline(always)]
    pub(crate) fn is_crossed_by(&self, color: Color) -> bool {
        color == Color::Red || self.slit.is_empty()
    }

    /// The board on which to look for the connections of `color`.
    #[inline(always)]
    pub(crate) fn seen_by(mut self, color: Color) -> Self {
        if color == Color::Blue {
            self.stones =
                ByColor { red: self.stones.red | self.slit, blue: self.stones.blue & !self.slit };
        }
        self
    }

    pub(crate) fn size(&self) -> Option<Size> {
        Size::new(self.cells.count().isqrt())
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
        let size = board.size()?;
        Some(Self { size, stones: ByColor::from_fn(|color| board.stones[color].unpack()), to_move })
    }

    /// The free cells on which a stone of `color` would complete a chain.
    pub(crate) fn winning_cells(&self, color: Color) -> CellSet {
        with_bits!(self.size, B => Board::<B>::new(self).winning_cells(color).unpack())
    }
}
