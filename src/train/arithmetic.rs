//! The convolution and its gradients in floating point, where training spends its time.
//!
//! Like the engine's, these skip the activations that are zero, which no matrix library does;
//! docs/training.md has the comparison.

use std::array::from_fn;

use multiversion::multiversion;

use super::layer::Layer;
use crate::net::CHANNELS;
use crate::net::grid::{Slot, TAPS};
use crate::net::inputs::Inputs;
use crate::net::weights::{BIAS, Filter, Row};

pub(super) const ZERO: Row = [0.0; CHANNELS];

/// Partial sums, kept apart so that the compiler may add them as a vector.
type Lanes = [f32; 8];

/// `sums += factor * row`
#[inline(always)]
pub(super) fn add_scaled(sums: &mut Row, factor: f32, row: &Row) {
    for channel in 0..CHANNELS {
        sums[channel] += factor * row[channel];
    }
}

#[inline(always)]
pub(super) fn dot(left: &Row, right: &Row) -> f32 {
    let mut lanes: Lanes = [0.0; 8];
    for channel in 0..CHANNELS {
        lanes[channel % 8] += left[channel] * right[channel];
    }
    lanes.iter().sum()
}

/// Adds the convolution of `source` to `target`, whose border is left with rubbish.
#[multiversion(targets("x86_64+avx2+fma"))]
pub(super) fn convolve(filter: &Filter, inputs: &Inputs, source: &[Row], target: &mut [Row]) {
    let mut live = Vec::with_capacity(inputs.cells.len());
    for &slot in &inputs.cells {
        add_scaled(&mut target[slot], 1.0, &filter[BIAS]);
        live.push((slot, live_channels(&source[slot])));
    }
    let offsets = inputs.grid.tap_offsets();
    // The taps in each line of the board are neighbours in memory, and few enough for registers.
    convolve_line::<2>(filter, 0, offsets[0], &live, source, target);
    convolve_line::<3>(filter, 2, offsets[2], &live, source, target);
    convolve_line::<2>(filter, 5, offsets[5], &live, source, target);
}

#[inline(always)]
fn convolve_line<const N: usize>(
    filter: &Filter,
    tap: usize,
    offset: isize,
    live: &[(Slot, u32)],
    source: &[Row],
    target: &mut [Row],
) {
    for &(slot, mut channels) in live {
        let mut sums = [ZERO; N];
        while channels != 0 {
            let channel = channels.trailing_zeros() as usize;
            channels &= channels - 1;
            fuse(&mut sums, source[slot][channel], &filter[channel * TAPS + tap..]);
        }
        add_rows(&mut target[slot.wrapping_add_signed(offset)..], &sums);
    }
}

/// Goes back through a convolution of `source`, given the gradient `flow` of its output, which must
/// be zero on the border. Adds to the filter's `gradient`, and returns that of the source wherever
/// it is not zero.
#[multiversion(targets("x86_64+avx2+fma"))]
pub(super) fn convolve_backwards(
    filter: &Filter,
    inputs: &Inputs,
    source: &[Row],
    flow: &[Row],
    gradient: &mut Filter,
) -> Layer {
    let mut source_flow = Layer::zeros(source.len());
    for &slot in &inputs.cells {
        add_scaled(&mut gradient[BIAS], 1.0, &flow[slot]);
    }
    let offsets = inputs.grid.tap_offsets();
    let mut live = vec![(0, 0.0); inputs.cells.len()];
    let mut dots: Vec<Lanes> = vec![[0.0; 8]; inputs.cells.len()];
    for channel in 0..CHANNELS {
        let mut count = 0;
        for &slot in &inputs.cells {
            // Writing every time avoids a branch that cannot be predicted.
            live[count] = (slot, source[slot][channel]);
            count += usize::from(source[slot][channel] > 0.0);
        }
        let (live, dots) = (&live[..count], &mut dots[..count]);
        dots.fill([0.0; 8]);
        let (rows, slopes) = (&filter[channel * TAPS..], &mut gradient[channel * TAPS..]);
        line_backwards::<2>(rows, offsets[0], live, flow, slopes, dots);
        line_backwards::<3>(&rows[2..], offsets[2], live, flow, &mut slopes[2..], dots);
        line_backwards::<2>(&rows[5..], offsets[5], live, flow, &mut slopes[5..], dots);
        for (&(slot, _), lanes) in live.iter().zip(dots) {
            let [a, b, c, d] = from_fn(|i| lanes[i] + lanes[i + 4]);
            source_flow[slot][channel] = (a + c) + (b + d);
        }
    }
    source_flow
}

#[inline(always)]
fn line_backwards<const N: usize>(
    rows: &[Row],
    offset: isize,
    live: &[(Slot, f32)],
    flow: &[Row],
    slopes: &mut [Row],
    dots: &mut [Lanes],
) {
    let mut sums = [ZERO; N];
    for &(slot, value) in live {
        fuse(&mut sums, value, &flow[slot.wrapping_add_signed(offset)..]);
    }
    add_rows(slopes, &sums);

    let rows: [Row; N] = from_fn(|i| rows[i]);
    let (weights, _) = rows.as_flattened().as_chunks::<8>();
    for (&(slot, _), lanes) in live.iter().zip(dots) {
        let flow = &flow[slot.wrapping_add_signed(offset)..][..N];
        let mut sums = *lanes;
        for (weights, flow) in weights.iter().zip(flow.as_flattened().as_chunks::<8>().0) {
            for lane in 0..8 {
                sums[lane] = weights[lane].mul_add(flow[lane], sums[lane]);
            }
        }
        *lanes = sums;
    }
}

/// `sums += factor * rows`, for the first `N` rows.
#[inline(always)]
fn fuse<const N: usize>(sums: &mut [Row; N], factor: f32, rows: &[Row]) {
    for (sums, row) in sums.iter_mut().zip(&rows[..N]) {
        for channel in 0..CHANNELS {
            sums[channel] = factor.mul_add(row[channel], sums[channel]);
        }
    }
}

#[inline(always)]
fn add_rows<const N: usize>(totals: &mut [Row], rows: &[Row; N]) {
    for (total, row) in totals[..N].iter_mut().zip(rows) {
        add_scaled(total, 1.0, row);
    }
}

/// A bit for each channel that is above zero.
#[inline(always)]
fn live_channels(row: &Row) -> u32 {
    (0..CHANNELS).fold(0, |bits, i| bits | u32::from(row[i] > 0.0) << i)
}
