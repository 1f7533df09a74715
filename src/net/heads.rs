//! From the last layer to a policy and a value, in integers.

use multiversion::multiversion;

use super::inputs::Inputs;
use super::layer::{GROUP, Layer, ONE};
use super::pooling::maxima;
use super::shape::POLICY_ROW;
use super::weights::Weights;
use crate::rules::{Cell, CellSet};

/// A weight of 1. The heads are small enough to afford 16 bits.
const HEAD_ONE: i32 = 1024;
/// Means are small, so they get bits below those of an activation.
const FINE: i32 = 16;

pub(super) struct Heads {
    policy: Vec<i16>,
    value_hidden: Vec<i16>,
    value: Vec<i16>,
}

impl Heads {
    pub(super) fn new(weights: &Weights) -> Self {
        let round = |weight: &f32| (weight * HEAD_ONE as f32).round() as i16;
        let rounded = |rows: &[f32]| rows.iter().map(round).collect();
        Self {
            policy: rounded(weights.row(POLICY_ROW)),
            value_hidden: rounded(weights.rows(weights.shape.value_hidden().rows())),
            value: rounded(weights.row(weights.shape.value_row())),
        }
    }

    #[inline(always)]
    fn win_logit(&self, inputs: &Inputs, trunk: &Layer) -> f32 {
        let (width, area) = (trunk.width(), inputs.cells.len() as i32);
        let mut pooled = vec![0; 2 * width];
        let (means, greatest) = pooled.split_at_mut(width);
        for (group, means) in means.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
            let mut totals = [0; GROUP];
            for &slot in &inputs.cells {
                for (total, &value) in totals.iter_mut().zip(trunk.group(slot, group)) {
                    *total += i32::from(value);
                }
            }
            *means = totals.map(|total| (total * FINE + area / 2) / area);
        }
        for (group, greatest) in greatest.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
            *greatest = maxima(&inputs.cells, trunk, group).map(|value| i32::from(value) * FINE);
        }
        let one = i32::from(ONE) * FINE;
        let mut hidden = vec![0i64; width];
        for (&value, weights) in pooled.iter().chain([&one]).zip(self.value_hidden.chunks(width)) {
            for (sum, &weight) in hidden.iter_mut().zip(weights) {
                *sum += i64::from(value * i32::from(weight));
            }
        }
        let products = hidden.into_iter().zip(&self.value);
        let sum: i64 = products.map(|(value, &weight)| value.max(0) * i64::from(weight)).sum();
        sum as f32 / (one * HEAD_ONE * HEAD_ONE) as f32
    }
}

/// The logit of a win, and of each of `moves`.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn logits(
    heads: &Heads,
    inputs: &Inputs,
    trunk: &Layer,
    moves: CellSet,
) -> (f32, Vec<(Cell, f32)>) {
    let mut logits = Vec::with_capacity(moves.len());
    for cell in moves {
        let mut sum = 0;
        let groups = trunk.cell(inputs.grid.slot(cell)).iter();
        for (values, weights) in groups.zip(heads.policy.as_chunks::<GROUP>().0) {
            for (&value, &weight) in values.iter().zip(weights) {
                sum += i32::from(value) * i32::from(weight);
            }
        }
        logits.push((cell, sum as f32 / (HEAD_ONE * i32::from(ONE)) as f32));
    }
    (heads.win_logit(inputs, trunk), logits)
}
