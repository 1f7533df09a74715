//! Bridges: two stones that do not touch and share two free neighbours.

use crate::rules::bits::{Bits, Direction};

/// The cells a bridge away from a cell of `from`, over two cells of `free`.
#[inline(always)]
pub(crate) fn bridge_ends<B: Bits>(from: B, free: B) -> B {
    let gaps = Direction::ALL.map(|direction| from.step(direction) & free);
    let end = |left: Direction| {
        let right = left.turned(1);
        gaps[left as usize].step(right) & gaps[right as usize].step(left)
    };
    // Written out so that each direction is a constant.
    end(Direction::East)
        | end(Direction::SouthEast)
        | end(Direction::SouthWest)
        | end(Direction::West)
        | end(Direction::NorthWest)
        | end(Direction::NorthEast)
}

/// The cells of every pair of `free` cells that two of `stones` share as neighbours: the gap of a
/// bridge, or the two flanks of stones that touch.
pub(crate) fn shared_free_pairs<B: Bits>(stones: B, free: B) -> B {
    let beside = |direction: Direction| stones.step(direction.turned(3));
    Direction::ALL.into_iter().fold(B::EMPTY, |pairs, way| {
        let flanked = free & beside(way.turned(1)) & beside(way.turned(5));
        let gap = flanked & free.step(way.turned(3));
        let touching = free & beside(way) & beside(way.turned(1));
        let flank = touching & free.step(way.turned(3)).step(way.turned(4));
        pairs | gap | flank
    })
}
