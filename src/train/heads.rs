//! What the network is asked, how wrong it is, and the gradient of that.

use std::array::from_fn;
use std::iter::Sum;

use super::arithmetic::{ZERO, add_scaled, dot};
use super::episode::Sample;
use super::layer::Layer;
use super::model::greatest_slots;
use crate::net::CHANNELS;
use crate::net::evaluation::softmax;
use crate::net::inputs::Inputs;
use crate::net::weights::{POLICY, Row, SIDE_TARGETS, VALUE, VALUE_HIDDEN};
use crate::rules::{Cell, CellSet};

/// Weights of the losses, against 1 for the policy.
const VALUE_WEIGHT: f32 = 1.5;
const REPLY_WEIGHT: f32 = 0.25;
const MAP_WEIGHT: f32 = 1.5;
/// Few cells lie on the winning chain, and the rows for cells have no bias to say so.
const CHAIN_BIAS: f32 = -1.5;

/// Cross-entropies, in nats.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Loss {
    pub(crate) policy: f32,
    pub(crate) value: f32,
    /// The weighted sum of these two and the side targets, which training lowers.
    pub(crate) total: f32,
    /// The share of the pairs of activations that are not zero.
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

/// Adds the gradient of the heads to `gradient`. Returns the loss and the gradient of `trunk`.
pub(super) fn learn(
    rows: &[Row],
    inputs: &Inputs,
    trunk: &[Row],
    sample: &Sample,
    gradient: &mut [Row],
) -> (Loss, Layer) {
    let mut heads = Heads { rows, inputs, trunk, gradient, flow: Layer::zeros(trunk.len()) };
    let [reply, owner, own_chain, other_chain] = from_fn(|i| SIDE_TARGETS.start + i);
    let (mover, free) = (sample.position.to_move(), sample.position.free());
    let policy = heads.choice(POLICY, 1.0, free, &sample.policy);
    let value = heads.value((sample.value + 1.0) / 2.0);

    let mut total = policy + VALUE_WEIGHT * value;
    total += REPLY_WEIGHT * heads.choice(reply, REPLY_WEIGHT, free, &sample.reply);
    let ownership = |cell| sample.end.stone_at(cell).map_or(0.5, |c| f32::from(c == mover));
    total += MAP_WEIGHT * heads.map(owner, 0.0, free, ownership);
    for (row, color) in [(own_chain, mover), (other_chain, !mover)] {
        let on_chain = |cell| f32::from(color == sample.winner && sample.connection.contains(cell));
        total += MAP_WEIGHT * heads.map(row, CHAIN_BIAS, sample.end.size().cells(), on_chain);
    }
    (Loss { policy, value, total, density: 0.0 }, heads.flow)
}

struct Heads<'a> {
    rows: &'a [Row],
    inputs: &'a Inputs,
    trunk: &'a [Row],
    gradient: &'a mut [Row],
    flow: Layer,
}

impl Heads<'_> {
    fn logit(&self, row: usize, cell: Cell) -> f32 {
        dot(&self.rows[row], &self.trunk[self.inputs.grid.slot(cell)])
    }

    /// Takes `error` as the gradient of that logit.
    fn blame(&mut self, row: usize, cell: Cell, error: f32) {
        let slot = self.inputs.grid.slot(cell);
        add_scaled(&mut self.gradient[row], error, &self.trunk[slot]);
        add_scaled(&mut self.flow[slot], error, &self.rows[row]);
    }

    /// A choice of one of `cells`, unless there is no `target`.
    fn choice(&mut self, row: usize, weight: f32, cells: CellSet, target: &[(Cell, f32)]) -> f32 {
        if target.is_empty() {
            return 0.0;
        }
        let mut chances: Vec<_> = cells.iter().map(|c| (c, self.logit(row, c))).collect();
        softmax(&mut chances);
        let mut loss = 0.0;
        for (cell, chance) in chances {
            let wanted = target.iter().find(|share| share.0 == cell);
            let wanted = wanted.map_or(0.0, |share| share.1);
            loss -= wanted * chance.ln();
            self.blame(row, cell, weight * (chance - wanted));
        }
        loss
    }

    /// A yes or no for each of `cells`.
    fn map(&mut self, row: usize, bias: f32, cells: CellSet, target: impl Fn(Cell) -> f32) -> f32 {
        let area = self.inputs.cells.len() as f32;
        let losses = cells.iter().map(|cell| {
            let (loss, error) = logistic(self.logit(row, cell) + bias, target(cell));
            self.blame(row, cell, MAP_WEIGHT * error / area);
            loss / area
        });
        losses.sum()
    }

    fn value(&mut self, target: f32) -> f32 {
        let cells = &self.inputs.cells;
        let share = 1.0 / cells.len() as f32;
        let mut means = ZERO;
        for &slot in cells {
            add_scaled(&mut means, share, &self.trunk[slot]);
        }
        let sources = greatest_slots(cells, self.trunk);
        let maxima: Row = from_fn(|channel| self.trunk[sources[channel]][channel]);
        let pooled = || VALUE_HIDDEN.zip(means.into_iter().chain(maxima).chain([1.0]));
        let mut hidden = ZERO;
        for (row, value) in pooled() {
            add_scaled(&mut hidden, value, &self.rows[row]);
        }
        let hidden = hidden.map(|value| value.max(0.0));
        let (loss, error) = logistic(dot(&hidden, &self.rows[VALUE]), target);

        let error = VALUE_WEIGHT * error;
        add_scaled(&mut self.gradient[VALUE], error, &hidden);
        let hidden_flow: Row =
            from_fn(|i| f32::from(hidden[i] > 0.0) * error * self.rows[VALUE][i]);
        for (row, value) in pooled() {
            add_scaled(&mut self.gradient[row], value, &hidden_flow);
        }
        let pooled_flow = |index: usize| dot(&self.rows[VALUE_HIDDEN][index], &hidden_flow);
        let mean_flow: Row = from_fn(pooled_flow);
        for &slot in cells {
            add_scaled(&mut self.flow[slot], share, &mean_flow);
        }
        for (channel, slot) in sources.into_iter().enumerate() {
            self.flow[slot][channel] += pooled_flow(CHANNELS + channel);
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
