//! What the network is asked, how wrong it is, and the gradient of that.

use std::array::from_fn;
use std::iter::Sum;
use std::ops::Range;

use multiversion::multiversion;

use super::arithmetic::{add_scaled, dot};
use super::pooling::greatest_slots;
use super::sample::{Ending, Sample};
use crate::net::evaluation::softmax;
use crate::net::grid::Slot;
use crate::net::inputs::Inputs;
use crate::net::layer::{Aligned, GROUP, Layer, ONE, zeros};
use crate::net::shape::{POLICY_ROW, SIDE_TARGET_ROWS};
use crate::net::weights::Weights;
use crate::rules::{Cell, CellSet, Size};

/// Cross-entropies, in nats.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Loss {
    pub(crate) policy: f32,
    pub(crate) value: f32,
    /// The weighted sum of these two and the side targets, which training lowers.
    pub(crate) total: f32,
    /// The share of the quads of activations that are not zero.
    pub(crate) density: f32,
}

impl Loss {
    pub(super) fn divided_by(self, count: usize) -> Self {
        let count = count.max(1) as f32;
        Self {
            policy: self.policy / count,
            value: self.value / count,
            total: self.total / count,
            density: self.density / count,
        }
    }
}

impl Sum for Loss {
    fn sum<I: Iterator<Item = Self>>(losses: I) -> Self {
        losses.fold(Self::default(), |sum, loss| Self {
            policy: sum.policy + loss.policy,
            value: sum.value + loss.value,
            total: sum.total + loss.total,
            density: sum.density + loss.density,
        })
    }
}

/// Weights of the losses, against 1 for the policy.
const REPLY_WEIGHT: f32 = 0.25;
const MAP_WEIGHT: f32 = 1.5;
/// Few cells lie on the winning chain, and the rows for cells have no bias to say so.
const CHAIN_BIAS: f32 = -1.5;

/// Adds the heads' losses to `loss` and their gradient to `gradient`. Returns the gradient of the
/// sums behind `trunk`.
#[multiversion(targets("x86_64+avx2+fma"))]
pub(super) fn learn(
    weights: &Weights,
    inputs: &Inputs,
    trunk: &Layer,
    sample: &Sample,
    gradient: &mut [f32],
    loss: &mut Loss,
) -> Aligned<f32> {
    let values: Vec<f32> = trunk.values().iter().map(|&x| f32::from(x) / f32::from(ONE)).collect();
    let mut heads = Heads { weights, inputs, trunk: &values, gradient, flow: zeros(values.len()) };
    let [reply, owner, own_chain, other_chain] = from_fn(|i| SIDE_TARGET_ROWS.start + i);
    let (mover, free) = (sample.position.to_move(), sample.position.free());
    let policy = heads.choice(POLICY_ROW, 1.0, free, &sample.policy);
    let value = heads.value(trunk, sample.value_weight, (sample.value + 1.0) / 2.0);

    let mut total = policy + sample.value_weight * value;
    total += REPLY_WEIGHT * heads.choice(reply, REPLY_WEIGHT, free, &sample.reply);
    if let Some(Ending { position: end, winner, connection }) = sample.ending {
        let ownership = |cell| end.stone_at(cell).map_or(0.5, |c| f32::from(c == mover));
        total += MAP_WEIGHT * heads.map(owner, 0.0, free, ownership);
        for (row, color) in [(own_chain, mover), (other_chain, !mover)] {
            let on_chain = |cell| f32::from(color == winner && connection.contains(cell));
            total += MAP_WEIGHT * heads.map(row, CHAIN_BIAS, end.size().cells(), on_chain);
        }
    }
    *loss = [*loss, Loss { policy, value, total, density: 0.0 }].into_iter().sum();
    let mut flow = heads.flow;
    for (flow, &value) in flow.iter_mut().zip(&values) {
        *flow = if value > 0.0 { *flow } else { 0.0 };
    }
    flow
}

struct Heads<'a> {
    weights: &'a Weights,
    inputs: &'a Inputs,
    trunk: &'a [f32],
    gradient: &'a mut [f32],
    flow: Aligned<f32>,
}

impl Heads<'_> {
    /// Where a slot lies in a layer, or a row among the weights.
    #[inline(always)]
    fn span(&self, index: usize) -> Range<usize> {
        self.weights.shape.span(index..index + 1)
    }

    #[inline(always)]
    fn logit(&self, row: usize, cell: Cell) -> f32 {
        dot(self.weights.row(row), &self.trunk[self.span(self.inputs.grid.slot(cell))])
    }

    /// Takes `error` as the gradient of that logit.
    #[inline(always)]
    fn logit_backwards(&mut self, row: usize, cell: Cell, error: f32) {
        let (slot, weights) = (self.span(self.inputs.grid.slot(cell)), self.span(row));
        add_scaled(&mut self.gradient[weights], error, &self.trunk[slot.clone()]);
        add_scaled(&mut self.flow[slot], error, self.weights.row(row));
    }

    /// A choice of one of `cells`, unless there is no `target`.
    #[inline(always)]
    fn choice(&mut self, row: usize, weight: f32, cells: CellSet, target: &[(Cell, f32)]) -> f32 {
        if target.is_empty() {
            return 0.0;
        }
        let mut chances: Vec<_> = cells.iter().map(|c| (c, self.logit(row, c))).collect();
        softmax(&mut chances);
        let mut shares = [None; Size::MAX.area()];
        let place = |cell: Cell| cell.row() * Size::MAX.side() + cell.column();
        target.iter().for_each(|&(cell, share)| shares[place(cell)] = Some(share));
        // What the target leaves over is shared out as the network itself would share it.
        let left_over = (1.0 - target.iter().map(|(_, share)| share).sum::<f32>()).max(0.0);
        let unlisted = chances.iter().filter(|&&(cell, _)| shares[place(cell)].is_none());
        let unlisted = unlisted.map(|(_, chance)| chance).sum::<f32>().max(f32::MIN_POSITIVE);
        let mut loss = -left_over * unlisted.ln();
        for (cell, chance) in chances {
            let listed = shares[place(cell)];
            loss -= listed.map_or(0.0, |wanted| wanted * chance.ln());
            let wanted = listed.unwrap_or(chance / unlisted * left_over);
            self.logit_backwards(row, cell, weight * (chance - wanted));
        }
        loss
    }

    /// A yes or no for each of `cells`.
    #[inline(always)]
    fn map(&mut self, row: usize, bias: f32, cells: CellSet, target: impl Fn(Cell) -> f32) -> f32 {
        let (area, mut total) = (self.inputs.cells.len() as f32, 0.0);
        for cell in cells {
            let (loss, error) = logistic(self.logit(row, cell) + bias, target(cell));
            self.logit_backwards(row, cell, MAP_WEIGHT * error / area);
            total += loss / area;
        }
        total
    }

    #[inline(always)]
    fn value(&mut self, trunk: &Layer, weight: f32, target: f32) -> f32 {
        let (cells, shape) = (&self.inputs.cells, self.weights.shape);
        let (width, share) = (shape.width(), 1.0 / cells.len() as f32);
        let groups = 0..width / GROUP;
        let sources: Vec<Slot> = groups.flat_map(|g| greatest_slots(cells, trunk, g)).collect();
        let greatest = |channel: usize| sources[channel] * width + channel;
        let mut pooled = vec![0.0; width];
        for &slot in cells {
            add_scaled(&mut pooled, share, &self.trunk[self.span(slot)]);
        }
        pooled.extend((0..width).map(|channel| self.trunk[greatest(channel)]).chain([1.0]));
        let mut hidden = vec![0.0; width];
        for (row, &value) in shape.value_hidden().rows().zip(&pooled) {
            add_scaled(&mut hidden, value, self.weights.row(row));
        }
        hidden.iter_mut().for_each(|value| *value = value.max(0.0));
        let last = self.weights.row(shape.value_row());
        let (loss, error) = logistic(dot(&hidden, last), target);

        let (error, last_span) = (weight * error, self.span(shape.value_row()));
        add_scaled(&mut self.gradient[last_span], error, &hidden);
        let slope = |(&value, weight): (&f32, &f32)| f32::from(value > 0.0) * error * weight;
        let hidden_flow: Vec<f32> = hidden.iter().zip(last).map(slope).collect();
        let mut pooled_flow = Vec::new();
        for (row, &value) in shape.value_hidden().rows().zip(&pooled) {
            add_scaled(&mut self.gradient[shape.span(row..row + 1)], value, &hidden_flow);
            pooled_flow.push(dot(self.weights.row(row), &hidden_flow));
        }
        for &slot in cells {
            add_scaled(&mut self.flow[shape.span(slot..slot + 1)], share, &pooled_flow);
        }
        for channel in 0..width {
            self.flow[greatest(channel)] += pooled_flow[width + channel];
        }
        loss
    }
}

/// The cross-entropy of a logit against a probability, and its gradient.
fn logistic(logit: f32, target: f32) -> (f32, f32) {
    let logit = logit.clamp(-30.0, 30.0);
    let odds = logit.exp();
    ((1.0 + odds).ln() - target * logit, odds / (1.0 + odds) - target)
}
