//! The network's trunk in floating point, forwards and backwards.

use std::array::from_fn;

use super::arithmetic::{ZERO, add_scaled, convolve, convolve_backwards, dot};
use super::episode::Sample;
use super::heads::{self, Loss};
use super::layer::Layer;
use crate::net::grid::Slot;
use crate::net::inputs::Inputs;
use crate::net::weights::{Filter, HEAD_ROWS, Row};
use crate::net::{CHANNELS, Facing, ONE};

/// The engine clips activations at 8 and its sums wrap at 16, so values are pushed back into this.
const SAFE_RANGE: (f32, f32) = (-9.0, 6.0);
const RANGE_PENALTY: f32 = 0.002;
/// The loss for a layer that is wholly active. Zeros cost no time, in play or in training.
const DENSITY_PENALTY: f32 = 0.08;

/// A layer before and after it is rectified.
struct Rectified {
    sums: Layer,
    active: Layer,
}

/// What the way back needs to know of a residual block.
struct Block {
    input: Rectified,
    hidden: Rectified,
    /// For each pool, the slot that gave each channel its greatest value.
    sources: Vec<[Slot; CHANNELS]>,
}

/// Adds the gradient of the loss on `sample` to `gradient`, which has the shape of the weights.
pub(super) fn learn(
    weights: &[Row],
    sample: &Sample,
    facing: Facing,
    gradient: &mut [Row],
) -> Loss {
    let inputs = Inputs::new(&sample.position, facing);
    let unit = |plane: u8| f32::from(plane) / f32::from(ONE);
    let planes: Vec<Row> = inputs.planes.iter().map(|cell| cell.map(unit)).collect();
    let (filters, _) = weights[HEAD_ROWS..].as_chunks();
    let (blocks, trunk) = forward(filters, &inputs, &planes);

    let (head_gradient, slopes) = gradient.split_at_mut(HEAD_ROWS);
    let (slopes, _) = slopes.as_chunks_mut();
    let mut back = |index: usize, source: &[Row], flow: &[Row]| {
        convolve_backwards(&filters[index], &inputs, source, flow, &mut slopes[index])
    };
    let (mut loss, mut flow) = heads::learn(weights, &inputs, &trunk.active, sample, head_gradient);
    trunk.backwards(&inputs, &mut flow);
    for (index, block) in blocks.iter().enumerate().rev() {
        let mut hidden_flow = back(2 * index + 2, &block.hidden.active, &flow);
        penalise_density(&inputs, &block.hidden.active, &mut hidden_flow, &mut loss);
        pool_backwards(&inputs, &block.sources, &mut hidden_flow);
        block.hidden.backwards(&inputs, &mut hidden_flow);
        let mut input_flow = back(2 * index + 1, &block.input.active, &hidden_flow);
        penalise_density(&inputs, &block.input.active, &mut input_flow, &mut loss);
        block.input.backwards(&inputs, &mut input_flow);
        for (flow, more) in flow.iter_mut().zip(&*input_flow) {
            add_scaled(flow, 1.0, more);
        }
    }
    back(0, &planes, &flow);
    loss.density /= (2 * blocks.len()).max(1) as f32;
    loss
}

fn forward(filters: &[Filter], inputs: &Inputs, planes: &[Row]) -> (Vec<Block>, Rectified) {
    let layer = |filter: &Filter, source: &[Row], mut sums: Layer| {
        convolve(filter, inputs, source, &mut sums);
        let mut active = Layer::zeros(sums.len());
        for &slot in &inputs.cells {
            active[slot] = from_fn(|i| if sums[slot][i] > 0.0 { sums[slot][i] } else { 0.0 });
        }
        Rectified { sums, active }
    };
    let blank = || Layer::zeros(planes.len());
    let mut stream = layer(&filters[0], planes, blank());
    let mut blocks = Vec::new();
    for [first, second] in filters[1..].as_chunks().0 {
        let mut hidden = layer(first, &stream.active, blank());
        let sources = pool(inputs, &mut hidden.active);
        let output = layer(second, &hidden.active, Layer::of(&stream.sums));
        blocks.push(Block { input: std::mem::replace(&mut stream, output), hidden, sources });
    }
    (blocks, stream)
}

impl Rectified {
    /// Turns the gradient of the activations into that of the sums.
    fn backwards(&self, inputs: &Inputs, flow: &mut [Row]) {
        for &slot in &inputs.cells {
            for (flow, &sum) in flow[slot].iter_mut().zip(&self.sums[slot]) {
                let excess = sum - sum.clamp(SAFE_RANGE.0, SAFE_RANGE.1);
                *flow = if sum > 0.0 { *flow } else { 0.0 } + RANGE_PENALTY * excess;
            }
        }
    }
}

/// Adds to `loss` and `flow` Hoyer's measure of density, the squared sum over the sum of
/// squares, which scaling a layer down does not fool. It measures pairs of channels, because the
/// engine skips only pairs.
fn penalise_density(inputs: &Inputs, layer: &[Row], flow: &mut [Row], loss: &mut Loss) {
    let lengths =
        |row: &Row| -> Row { from_fn(|i| (row[i] * row[i] + row[i ^ 1] * row[i ^ 1]).sqrt()) };
    let lengths: Vec<Row> = inputs.cells.iter().map(|&slot| lengths(&layer[slot])).collect();
    let (mut sums, mut squares, mut counts) = (ZERO, ZERO, ZERO);
    for row in &lengths {
        for i in 0..CHANNELS {
            sums[i] += row[i];
            squares[i] += row[i] * row[i];
            counts[i] += if row[i] > 0.0 { 1.0 } else { 0.0 };
        }
    }
    let total = |row: Row| dot(&row, &[1.0; CHANNELS]);
    let size = (lengths.len() * CHANNELS) as f32;
    let ratio = total(sums) / (total(squares) + 1e-3);
    let scale = 4.0 * DENSITY_PENALTY * ratio / size;
    for (&slot, lengths) in inputs.cells.iter().zip(&lengths) {
        let (flow, values) = (&mut flow[slot], &layer[slot]);
        for i in 0..CHANNELS {
            flow[i] += scale * values[i] * (1.0 / (lengths[i] + 1e-6) - ratio);
        }
    }
    loss.total += DENSITY_PENALTY * ratio * total(sums) / size;
    loss.density += total(counts) / size;
}

/// For each channel, the one of `slots` with the greatest value.
pub(super) fn greatest_slots(slots: &[Slot], layer: &[Row]) -> [Slot; CHANNELS] {
    let (mut greatest, mut best) = ([f32::MIN; CHANNELS], [0; CHANNELS]);
    for &slot in slots {
        let row = &layer[slot];
        best = from_fn(|i| if row[i] > greatest[i] { slot as u32 } else { best[i] });
        greatest = from_fn(|i| if row[i] > greatest[i] { row[i] } else { greatest[i] });
    }
    best.map(|slot| slot as Slot)
}

fn pool(inputs: &Inputs, layer: &mut [Row]) -> Vec<[Slot; CHANNELS]> {
    let pools = inputs.pools().map(|(slots, channels)| {
        let sources = greatest_slots(slots, layer);
        for channel in channels {
            let greatest = layer[sources[channel]][channel];
            slots.iter().for_each(|&slot| layer[slot][channel] = greatest);
        }
        sources
    });
    pools.collect()
}

fn pool_backwards(inputs: &Inputs, sources: &[[Slot; CHANNELS]], flow: &mut [Row]) {
    for ((slots, channels), sources) in inputs.pools().zip(sources) {
        for channel in channels {
            let shares = slots.iter().map(|&slot| std::mem::take(&mut flow[slot][channel]));
            flow[sources[channel]][channel] = shares.sum();
        }
    }
}
