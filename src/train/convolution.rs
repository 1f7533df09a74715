//! The gradients of a convolution, where training spends its time.
//!
//! Like the engine's kernels, this skips the activations that are zero, which no matrix library does.
//! It multiplies in 16 bits, of which a vector holds twice as many as of floats.

use std::array::from_fn;
use std::ops::Range;

use multiversion::multiversion;

use super::lanes::{self, LANES, Lanes, PairSums, Products};
use crate::net::grid::{Slot, TAPS};
use crate::net::inputs::Inputs;
use crate::net::layer::{Aligned, GROUP, Group, Layer, ONE, zeros};
use crate::net::shape::{Affine, Shape};
use crate::net::weights::Weights;
use crate::rules::Size;

/// A power of two beyond the slots of any grid, so that a mask can stand in for checking an index.
const SLOTS: usize = 512;

/// As vectors over the cells, an input's activations are scaled to this length, and no output's
/// gradient is longer. So their product fits in 16 bits, with room for the rounding of each term.
const LENGTH: f32 = 32_500.0;

/// A convolution's weights, rounded to 16 bits.
pub(super) struct Filter {
    matrix: Aligned<i16>,
    /// What a 1 stands for.
    unit: f32,
    outputs: usize,
    /// Where the matrix and then the bias lie among all the weights.
    span: Range<usize>,
}

impl Filter {
    pub(super) fn new(weights: &Weights, rows: Affine) -> Self {
        let (exact, shape) = (weights.rows(rows.matrix.clone()), weights.shape);
        // An activation's gradient must fit in 32 bits, and an output's seven taps add up to less
        // than three times its length.
        let limit = i32::MAX as f32 / (3.0 * LENGTH * shape.width() as f32);
        let (unit, mut matrix) = (greatest(exact) / limit, zeros(exact.len()));
        round(exact, unit, &mut matrix);
        Self { matrix, unit, outputs: shape.width(), span: shape.span(rows.rows()) }
    }
}

/// The greatest magnitude, but enough to divide by.
#[inline(always)]
fn greatest(numbers: &[f32]) -> f32 {
    // Magnitudes are in the order of their bits, which the compiler can compare in vectors.
    let most = numbers.iter().fold(0, |most, number| number.abs().to_bits().max(most));
    f32::from_bits(most).max(1e-20)
}

#[inline(always)]
fn round(numbers: &[f32], unit: f32, rounded: &mut [i16]) {
    for (whole, number) in rounded.iter_mut().zip(numbers) {
        *whole = nearest(number * unit.recip());
    }
}

/// A cast would check the range, which is far slower.
#[inline(always)]
fn nearest(number: f32) -> i16 {
    /// Adding this leaves the nearest whole number in a float's low bits.
    const SHIFT: f32 = (3 << 22) as f32;
    (number + SHIFT).to_bits() as i16
}

/// An activation that is not zero.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Live {
    slot: u16,
    value: i16,
}

/// Working memory for [`convolve_backwards`].
pub(super) struct Scratch {
    /// The live activations of each input, scaled to [`LENGTH`].
    live: Vec<[Live; Size::MAX.area()]>,
    counts: Vec<usize>,
    /// For each input, what a value of 1 stands for.
    units: Vec<f32>,
    /// For each live activation, its gradient in partial sums.
    dots: Aligned<PairSums>,
    /// The gradient of the output, rounded.
    flow: Aligned<i16>,
    /// Some channels of that, close together so that they stay in the cache.
    tile: Aligned<Lanes>,
}

impl Scratch {
    pub(super) fn new() -> Self {
        let (flow, tile) = (zeros(SLOTS * Shape::LARGEST.width()), zeros(2 * SLOTS));
        Self { live: Vec::new(), counts: Vec::new(), units: Vec::new(), dots: zeros(0), flow, tile }
    }

    #[inline(always)]
    fn list_live(&mut self, cells: &[Slot], source: &Layer) {
        self.live.resize(self.live.len().max(source.width()), [Live::default(); _]);
        self.counts.clear();
        self.units.clear();
        for (group, lists) in
            self.live[..source.width()].as_chunks_mut::<GROUP>().0.iter_mut().enumerate()
        {
            let mut squares = [0u32; GROUP];
            for &slot in cells {
                let values = source.group(slot, group);
                for (square, &value) in squares.iter_mut().zip(values) {
                    *square += u32::from(value).pow(2);
                }
            }
            let factors = squares.map(|square| LENGTH / (square.max(1) as f32).sqrt());
            let mut counts = [0; GROUP];
            for &slot in cells {
                let values = source.group(slot, group);
                let scaled: [i16; GROUP] =
                    from_fn(|channel| nearest(f32::from(values[channel]) * factors[channel]));
                let mut live = live_bits(values);
                while live != 0 {
                    let channel = live.trailing_zeros() as usize;
                    live &= live - 1;
                    lists[channel][counts[channel]] =
                        Live { slot: slot as u16, value: scaled[channel] };
                    counts[channel] += 1;
                }
            }
            self.counts.extend(counts);
            self.units.extend(factors.map(|factor| 1.0 / (factor * f32::from(ONE))));
        }
    }
}

/// A bit for each activation that is not zero.
#[inline(always)]
fn live_bits(values: &Group) -> u32 {
    const EACH_BYTE: u64 = u64::MAX / 0xff;
    /// Multiplying by this moves the low bit of each byte into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    values.as_chunks().0.iter().rfold(0, |bits, &eight| {
        let is_live = (u64::from_le_bytes(eight) + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE;
        bits << 8 | (is_live.wrapping_mul(GATHER) >> 56) as u32
    })
}

/// Goes back through a convolution of `source`, given the gradient `flow` of its output, which must
/// be zero on the border. Adds to the `gradient` of all the weights, and to `source_flow` wherever
/// the source is not zero.
#[multiversion(targets("x86_64+avx2+fma+bmi1"))]
pub(super) fn convolve_backwards(
    filter: &Filter,
    gradient: &mut [f32],
    inputs: &Inputs,
    source: &Layer,
    flow: &[f32],
    source_flow: &mut [f32],
    scratch: &mut Scratch,
) {
    let (gradient, bias) = gradient[filter.span.clone()].split_at_mut(filter.matrix.len());
    let unit = longest_after_summing(flow, bias) / LENGTH;
    round(flow, unit, &mut scratch.flow);
    scratch.list_live(&inputs.cells, source);
    tiles_backwards(filter, gradient, inputs, unit, scratch);
    let (width, mut dots) = (source.width(), &scratch.dots[..]);
    for (channel, (live, &count)) in scratch.live.iter().zip(&scratch.counts).enumerate() {
        for (live, dot) in live.iter().zip(dots.split_off(..count).unwrap_or_default()) {
            source_flow[Slot::from(live.slot) * width + channel] +=
                unit * filter.unit * dot.iter().sum::<i32>() as f32;
        }
    }
}

/// Adds each channel of `flow` to its place in `sums`, and returns the length of the longest.
#[inline(always)]
fn longest_after_summing(flow: &[f32], sums: &mut [f32]) -> f32 {
    let mut squares = [0.0; Shape::LARGEST.width()];
    for cell in flow.chunks_exact(sums.len()) {
        for ((sum, square), number) in sums.iter_mut().zip(&mut squares).zip(cell) {
            *sum += number;
            *square += number * number;
        }
    }
    greatest(&squares).sqrt()
}

/// Adds to the `gradient` of the filter's matrix, and leaves that of each live activation in `scratch`.
#[inline(always)]
fn tiles_backwards(
    filter: &Filter,
    gradient: &mut [f32],
    inputs: &Inputs,
    flow_unit: f32,
    scratch: &mut Scratch,
) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = lanes::Avx2::detect() {
        return tiles_backwards_with(avx2, filter, gradient, inputs, flow_unit, scratch);
    }
    tiles_backwards_with(lanes::Portable, filter, gradient, inputs, flow_unit, scratch);
}

/// Takes the outputs one vector at a time, so that the slopes of all seven taps stay in registers.
#[inline(always)]
fn tiles_backwards_with(
    products: impl Products,
    filter: &Filter,
    gradient: &mut [f32],
    inputs: &Inputs,
    flow_unit: f32,
    scratch: &mut Scratch,
) {
    let (tiles, stride) = (filter.outputs / LANES, inputs.grid.stride());
    let (weights, _) = filter.matrix.as_chunks::<LANES>();
    let (gradient, _) = gradient.as_chunks_mut::<LANES>();
    let flow = scratch.flow.as_chunks().0.chunks_exact(tiles).take(inputs.grid.len());
    scratch.dots.clear();
    scratch.dots.resize(scratch.counts.iter().sum(), PairSums::default());
    for number in 0..tiles {
        for (place, cell) in scratch.tile.iter_mut().zip(flow.clone()) {
            *place = cell[number];
        }
        // Each begins at the first tap of its line for the slot `stride`.
        let lines = [0, stride - 1, 2 * stride - 1]
            .map(|start| scratch.tile[start..].first_chunk::<{ SLOTS + 2 }>());
        let [Some(above), Some(beside), Some(below)] = lines else { return };
        let mut dots = &mut scratch.dots[..];
        for (channel, &count) in scratch.counts.iter().enumerate().filter(|&(_, &count)| count > 0)
        {
            let row = |tap: usize| (channel * TAPS + tap) * tiles + number;
            let taps: [Lanes; TAPS] = from_fn(|tap| weights[row(tap)]);
            let mut slopes = [Lanes::default(); TAPS];
            let dots = dots.split_off_mut(..count).unwrap_or_default();
            for (&Live { slot, value }, sum) in scratch.live[channel].iter().zip(dots) {
                let at = Slot::from(slot).wrapping_sub(stride) % SLOTS;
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
                    slopes[tap] = products.add_fraction(slopes[tap], flows[tap], value);
                    dot = products.add_dots(dot, &taps[tap], flows[tap]);
                }
                *sum = dot;
            }
            let unit = flow_unit * scratch.units[channel] * lanes::WHOLE;
            for (tap, slopes) in slopes.into_iter().enumerate() {
                let totals = &mut gradient[row(tap)];
                *totals = from_fn(|lane| totals[lane] + unit * f32::from(slopes[lane]));
            }
        }
    }
}
