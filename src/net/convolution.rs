//! One convolution in integers: rounding its weights, and applying them.

use std::array::from_fn;

use multiversion::multiversion;

use super::grid::{Grid, TAPS};
use super::kernel::{Filter, Kernel};
use super::layer::{GREATEST_ACTIVATION, Layer, ONE};
use super::rectifier::{Output, Rectifier};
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
    rectifier: Rectifier,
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
        let bias = Vec::from_iter(bias).as_chunks().0.to_vec();
        let rectifier = Rectifier { bias, shift: precision.0, is_residual: true };
        Self { filter: kernel.filter(&rounded, outputs), rectifier }
    }

    /// Makes this the first of a block, whose sums nothing adds to.
    pub(super) fn hidden(mut self) -> Self {
        self.rectifier.is_residual = false;
        self
    }

    /// Makes this a convolution that adds to the sums that `earlier` left.
    pub(super) fn after(mut self, earlier: &Self) -> Self {
        let biases = self.rectifier.bias.as_flattened_mut().iter_mut();
        for (bias, earlier) in biases.zip(earlier.rectifier.bias.as_flattened()) {
            *bias += earlier;
        }
        self
    }

    /// Adds the convolution of `source` to `sums`, and rounds those to `activations`.
    pub(super) fn apply(
        &self,
        grid: Grid,
        source: &Layer,
        sums: &mut [i32],
        activations: &mut Layer,
    ) {
        self.filter.apply(grid, source, Output { sums, rectifier: &self.rectifier, activations });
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
