//! The gradients of a convolution, in floating point, where training spends its time.
//!
//! Like the engine's kernels, this skips the activations that are zero, which no matrix library does.

use multiversion::multiversion;
use multiversion::target::target_cfg_f;

use crate::net::grid::{Slot, TAPS};
use crate::net::inputs::Inputs;
use crate::net::layer::{Aligned, Layer, ONE, zeros};
use crate::rules::Size;

/// A power of two beyond the slots of any grid, so that a mask can stand in for checking an index.
const SLOTS: usize = 512;
/// The most floats in any processor's vector.
const MOST_LANES: usize = 16;

/// `sums += factor * values`
#[inline(always)]
pub(super) fn add_scaled(sums: &mut [f32], factor: f32, values: &[f32]) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += factor * value;
    }
}

/// The lengths must be a multiple of [`MOST_LANES`].
#[inline(always)]
pub(super) fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut lanes = [0.0; MOST_LANES];
    let pairs = left.as_chunks::<MOST_LANES>().0.iter().zip(right.as_chunks::<MOST_LANES>().0);
    for (left, right) in pairs {
        for lane in 0..MOST_LANES {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    total(lanes)
}

/// Adds by halves, which the compiler can do in vectors.
#[inline(always)]
fn total<const LANES: usize>(mut lanes: [f32; LANES]) -> f32 {
    let mut half = LANES / 2;
    while half > 0 {
        for lane in 0..half {
            lanes[lane] += lanes[lane + half];
        }
        half /= 2;
    }
    lanes[0]
}

/// An activation that is not zero.
#[derive(Clone, Copy, Default)]
struct Live {
    slot: u16,
    value: u8,
}

/// Working memory for [`convolve_backwards`].
pub(super) struct Scratch {
    /// The live activations of each channel of the source.
    live: Vec<[Live; Size::MAX.area()]>,
    counts: Vec<usize>,
    /// For each live activation, its gradient in partial sums.
    dots: Aligned<f32>,
    /// Some channels of the gradient of the output, close together so that they stay in the cache.
    tile: Aligned<f32>,
    /// What each activation stands for.
    values: [f32; 256],
}

impl Scratch {
    pub(super) fn new() -> Self {
        Self {
            live: Vec::new(),
            counts: Vec::new(),
            dots: zeros(0),
            tile: zeros(2 * SLOTS * MOST_LANES),
            values: std::array::from_fn(|value| value as f32 / f32::from(ONE)),
        }
    }

    #[inline(always)]
    fn list_live(&mut self, cells: &[Slot], source: &Layer) {
        self.live.resize(self.live.len().max(source.width()), [Live::default(); _]);
        self.counts.clear();
        self.counts.resize(source.width(), 0);
        for &slot in cells {
            let parts = source.cell(slot).as_flattened().chunks(u64::BITS as usize);
            for (first, values) in (0..).step_by(u64::BITS as usize).zip(parts) {
                let mut live = live_bits(values);
                while live != 0 {
                    let index = live.trailing_zeros() as usize;
                    live &= live - 1;
                    let count = &mut self.counts[first + index];
                    self.live[first + index][*count] =
                        Live { slot: slot as u16, value: values[index] };
                    *count += 1;
                }
            }
        }
    }
}

/// A bit for each of up to 64 activations that is not zero.
#[inline(always)]
fn live_bits(values: &[u8]) -> u64 {
    const EACH_BYTE: u64 = u64::MAX / 0xff;
    /// Multiplying by this moves the low bit of each byte into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    values.as_chunks().0.iter().rfold(0, |bits, &eight| {
        let is_live = (u64::from_le_bytes(eight) + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE;
        bits << 8 | is_live.wrapping_mul(GATHER) >> 56
    })
}

/// A convolution's weights and their gradient: the matrix, then the bias.
pub(super) struct Filter<'a> {
    pub(super) weights: &'a [f32],
    pub(super) gradient: &'a mut [f32],
    pub(super) outputs: usize,
}

/// Goes back through a convolution of `source`, given the gradient `flow` of its output, which must
/// be zero on the border. Adds to the filter's gradient, and to `source_flow` wherever the source is
/// not zero.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+fma", "x86_64+avx2+fma"))]
pub(super) fn convolve_backwards(
    filter: &mut Filter<'_>,
    inputs: &Inputs,
    source: &Layer,
    flow: &[f32],
    source_flow: &mut [f32],
    scratch: &mut Scratch,
) {
    let bias = &mut filter.gradient[source.width() * TAPS * filter.outputs..];
    for &slot in &inputs.cells {
        add_scaled(bias, 1.0, &flow[slot * filter.outputs..][..filter.outputs]);
    }
    scratch.list_live(&inputs.cells, source);
    // The weights and gradients of all seven taps must stay in registers, so a tile is one vector.
    match target_cfg_f!(target_feature = "avx512f") {
        true => tiles_backwards::<16>(filter, inputs, flow, source_flow, scratch),
        false => tiles_backwards::<8>(filter, inputs, flow, source_flow, scratch),
    }
}

/// Takes the outputs `LANES` at a time.
#[inline(always)]
fn tiles_backwards<const LANES: usize>(
    filter: &mut Filter<'_>,
    inputs: &Inputs,
    flow: &[f32],
    source_flow: &mut [f32],
    scratch: &mut Scratch,
) {
    let (width, tiles, stride) =
        (scratch.counts.len(), filter.outputs / LANES, inputs.grid.stride());
    let (weights, _) = filter.weights.as_chunks::<LANES>();
    let (gradient, _) = filter.gradient.as_chunks_mut::<LANES>();
    let (tile, _) = scratch.tile.as_chunks_mut::<LANES>();
    scratch.dots.clear();
    scratch.dots.resize(scratch.counts.iter().sum::<usize>() * LANES, 0.0);
    let (dots, _) = scratch.dots.as_chunks_mut::<LANES>();
    let channels = || {
        scratch.live.iter().zip(&scratch.counts).map(|(live, &count)| &live[..count]).enumerate()
    };
    for number in 0..tiles {
        for (place, cell) in tile.iter_mut().zip(flow.as_chunks().0.chunks_exact(tiles)) {
            *place = cell[number];
        }
        // Each begins at the first tap of its line for the slot `stride`.
        let lines = [0, stride - 1, 2 * stride - 1]
            .map(|start| tile[start..].first_chunk::<{ SLOTS + 2 }>());
        let [Some(above), Some(beside), Some(below)] = lines else { return };
        let mut dots = &mut dots[..];
        for (channel, live) in channels().filter(|(_, live)| !live.is_empty()) {
            let row = |tap: usize| (channel * TAPS + tap) * tiles + number;
            let [mut taps, mut slopes] = [[[0.0; LANES]; TAPS]; 2];
            for tap in 0..TAPS {
                (taps[tap], slopes[tap]) = (weights[row(tap)], gradient[row(tap)]);
            }
            for (live, sum) in live.iter().zip(dots.split_off_mut(..live.len()).unwrap_or_default())
            {
                let (slot, value) =
                    (Slot::from(live.slot), scratch.values[usize::from(live.value)]);
                let at = slot.wrapping_sub(stride) % SLOTS;
                let flows = [
                    &above[at],
                    &above[at + 1],
                    &beside[at],
                    &beside[at + 1],
                    &beside[at + 2],
                    &below[at],
                    &below[at + 1],
                ];
                let mut dot = *sum;
                for tap in 0..TAPS {
                    for lane in 0..LANES {
                        slopes[tap][lane] = value.mul_add(flows[tap][lane], slopes[tap][lane]);
                        dot[lane] = taps[tap][lane].mul_add(flows[tap][lane], dot[lane]);
                    }
                }
                *sum = dot;
            }
            for tap in 0..TAPS {
                gradient[row(tap)] = slopes[tap];
            }
        }
    }
    let mut dots = dots.iter();
    for (channel, live) in channels() {
        for (live, &dot) in live.iter().zip(&mut dots) {
            source_flow[Slot::from(live.slot) * width + channel] += total(dot);
        }
    }
}
