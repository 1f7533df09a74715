//! Inside each block, some channels carry their greatest value further than a convolution reaches.
//!
//! The groups of channels take turns at the two kinds of pooling, and the shape says which is first.

use std::ops::Range;

use multiversion::multiversion;

use super::grid::{Grid, Slot};
use super::inputs::Inputs;
use super::layer::{GROUP, Group, Layer, QUAD};
use super::shape::Pooling;

/// A chain acts as one cell in Hex, and these let news cross it in one step.
const CHAIN_CHANNELS: Range<usize> = 0..16;
const BOARD_CHANNELS: Range<usize> = 28..32;

/// What a ray loses at each cell, which tells how far it has come.
const RAY_FADING: u32 = 1;

/// Slots that share their greatest values.
pub(crate) struct Pool<'a> {
    pub(crate) slots: &'a [Slot],
    pub(crate) group: usize,
    /// Within the group.
    pub(crate) channels: Range<usize>,
}

/// The groups that pool in the way `wanted`.
#[inline(always)]
fn groups(wanted: Pooling, first: Pooling, width: usize) -> impl Iterator<Item = usize> {
    (usize::from(wanted != first)..width / GROUP).step_by(2)
}

#[inline(always)]
pub(crate) fn pools(
    inputs: &Inputs,
    first: Pooling,
    width: usize,
) -> impl Iterator<Item = Pool<'_>> {
    groups(Pooling::Chains, first, width).flat_map(move |group| {
        let chains = inputs.chains.iter();
        let chains = chains.map(move |slots| Pool { slots, group, channels: CHAIN_CHANNELS });
        chains.chain([Pool { slots: &inputs.cells, group, channels: BOARD_CHANNELS }])
    })
}

/// A quad of channels whose values run on through free cells, parallel to an edge, as a ladder does.
#[derive(Clone, Copy)]
pub(crate) struct Ray {
    pub(crate) group: usize,
    /// Within the group.
    pub(crate) quad: usize,
    /// From a slot to the one that it takes from.
    pub(crate) behind: isize,
}

/// The rays that run towards higher slots, and those that run back, for each group that has rays.
#[inline(always)]
pub(crate) fn rays(
    grid: Grid,
    first: Pooling,
    width: usize,
) -> impl Iterator<Item = [[Ray; 2]; 2]> {
    let row = grid.stride() as isize;
    groups(Pooling::Rays, first, width).map(move |group| {
        let ray = |quad, behind| Ray { group, quad, behind };
        [[ray(0, -1), ray(1, -row)], [ray(2, 1), ray(3, row)]]
    })
}

#[multiversion(targets("x86_64+avx2"))]
pub(super) fn pool(inputs: &Inputs, first: Pooling, layer: &mut Layer) {
    for Pool { slots, group, channels } in pools(inputs, first, layer.width()) {
        // The other channels stay zero, so that whole groups can be compared at once.
        let mut shared = [0; GROUP];
        shared[channels.clone()].copy_from_slice(&maxima(slots, layer, group)[channels]);
        for &slot in slots {
            raise(layer.group_mut(slot, group), &shared);
        }
    }
    for [onward, back] in rays(inputs.grid, first, layer.width()) {
        for (&early, &late) in inputs.free.iter().zip(inputs.free.iter().rev()) {
            extend(onward[0], early, layer);
            extend(onward[1], early, layer);
            extend(back[0], late, layer);
            extend(back[1], late, layer);
        }
    }
}

#[inline(always)]
fn extend(ray: Ray, slot: Slot, layer: &mut Layer) {
    // The four activations share one number, and the spare top bit of each catches its borrow.
    const LOW_BITS: u32 = 0x0101_0101;
    const TOP_BITS: u32 = LOW_BITS << 7;
    let excess = |values: u32, others: u32| {
        let differences = (values | TOP_BITS) - others;
        let is_greater = differences & TOP_BITS;
        differences & (is_greater - (is_greater >> 7))
    };
    let behind = layer.group(slot.wrapping_add_signed(ray.behind), ray.group);
    let arriving = u32::from_le_bytes(behind.as_chunks::<QUAD>().0[ray.quad]);
    let quad = &mut layer.group_mut(slot, ray.group).as_chunks_mut::<QUAD>().0[ray.quad];
    let own = u32::from_le_bytes(*quad);
    *quad = (own + excess(arriving, own + RAY_FADING * LOW_BITS)).to_le_bytes();
}

/// The greatest value of each channel of a group, over `slots`.
#[inline(always)]
pub(crate) fn maxima(slots: &[Slot], layer: &Layer, group: usize) -> Group {
    let mut greatest = [0; GROUP];
    for &slot in slots {
        raise(&mut greatest, layer.group(slot, group));
    }
    greatest
}

#[inline(always)]
fn raise(values: &mut Group, floor: &Group) {
    for (value, &floor) in values.iter_mut().zip(floor) {
        *value = floor.max(*value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::Facing;
    use crate::rules::Position;
    use crate::testing::cell;

    /// The first channel of each of the first quads of `group`, after pooling a 9 at `source`.
    fn spread(first: Pooling, group: usize, source: &str) -> [String; 4] {
        let position: Position = "...../..B../..RR./...../..... R".parse().unwrap();
        let inputs = Inputs::new(&position, Facing::Upright);
        let mut layer = Layer::zeros(inputs.grid, 2 * GROUP);
        *layer.group_mut(inputs.grid.slot(cell(source)), group) = [9; GROUP];
        pool(&inputs, first, &mut layer);
        std::array::from_fn(|quad| {
            let digit = |slot| layer.group(slot, group)[quad * QUAD].to_string();
            let rows = inputs.grid.rows().map(|row| row.map(digit).collect::<String>());
            rows.collect::<Vec<_>>().join("/")
        })
    }

    #[test]
    fn a_chain_shares_its_greatest_value() {
        assert_eq!(spread(Pooling::Chains, 0, "c3")[0], "00000/00000/00990/00000/00000");
    }

    #[test]
    fn a_ray_fades_through_free_cells_and_stops_at_a_stone() {
        let [east, south, west, north] = spread(Pooling::Rays, 0, "c4");
        assert_eq!(east, "00000/00000/00000/00987/00000");
        assert_eq!(south, "00000/00000/00000/00900/00800");
        assert_eq!(west, "00000/00000/00000/78900/00000");
        assert_eq!(north, "00000/00000/00000/00900/00000");
    }

    #[test]
    fn the_second_group_pools_in_the_other_way() {
        assert_eq!(spread(Pooling::Rays, 1, "c3"), spread(Pooling::Chains, 0, "c3"));
        assert_eq!(spread(Pooling::Chains, 1, "c4"), spread(Pooling::Rays, 0, "c4"));
    }
}
