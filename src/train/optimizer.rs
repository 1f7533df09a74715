//! Turns gradients into better weights: Muon for the matrices, and Adam for the rest.

use ndarray::{Array2, ArrayView1};
use rayon::prelude::*;

use crate::net::shape::Shape;
use crate::net::weights::Weights;

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.99;
const ADAM_SHARE: f32 = 0.3;
const WEIGHT_DECAY: f32 = 0.04;
/// The greatest weight that a convolution's bytes hold at their finer precision.
const WEIGHT_LIMIT: f32 = 127.0 / 256.0;
/// The steps over which the rate rises, while the moments are still unknown.
const WARM_UP: f32 = 50.0;

pub(super) struct Optimizer {
    /// They cover the weights in order.
    parts: Vec<Part>,
    steps: f32,
}

/// A run of weights that one rule moves, with the moments of its gradient.
struct Part {
    rule: Rule,
    means: Vec<f32>,
}

enum Rule {
    Adam { variances: Vec<f32>, is_bias: bool },
    Muon { limit: f32 },
}

impl Optimizer {
    pub(super) fn new(shape: Shape) -> Self {
        let zeros = |rows: usize| vec![0.0; rows * shape.width()];
        let adam = |rows, is_bias| Part {
            rule: Rule::Adam { variances: zeros(rows), is_bias },
            means: zeros(rows),
        };
        let muon = |rows, limit| Part { rule: Rule::Muon { limit }, means: zeros(rows) };
        let value = shape.value_hidden().matrix;
        let heads =
            [adam(value.start, false), muon(value.len(), 2.0), adam(1, true), adam(1, false)];
        let filters = shape.filters();
        let filters =
            filters.flat_map(|filter| [muon(filter.matrix.len(), WEIGHT_LIMIT), adam(1, true)]);
        Self { parts: heads.into_iter().chain(filters).collect(), steps: 0.0 }
    }

    pub(super) fn step(&mut self, weights: &mut Weights, mut gradient: &[f32], rate: f32) {
        self.steps += 1.0;
        let rate = rate * (self.steps / WARM_UP).min(1.0);
        let (width, mut numbers) = (weights.shape.width(), &mut weights.numbers[..]);
        let jobs = self.parts.iter_mut().map_while(|part| {
            let span = ..part.means.len();
            Some((part, numbers.split_off_mut(span)?, gradient.split_off(span)?))
        });
        jobs.collect::<Vec<_>>().into_par_iter().for_each(|(part, weights, gradient)| {
            match &mut part.rule {
                Rule::Adam { variances, is_bias } => {
                    adam(weights, gradient, &mut part.means, variances, rate * ADAM_SHARE);
                    if *is_bias {
                        revive(weights, gradient, rate);
                    }
                }
                Rule::Muon { limit } => {
                    muon(weights, gradient, &mut part.means, width, rate);
                    weights.iter_mut().for_each(|weight| *weight = weight.clamp(-*limit, *limit));
                }
            }
        });
    }
}

fn adam(
    weights: &mut [f32],
    gradient: &[f32],
    means: &mut [f32],
    variances: &mut [f32],
    rate: f32,
) {
    for (index, &slope) in gradient.iter().enumerate() {
        let (mean, variance) = (&mut means[index], &mut variances[index]);
        *mean += (1.0 - MOMENTUM) * (slope - *mean);
        *variance += (1.0 - VARIANCE_MEMORY) * (slope * slope - *variance);
        weights[index] -= rate * *mean / (variance.sqrt() + 1e-6);
    }
}

/// A channel that was never active gets no gradient, and would stay so for ever.
fn revive(biases: &mut [f32], gradient: &[f32], rate: f32) {
    for (bias, &slope) in biases.iter_mut().zip(gradient) {
        if slope == 0.0 && *bias < 0.0 {
            *bias += rate;
        }
    }
}

fn muon(weights: &mut [f32], gradient: &[f32], means: &mut [f32], width: usize, rate: f32) {
    let blend = |mean: f32, slope: f32| slope + MOMENTUM * (mean - slope);
    for (mean, &slope) in means.iter_mut().zip(gradient) {
        // The small number keeps an idle channel's mean from becoming subnormal, which is slow.
        *mean = blend(*mean, slope + 1e-15);
    }
    let ahead = Array2::from_shape_fn((weights.len() / width, width), |(row, column)| {
        blend(means[row * width + column], gradient[row * width + column])
    });
    for (weight, update) in weights.iter_mut().zip(&orthogonalised(ahead)) {
        *weight -= rate * (update + WEIGHT_DECAY * *weight);
    }
}

/// Brings every singular value near 1, by Muon's Newton-Schulz iteration.
fn orthogonalised(mut matrix: Array2<f32>) -> Array2<f32> {
    const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];
    let numbers = ArrayView1::from(matrix.as_slice().unwrap_or_default());
    matrix /= numbers.dot(&numbers).sqrt() + 1e-9;
    // Each round multiplies by a polynomial in the Gram matrix, so only small matrices need be kept.
    let mut gram = matrix.t().dot(&matrix);
    let identity = Array2::<f32>::eye(matrix.ncols());
    let mut product = identity.clone();
    for _ in 0..5 {
        let [constant, linear, square] = COEFFICIENTS;
        let factor = constant * &identity + linear * &gram + square * gram.dot(&gram);
        gram = factor.dot(&gram).dot(&factor);
        product = product.dot(&factor);
    }
    matrix.dot(&product)
}

/// A rate that moves in equal steps from the first round to the last, and then stays.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    pub(crate) first_rate: f32,
    pub(crate) final_rate: f32,
    pub(crate) rounds: usize,
}

impl Schedule {
    /// For the round that follows `rounds_done` others.
    pub(super) fn rate_after(self, rounds_done: usize) -> f32 {
        let steps = self.rounds.saturating_sub(1).max(1);
        let progress = rounds_done.min(steps) as f32 / steps as f32;
        self.first_rate + progress * (self.final_rate - self.first_rate)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::{Rng, Seed};

    #[test]
    fn columns_of_very_different_lengths_come_out_nearly_orthonormal() {
        let mut rng = Rng::new(Seed(1));
        let entry = |(_, column): (_, usize)| (rng.fraction() as f32 - 0.5) * (1 + column) as f32;
        let matrix = orthogonalised(Array2::from_shape_fn((224, 32), entry));
        for ((row, column), &product) in matrix.t().dot(&matrix).indexed_iter() {
            assert!((product - f32::from(row == column)).abs() < 0.56, "{row} {column} {product}");
        }
    }

    #[test]
    fn the_last_round_learns_at_the_final_rate() {
        let schedule = Schedule { first_rate: 1.0, final_rate: 0.25, rounds: 4 };
        let rates = [0, 1, 2, 3, 4].map(|done| schedule.rate_after(done));
        assert_eq!(rates, [1.0, 0.75, 0.5, 0.25, 0.25]);
    }

    #[test]
    fn a_single_round_learns_at_the_first_rate() {
        assert_eq!(Schedule { first_rate: 1.0, final_rate: 0.25, rounds: 1 }.rate_after(0), 1.0);
    }
}
