//! How far each cell is from an edge, in two measures. The network is too shallow to count this.

use crate::rules::Color;
use crate::rules::bits::{Bits, Direction};
use crate::rules::board::Board;

/// One colour's view of a board.
pub(super) struct Terrain<B> {
    pub(super) own: B,
    pub(super) free: B,
    pub(super) edges: [B; 2],
    /// The stones joined to each edge.
    pub(super) anchored: [B; 2],
    /// The chains that touch neither edge.
    pub(super) loose: Vec<B>,
}

impl<B: Bits> Terrain<B> {
    pub(super) fn new(board: &Board<B>, color: Color) -> Self {
        let (own, edges) = (board.stones[color], board.edges[color]);
        let anchored = edges.map(|edge| edge.flood(own));
        let mut rest = own & !(anchored[0] | anchored[1]);
        let loose = std::iter::from_fn(|| {
            let chain = B::bit(rest.pop_lowest()?).flood(own);
            rest &= !chain;
            Some(chain)
        });
        Self { own, free: board.free(), edges, anchored, loose: loose.collect() }
    }

    /// The free cells that touch edge `from` or a stone joined to it.
    fn shore(&self, from: usize) -> B {
        (self.edges[from] | self.anchored[from].neighbours()) & self.free
    }

    /// Reports, nearest first, the cells at each distance from edge `from`: the free cells on the
    /// shortest way there.
    pub(super) fn plain_rings(&self, from: usize, mut report: impl FnMut(u8, B)) {
        report(0, self.anchored[from]);
        let mut unseen = (self.own | self.free) & !self.anchored[from];
        let mut ring = self.shore(from);
        for distance in 1..u8::MAX {
            if ring.is_empty() {
                break;
            }
            ring |= ring.neighbours().flood(self.own & unseen);
            report(distance, ring);
            unseen &= !ring;
            ring = ring.neighbours() & unseen;
        }
    }

    /// Likewise by two-distance, which supposes that the opponent always blocks the best way: a
    /// free cell is one further than its second-nearest neighbour. A chain is as near as its
    /// second-nearest liberty, and brings its other liberties as near, so bridges cost nothing.
    pub(super) fn contested_rings(&self, from: usize, mut report: impl FnMut(u8, B)) {
        report(0, self.anchored[from]);
        let chains = self.loose.iter().chain([&self.anchored[1 - from]]);
        let mut waiting: Vec<(B, B)> =
            chains.map(|&chain| (chain, chain.neighbours() & self.free)).collect();
        let mut reported = B::EMPTY;
        let mut reached = self.shore(from);
        for distance in 1..u8::MAX {
            let mut stones = B::EMPTY;
            while let Some(index) =
                waiting.iter().position(|&(_, liberties)| has_two(liberties & reached))
            {
                let (chain, liberties) = waiting.swap_remove(index);
                stones |= chain;
                reached |= liberties;
            }
            if reached == reported {
                break;
            }
            report(distance, stones | (reached & !reported));
            reported = reached;

            let direct = Direction::ALL.map(|direction| reached.step(direction));
            let through_chains = waiting
                .iter()
                .filter(|(_, liberties)| liberties.meets(reported))
                .map(|&(_, liberties)| liberties & !(liberties & reported).neighbours());
            let mut once = B::EMPTY;
            for way in direct.into_iter().chain(through_chains) {
                reached |= once & way & self.free;
                once |= way;
            }
        }
    }
}

#[inline(always)]
fn has_two<B: Bits>(mut cells: B) -> bool {
    cells.pop_lowest();
    !cells.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{CellSet, Position, Size};
    use crate::testing::cells;

    /// Red's first rings from the north edge of a 5x5 board: plain, then contested.
    fn rings(red: &str, blue: &str) -> [[CellSet; 4]; 2] {
        let mut position = Position::empty(Size::of::<5>(), Color::Red);
        for (color, names) in [(Color::Red, red), (Color::Blue, blue)] {
            for cell in cells(names) {
                position.set(cell, Some(color)).unwrap();
            }
        }
        let terrain = Terrain::new(&Board::<u64>::new(&position), Color::Red);
        let [mut plain, mut contested] = [[0; 25]; 2];
        terrain.plain_rings(0, |distance, ring| plain[usize::from(distance)] = ring);
        terrain.contested_rings(0, |distance, ring| contested[usize::from(distance)] = ring);
        [plain, contested].map(|rings| std::array::from_fn(|distance| rings[distance].unpack()))
    }

    #[test]
    fn a_bridge_is_free_only_by_two_distance() {
        let [plain, contested] = rings("c2 b4", "");
        assert_eq!(plain[1], cells("a1 b1 c1 d1 e1 c2"));
        assert!((cells("b4") - plain[2]).is_empty());
        assert!((cells("c2 b4 a5 b5") - contested[1]).is_empty());
    }

    #[test]
    fn a_single_way_through_a_wall_stops_two_distance() {
        let [plain, contested] = rings("", "a2 b2 d2 e2");
        assert_eq!(plain[2..], [cells("c2"), cells("b3 c3")]);
        assert_eq!(contested[2..], [cells("c2"), CellSet::EMPTY]);
    }
}
