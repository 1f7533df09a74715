//! The board as one colour sees it: its stones join the free cells around them, and the other
//! colour's are gone.

use crate::rules::Color;
use crate::rules::bits::Bits;
use crate::rules::board::Board;

/// A chain of stones, or an edge together with the chains that touch it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Group<B> {
    pub(super) stones: B,
    /// The free cells that touch it.
    pub(super) liberties: B,
}

/// The groups of `color`. The first [`EDGES`] are its edges, the north or west one first.
pub(super) fn groups<B: Bits>(board: &Board<B>, color: Color) -> impl Iterator<Item = Group<B>> {
    let (own, free) = (board.stones[color], board.free());
    let group = move |seed: B| {
        let stones = seed.flood(own);
        let liberties = (seed | stones.neighbours()) & free;
        Group { stones, liberties }
    };
    let edges = [group(board.edges[color][0]), group(board.edges[color][1])];
    let mut rest = own & !(edges[0].stones | edges[1].stones);
    edges.into_iter().chain(std::iter::from_fn(move || {
        let chain = group(B::bit(rest.pop_lowest()?));
        rest &= !chain.stones;
        Some(chain)
    }))
}

pub(super) const EDGES: usize = 2;

/// Which free cells are one step apart for one colour.
#[derive(Debug, Default)]
pub(super) struct Adjacency<B> {
    /// By bit index: the cell itself, its free neighbours, and the liberties of the groups that it
    /// touches.
    reach: Vec<B>,
    /// The liberties of each edge.
    shores: [B; EDGES],
}

/// What it takes to make a cell useless to a colour.
pub(super) enum Weakness<B> {
    /// Nothing: no chain needs it.
    Dead,
    /// An opposing stone on any one of these cells, of which there may be none.
    CutBy(B),
}

impl<B: Bits> Adjacency<B> {
    pub(super) fn build(&mut self, board: &Board<B>, color: Color) {
        let free = board.free();
        self.reach.resize(B::STRIDE * B::STRIDE, B::EMPTY);
        for index in free.indices() {
            let cell = B::bit(index);
            self.reach[index] = cell | (cell.neighbours() & free);
        }
        for (number, group) in groups(board, color).enumerate() {
            if let Some(shore) = self.shores.get_mut(number) {
                *shore = group.liberties;
            }
            for index in group.liberties.indices() {
                self.reach[index] |= group.liberties;
            }
        }
    }

    /// A chain has no need of a cell whose neighbours all reach each other.
    #[inline]
    pub(super) fn weakness(&self, index: usize) -> Weakness<B> {
        let cell = B::bit(index);
        let around = self.reach[index] ^ cell;
        let shore = match [self.shores[0].meets(cell), self.shores[1].meets(cell)] {
            [true, true] => return Weakness::CutBy(B::EMPTY),
            [true, false] => self.shores[0],
            [false, true] => self.shores[1],
            [false, false] => return self.inland_weakness(around),
        };
        match around & !shore {
            exits if exits.is_empty() => Weakness::Dead,
            exit if exit.is_single() => Weakness::CutBy(exit),
            _ => Weakness::CutBy(B::EMPTY),
        }
    }

    /// The cutting stone must take one of every two neighbours that do not reach each other.
    #[inline]
    fn inland_weakness(&self, around: B) -> Weakness<B> {
        let mut cuts = None;
        for index in around.indices() {
            let (neighbour, strangers) = (B::bit(index), around & !self.reach[index]);
            if strangers.is_empty() {
                continue;
            }
            let either = match strangers.is_single() {
                true => neighbour | strangers,
                false => neighbour,
            };
            let left = cuts.unwrap_or(around) & either;
            cuts = Some(left);
            if left.is_empty() {
                break;
            }
        }
        cuts.map_or(Weakness::Dead, Weakness::CutBy)
    }

    /// The other cells of `free` that reach all that this one does. A stone of this colour on one
    /// of them leaves it dead.
    #[inline]
    pub(super) fn substitutes(&self, index: usize, free: B) -> B {
        let cell = B::bit(index);
        let (mut substitutes, mut around) = (free ^ cell, self.reach[index] ^ cell);
        for shore in self.shores.into_iter().filter(|shore| shore.meets(cell)) {
            substitutes &= shore;
            around &= !shore;
        }
        for neighbour in around.indices() {
            substitutes &= self.reach[neighbour];
            if substitutes.is_empty() {
                break;
            }
        }
        substitutes
    }
}
