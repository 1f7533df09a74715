//! One convolution in integers: rounding its weights, and turning its sums into activations.

use std::array::from_fn;

use multiversion::multiversion;

use super::grid::{Grid, TAPS};
use super::kernel::{Filter, Kernel};
use super::layer::{GREATEST_ACTIVATION, GROUP, Layer, ONE};
use super::shape::{Affine, Shape};
use super::weights::Weights;

/// Far beyond what rectifying can tell apart.
const GREATEST_BIAS: i32 = 1 << 20;

// The residual stream adds up a convolution for each block, and the first.
const _: () = {
    let product = GREATEST_ACTIVATION as usize * i8::MIN.unsigned_abs() as usize;
    let convolution = product * TAPS * Shape::LARGEST.width() + GREATEST_BIAS as usize;
    assert!((Shape::LARGEST.blocks() + 2) * convolution < i32::MAX as usize);
};

/// The bits of a rounded weight that lie below 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Precision(u32);

impl Precision {
    /// Eight, unless a weight would then not fit its byte. The trainer keeps them small enough.
    pub(super) fn of(weights: &Weights) -> Self {
        let fits = |filter: Affine| {
            let too_large = weights.rows(filter.matrix).iter().filter(|weight| weight.abs() > 0.5);
            too_large.count() == 0
        };
        Self(if weights.shape.filters().all(fits) { 8 } else { 7 })
    }

    fn scale(self) -> f32 {
        (1 << self.0) as f32
    }
}

pub(super) struct Convolution {
    filter: Box<dyn Filter>,
    /// It is added only while rectifying, so it includes the biases of whatever the sums held before.
    bias: Vec<i32>,
    precision: Precision,
}

impl Convolution {
    pub(super) fn new(
        weights: &Weights,
        rows: &Affine,
        precision: Precision,
        kernel: Kernel,
    ) -> Self {
        let (outputs, scale) = (weights.shape.width(), precision.scale());
        let rounded = rounded(weights.rows(rows.matrix.clone()), outputs, scale);
        let bias = weights.row(rows.bias()).iter().map(|bias| {
            ((bias * f32::from(ONE) * scale).round() as i32).clamp(-GREATEST_BIAS, GREATEST_BIAS)
        });
        Self { filter: kernel.filter(&rounded, outputs), bias: bias.collect(), precision }
    }

    /// Makes this a convolution that adds to the sums that `earlier` left.
    pub(super) fn after(mut self, earlier: &Self) -> Self {
        for (bias, earlier) in self.bias.iter_mut().zip(&earlier.bias) {
            *bias += earlier;
        }
        self
    }

    /// Adds the convolution of `source` to `sums`, and rounds those to the activations of `target`.
    pub(super) fn apply(&self, grid: Grid, source: &Layer, sums: &mut [i32], target: &mut Layer) {
        self.filter.add_to(grid, source, sums);
        rectify(grid, sums, &self.bias, self.precision, target);
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn rectify(grid: Grid, sums: &[i32], bias: &[i32], precision: Precision, target: &mut Layer) {
    let (sums, _) = sums.as_chunks::<GROUP>();
    let (bias, _) = bias.as_chunks::<GROUP>();
    for (group, bias_of_group) in bias.iter().enumerate() {
        let rounding_bias = bias_of_group.map(|bias| bias + (1 << precision.0) / 2);
        for row in grid.rows() {
            for slot in row {
                let (sums, mut activations) = (&sums[slot * bias.len() + group], [0; GROUP]);
                for channel in 0..GROUP {
                    let rounded = (sums[channel] + rounding_bias[channel]) >> precision.0;
                    activations[channel] = rounded.clamp(0, GREATEST_ACTIVATION.into()) as u8;
                }
                *target.group_mut(slot, group) = activations;
            }
        }
    }
}

/// The matrix of a convolution times `scale`, in bytes.
#[multiversion(targets("x86_64+avx2"))]
fn rounded(matrix: &[f32], outputs: usize, scale: f32) -> Vec<i8> {
    let mut bytes = vec![0; matrix.len()];
    let channels = matrix.chunks_exact(TAPS * outputs).zip(bytes.chunks_exact_mut(TAPS * outputs));
    for (exact, bytes) in channels {
        for output in 0..outputs {
            let taps = rounded_together(from_fn(|tap| exact[tap * outputs + output] * scale));
            for (tap, weight) in taps.into_iter().enumerate() {
                bytes[tap * outputs + output] = weight;
            }
        }
    }
    bytes
}

/// Rounds the weights between two channels so that their total is rounded too. Neighbouring cells
/// are much alike, so an error in that total matters more than one in a single weight.
#[inline(always)]
fn rounded_together(exact: [f32; TAPS]) -> [i8; TAPS] {
    let mut whole = exact;
    for weight in &mut whole {
        *weight = weight.round();
    }
    let shortfall = exact.iter().sum::<f32>().round() - whole.iter().sum::<f32>();
    let step = shortfall.signum();
    for _ in 0..(shortfall.abs() as usize).min(TAPS) {
        let remainder = |tap: &usize| step * (exact[*tap] - whole[*tap]);
        let nearest = (0..TAPS).max_by(|a, b| remainder(a).total_cmp(&remainder(b)));
        whole[nearest.unwrap_or(0)] += step;
    }
    whole.map(|weight| weight as i8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_keeps_the_total_by_moving_the_closest_calls() {
        let exact = [0.4, 0.3, 2.45, 0.2, -1.0, 0.35, 0.1];
        assert_eq!(rounded_together(exact), [1, 0, 3, 0, -1, 0, 0]);
        assert_eq!(rounded_together(exact.map(|x| -x)), [-1, 0, -3, 0, 1, 0, 0]);
    }
}
