//! How many stones a colour still needs, counting bridges as already joined.

use super::bridges::bridge_ends;
use crate::rules::Color;
use crate::rules::bits::Bits;
use crate::rules::board::Board;

/// The cost of crossing the board from the north or west edge, where an own stone costs 0, a free
/// cell 1, and the jump over a bridge 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Distance {
    /// To the cheapest cell of the far edge.
    pub(crate) least: u16,
    /// Summed over the cells of the far edge that can be reached.
    pub(crate) total: u16,
}

/// `None` if `color` is cut off.
///
/// Costs are 0 or 1, so Dijkstra's search becomes a wave that takes one ring of free cells a step.
#[inline]
pub(crate) fn distance<B: Bits>(board: &Board<B>, color: Color) -> Option<Distance> {
    let (own, free) = (board.stones[color], board.free());
    let [near, far] = board.edges[color];
    let mut goals = far & (own | free);
    let mut unseen = own | free;
    let mut touched = near;
    let mut ring = B::EMPTY;
    let mut found: Option<Distance> = None;
    for cost in 0.. {
        let mut stones = touched & own & unseen;
        while !stones.is_empty() {
            ring |= stones;
            unseen &= !stones;
            touched |= stones.neighbours();
            stones = (touched | bridge_ends(stones, free)) & own & unseen;
        }
        if ring.meets(goals) {
            let so_far = found.get_or_insert(Distance { least: cost, total: 0 });
            so_far.total += cost * (ring & goals).count() as u16;
            goals &= !ring;
        }
        ring = touched & unseen;
        if ring.is_empty() || goals.is_empty() {
            break;
        }
        unseen &= !ring;
        touched = ring.neighbours();
    }
    found
}
