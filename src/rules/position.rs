use super::{ByColor, Cell, CellSet, Color, Size};

/// The stones on a board, and the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) size: Size,
    pub(super) stones: ByColor<CellSet>,
    pub(super) to_move: Color,
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The cell lies outside the board.
    #[error("{0} is off the {1} board")]
    OffBoard(Cell, Size),
    /// The cell holds a stone.
    #[error("{0} is already occupied")]
    Occupied(Cell),
    /// A swap, at any time but in reply to the first stone.
    #[error("a swap is only possible straight after the first stone")]
    SwapOutOfTurn,
    /// A swap, in a game without the pie rule.
    #[error("this game is played without the pie rule")]
    NoPieRule,
    /// Any move after the end.
    #[error("the game is over")]
    GameOver,
}

impl Position {
    /// An empty board on which `first` is to move.
    pub fn empty(size: Size, first: Color) -> Self {
        Self { size, stones: ByColor::default(), to_move: first }
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// The same stones with `color` to move.
    #[must_use]
    pub(crate) fn with_to_move(mut self, color: Color) -> Self {
        self.to_move = color;
        self
    }

    /// The stones of `color`.
    pub fn stones(&self, color: Color) -> CellSet {
        self.stones[color]
    }

    /// The cells that hold a stone.
    pub(crate) fn occupied(&self) -> CellSet {
        self.stones.red | self.stones.blue
    }

    /// The cells that hold none.
    pub fn free(&self) -> CellSet {
        self.size.cells() - self.occupied()
    }

    /// The colour of the stone on `cell`, if there is one.
    pub fn stone_at(&self, cell: Cell) -> Option<Color> {
        let mut colors = Color::ALL.into_iter();
        colors.find(|&color| self.stones[color].contains(cell))
    }

    /// Puts a stone on `cell`, or clears it, whatever was there. The turn does not change.
    pub fn set(&mut self, cell: Cell, stone: Option<Color>) -> Result<(), IllegalMove> {
        if !self.size.contains(cell) {
            return Err(IllegalMove::OffBoard(cell, self.size));
        }
        self.stones.red.remove(cell);
        self.stones.blue.remove(cell);
        if let Some(color) = stone {
            self.stones[color].insert(cell);
        }
        Ok(())
    }

    /// The position after the side to move takes `cell`. Only a [`Game`](super::Game) refuses
    /// stones after a win.
    pub fn play(mut self, cell: Cell) -> Result<Self, IllegalMove> {
        if self.stone_at(cell).is_some() {
            return Err(IllegalMove::Occupied(cell));
        }
        self.set(cell, Some(self.to_move))?;
        Ok(self.with_to_move(!self.to_move))
    }

    /// The start of `line`, for as long as its stones can be played in turn.
    pub(crate) fn playable(mut self, line: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let play = |cell| self.play(cell).ok().map(|next| self = next).map(|()| cell);
        line.into_iter().map_while(play).collect()
    }

    /// The stone that the side to move could swap: the only one on the board, and not its own.
    pub(crate) fn swappable(&self) -> Option<Cell> {
        let theirs = self.stones[!self.to_move];
        theirs.first().filter(|_| self.occupied().len() == 1)
    }

    /// The position after the side to move swaps: the stone goes, and the swapper gets its mirror
    /// image.
    pub(crate) fn swap(self) -> Result<Self, IllegalMove> {
        let stone = self.swappable().ok_or(IllegalMove::SwapOutOfTurn)?;
        Self::empty(self.size, self.to_move).play(stone.mirrored())
    }

    /// The colour whose stones join its two edges.
    pub fn winner(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| {
            let [near, far] = self.size.edges(color);
            !(near.flood(self.stones[color]) & far).is_empty()
        })
    }

    /// A shortest chain of the winner's stones, from its north or west edge to the opposite one.
    /// Empty if nobody has won.
    pub fn winning_chain(&self) -> Vec<Cell> {
        let Some(color) = self.winner() else {
            return Vec::new();
        };
        let [near, far] = self.size.edges(color);
        let mut unseen = self.stones[color];
        let mut ring = far & unseen;
        let mut rings = vec![ring];
        while (ring & near).is_empty() {
            unseen = unseen - ring;
            ring = ring.neighbours(unseen);
            rings.push(ring);
        }
        let mut next = near;
        let links = rings.into_iter().rev().filter_map(|ring| {
            let cell = (ring & next).first()?;
            next = CellSet::from(cell).neighbours(self.stones[color]);
            Some(cell)
        });
        links.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::{Rng, Seed};
    use crate::rules::bits::with_bits;
    use crate::rules::board::Board;
    use crate::testing::{plain_has_won, plain_neighbours, random_position};

    #[test]
    fn a_full_board_has_exactly_one_winner() {
        let mut rng = Rng::new(Seed(1));
        for size in Size::all() {
            for _ in 0..40 {
                let position = random_position(size, size.area(), &mut rng);
                let red_won = plain_has_won(&position, Color::Red);
                assert_ne!(red_won, plain_has_won(&position, Color::Blue));
                let winner = if red_won { Color::Red } else { Color::Blue };
                assert_eq!(position.winner(), Some(winner));
            }
        }
    }

    #[test]
    fn bitboards_agree_with_a_plain_flood_fill() {
        let mut rng = Rng::new(Seed(2));
        for size in Size::all() {
            for _ in 0..30 {
                let stones = size.area() - rng.below(size.area() / 3 + 2);
                let position = random_position(size, stones, &mut rng);
                for color in Color::ALL {
                    let won = plain_has_won(&position, color);
                    assert_eq!(position.winner() == Some(color), won);
                    let packed_won =
                        with_bits!(size, B => Board::<B>::new(&position).has_won(color));
                    let winning_cells = position.winning_cells(color);
                    assert_eq!(packed_won, won);
                    for cell in position.free().iter().filter(|_| !won) {
                        let after = position.with_to_move(color).play(cell).unwrap();
                        assert_eq!(winning_cells.contains(cell), plain_has_won(&after, color));
                    }
                }
            }
        }
    }

    #[test]
    fn the_winning_chain_runs_from_edge_to_edge() {
        let mut rng = Rng::new(Seed(3));
        for size in Size::all() {
            let position = random_position(size, size.area(), &mut rng);
            let (winner, chain) = (position.winner().unwrap(), position.winning_chain());
            let [near, far] = size.edges(winner);
            assert!(near.contains(chain[0]) && far.contains(chain[chain.len() - 1]));
            assert!(chain.iter().all(|&c| position.stone_at(c) == Some(winner)));
            for pair in chain.windows(2) {
                assert!(plain_neighbours(size, pair[0]).any(|cell| cell == pair[1]));
            }
        }
    }
}
