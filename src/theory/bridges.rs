//! Bridges: two stones that do not touch and share two free neighbours.

use crate::rules::bits::{Bits, Direction};
use crate::rules::{Cell, CellSet, Position};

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

/// The `free` cells in the gap of a bridge between two of `stones`.
#[inline(always)]
pub(crate) fn bridge_gaps<B: Bits>(stones: B, free: B) -> B {
    Direction::ALL.into_iter().fold(B::EMPTY, |gaps, way| {
        let flanked = stones.step(way.turned(1)) & stones.step(way.turned(5));
        gaps | (flanked & free & free.step(way))
    })
}

/// The cells of every pair of `free` cells that two of `stones` share as neighbours: the gap of a
/// bridge, or the two flanks of stones that touch.
pub(crate) fn shared_free_pairs<B: Bits>(stones: B, free: B) -> B {
    let beside = |direction: Direction| stones.step(direction.turned(3));
    Direction::ALL.into_iter().fold(bridge_gaps(stones, free), |pairs, way| {
        let touching = free & beside(way) & beside(way.turned(1));
        pairs | (touching & free.step(way.turned(3)).step(way.turned(4)))
    })
}

/// The far end and the gap of each bridge from the cell with this bit index, on an empty board.
pub(super) fn bridges_from<B: Bits>(index: usize) -> Vec<(u16, B)> {
    let cell = B::bit(index);
    let bridge = |left: Direction| {
        let right = left.turned(1);
        let end = cell.step(left).step(right).pop_lowest()?;
        Some((end as u16, cell.step(left) | cell.step(right)))
    };
    Direction::ALL.into_iter().filter_map(bridge).collect()
}

/// Two stones that do not touch, and the two cells that touch both.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bridge {
    pub(crate) ends: [Cell; 2],
    pub(crate) gap: CellSet,
}

/// Every bridge shape between `stones`, whatever stands in its gap.
pub(crate) fn bridges(position: &Position, stones: CellSet) -> Vec<Bridge> {
    let board = position.size().cells();
    let around = |cell: Cell| CellSet::from(cell).neighbours(board);
    let from = |first: Cell| {
        let others = (around(first).neighbours(stones) - around(first)).iter();
        let shapes = others.filter(move |&second| second > first).map(move |second| Bridge {
            ends: [first, second],
            gap: around(first) & around(second),
        });
        shapes.filter(|bridge| bridge.gap.len() == 2)
    };
    stones.iter().flat_map(from).collect()
}
