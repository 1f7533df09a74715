//! Turns gradients into better weights: Muon for the matrices, and Adam for the rest.

use std::array::from_fn;
use std::ops::Range;

use super::arithmetic::{ZERO, add_scaled};
use crate::net::CHANNELS;
use crate::net::weights::{BIAS, FILTER_ROWS, HEAD_ROWS, Row, VALUE_HIDDEN, Weights};
use crate::rng::Rng;

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.99;
const ADAM_SHARE: f32 = 0.3;
const WEIGHT_DECAY: f32 = 0.04;
/// The greatest weight that a convolution's bytes hold.
const WEIGHT_LIMIT: f32 = 127.0 / 128.0;
/// The steps over which the rate rises, while the moments are still unknown.
const WARM_UP: f32 = 50.0;

pub(super) struct Optimizer {
    means: Vec<Row>,
    variances: Vec<Row>,
    steps: f32,
}

impl Optimizer {
    pub(super) fn new(weights: &Weights) -> Self {
        Self {
            means: vec![ZERO; weights.rows.len()],
            variances: vec![ZERO; weights.rows.len()],
            steps: 0.0,
        }
    }

    pub(super) fn step(&mut self, weights: &mut Weights, gradient: &[Row], rate: f32) {
        self.steps += 1.0;
        let rate = rate * (self.steps / WARM_UP).min(1.0);
        let mut next = 0;
        for matrix in matrices(weights) {
            self.adam(next..matrix.start, weights, gradient, rate * ADAM_SHARE);
            next = matrix.end;
            self.muon(matrix, weights, gradient, rate);
        }
        self.adam(next..gradient.len(), weights, gradient, rate * ADAM_SHARE);
    }

    fn adam(&mut self, rows: Range<usize>, weights: &mut Weights, gradient: &[Row], rate: f32) {
        for row in rows {
            for (channel, &slope) in gradient[row].iter().enumerate() {
                let mean = &mut self.means[row][channel];
                let variance = &mut self.variances[row][channel];
                *mean += (1.0 - MOMENTUM) * (slope - *mean);
                *variance += (1.0 - VARIANCE_MEMORY) * (slope * slope - *variance);
                weights.rows[row][channel] -= rate * *mean / (variance.sqrt() + 1e-6);
            }
        }
    }

    fn muon(&mut self, rows: Range<usize>, weights: &mut Weights, gradient: &[Row], rate: f32) {
        let blend =
            |mean: &Row, slope: &Row| from_fn(|i| slope[i] + MOMENTUM * (mean[i] - slope[i]));
        let ahead = rows.clone().map(|row| {
            self.means[row] = blend(&self.means[row], &gradient[row]);
            blend(&self.means[row], &gradient[row])
        });
        let update = orthogonalised(ahead.collect());
        for (row, update) in weights.rows[rows].iter_mut().zip(update) {
            *row = from_fn(|i| row[i] - rate * (update[i] + WEIGHT_DECAY * row[i]));
            *row = row.map(|weight| weight.clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT));
        }
    }
}

/// The rows of each weight matrix, without its bias.
fn matrices(weights: &Weights) -> impl Iterator<Item = Range<usize>> + use<> {
    let filters = (HEAD_ROWS..weights.rows.len()).step_by(FILTER_ROWS);
    std::iter::once(VALUE_HIDDEN.start..VALUE_HIDDEN.end - 1)
        .chain(filters.map(|row| row..row + BIAS))
}

/// Brings every singular value near 1, by Muon's Newton-Schulz iteration.
fn orthogonalised(mut matrix: Vec<Row>) -> Vec<Row> {
    const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];
    let times = |row: &Row, square: &[Row; CHANNELS]| {
        let mut product = ZERO;
        for (&factor, row) in row.iter().zip(square) {
            add_scaled(&mut product, factor, row);
        }
        product
    };
    let norm = matrix.as_flattened().iter().map(|x| x * x).sum::<f32>().sqrt();
    for value in matrix.as_flattened_mut() {
        *value /= norm + 1e-9;
    }
    for _ in 0..5 {
        let gram: [Row; CHANNELS] = from_fn(|channel| {
            let mut sums = ZERO;
            matrix.iter().for_each(|row| add_scaled(&mut sums, row[channel], row));
            sums
        });
        let polynomial = from_fn(|channel| {
            let mut row = ZERO;
            row[channel] = COEFFICIENTS[0];
            add_scaled(&mut row, COEFFICIENTS[1], &gram[channel]);
            add_scaled(&mut row, COEFFICIENTS[2], &times(&gram[channel], &gram));
            row
        });
        matrix.iter_mut().for_each(|row| *row = times(row, &polynomial));
    }
    matrix
}

/// A network of no blocks that knows nothing.
pub(super) fn untrained(rng: &mut Rng) -> Weights {
    let mut rows = noise(HEAD_ROWS + BIAS, rng);
    rows.push(ZERO);
    Weights { rows, games: 0 }
}

/// Adds blocks until there are `blocks`. A new block changes nothing until it has been trained.
pub(super) fn grow(weights: &mut Weights, blocks: usize, rng: &mut Rng) {
    for _ in weights.blocks()..blocks {
        weights.rows.extend(noise(BIAS, rng));
        weights.rows.extend([ZERO; 1 + FILTER_ROWS]);
    }
}

fn noise(rows: usize, rng: &mut Rng) -> Vec<Row> {
    let row = |_| from_fn(|_| (rng.fraction() as f32 - 0.5) * 0.25);
    (0..rows).map(row).collect()
}
