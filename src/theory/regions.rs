//! Regions that are a game of their own, which one side has already won.
//!
//! If the only ways out of a region, for one colour, are two of its groups, all that the region can
//! give it is a link between those two. Once it has a virtual connection there, the region is captured.

use super::adjacency::EDGES;
use super::connections::{Connections, Point};
use super::inferior::Filled;
use crate::rules::Color;
use crate::rules::bits::Bits;
use crate::rules::board::Board;

/// Fills in the regions that `color` has won on `board`, whose `connections` these are.
pub(super) fn capture<B: Bits>(
    board: &Board<B>,
    color: Color,
    connections: &Connections<B>,
    filled: &mut Filled<B>,
) {
    let groups = connections.groups();
    for (from, to, carriers) in connections.links() {
        let Point::Group(to) = to else { continue };
        let ends = [from, usize::from(to)];
        let Some(&carrier) = carriers.iter().min_by_key(|carrier| carrier.count()) else {
            continue;
        };
        let walls = board.stones[!color] | groups[ends[0]].stones | groups[ends[1]].stones;
        let region = carrier.flood(board.cells & !walls);
        let is_exit = |edge: usize| !ends.contains(&edge) && region.meets(board.edges[color][edge]);
        let free = region & board.free();
        if !(0..EDGES).any(is_exit) && filled.board.free().covers(free) {
            filled.captured[color] |= carrier;
            filled.dead |= free & !carrier;
            filled.board.stones[color] |= free;
        }
    }
}
