//! The way back through the network's pooling.

use multiversion::multiversion;

use crate::net::grid::Slot;
use crate::net::inputs::Inputs;
use crate::net::layer::{GROUP, Layer, QUAD};
use crate::net::pooling::{Pool, Ray, pools, rays};
use crate::net::shape::Pooling;

/// For each channel of a group, the first of `slots` with the greatest value.
#[inline(always)]
pub(super) fn greatest_slots(slots: &[Slot], layer: &Layer, group: usize) -> [Slot; GROUP] {
    // The value is in the high bits, so one maximum finds it and its slot.
    let mut best = [0u32; GROUP];
    for &slot in slots {
        for (best, &value) in best.iter_mut().zip(layer.group(slot, group)) {
            *best = (*best).max(u32::from(value) << u16::BITS | u32::from(!(slot as u16)));
        }
    }
    best.map(|best| Slot::from(!(best as u16)))
}

/// Hands the gradient of each pooled value to the activation that it came from.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn pool_backwards(
    inputs: &Inputs,
    first: Pooling,
    hidden: &Layer,
    pooled: &Layer,
    flow: &mut [f32],
) {
    let width = hidden.width();
    for Pool { slots, group, channels } in pools(inputs, first, width) {
        let sources = greatest_slots(slots, hidden, group);
        let mut totals = [0.0; GROUP];
        for &slot in slots {
            let shares = &mut flow[slot * width + group * GROUP..][channels.clone()];
            for (total, share) in totals.iter_mut().zip(shares) {
                *total += std::mem::take(share);
            }
        }
        for (channel, total) in channels.zip(totals) {
            flow[sources[channel] * width + group * GROUP + channel] = total;
        }
    }
    for [onward, back] in rays(inputs.grid, first, width) {
        for (&early, &late) in inputs.free.iter().zip(inputs.free.iter().rev()) {
            for (onward, back) in onward.into_iter().zip(back) {
                ray_backwards(onward, late, hidden, pooled, flow);
                ray_backwards(back, early, hidden, pooled, flow);
            }
        }
    }
}

#[inline(always)]
fn ray_backwards(ray: Ray, slot: Slot, hidden: &Layer, pooled: &Layer, flow: &mut [f32]) {
    let quad = |layer: &Layer| layer.group(slot, ray.group).as_chunks::<QUAD>().0[ray.quad];
    let (own, pooled) = (quad(hidden), quad(pooled));
    if own != pooled {
        let start = |slot: Slot| slot * hidden.width() + ray.group * GROUP + ray.quad * QUAD;
        let (here, behind) = (start(slot), start(slot.wrapping_add_signed(ray.behind)));
        for channel in 0..QUAD {
            let passed = flow[here + channel] * f32::from(own[channel] != pooled[channel]);
            flow[here + channel] -= passed;
            flow[behind + channel] += passed;
        }
    }
}
