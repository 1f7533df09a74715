//! The gradient of the loss: forwards in the engine's own integers, and backwards in finer numbers.
//!
//! So the network learns with the rounding that it will play with.

use multiversion::multiversion;
use rayon::prelude::*;

use super::arithmetic::{add_scaled, dot};
use super::convolution::{Filter, Scratch, convolve_backwards};
use super::heads::{self, Loss};
use super::pooling::pool_backwards;
use super::sample::Sample;
use crate::net::inputs::Inputs;
use crate::net::layer::{Aligned, Layer, ONE, QUAD, zeros};
use crate::net::network::Stage;
use crate::net::shape::{Pooling, Shape};
use crate::net::weights::Weights;
use crate::net::{Facing, Kernel, Network};

/// The positions behind one step of learning.
pub(super) const BATCH: usize = 256;
/// So many positions go back through each block together, while its weights are in the cache.
const TOGETHER: usize = 8;

/// The layers of a residual block.
struct Block {
    pooling: Pooling,
    input: Layer,
    hidden: Layer,
    pooled: Layer,
}

/// One position on its way back through the network.
struct Pass {
    inputs: Inputs,
    /// The blocks that it has yet to go through.
    blocks: Vec<Block>,
    /// The gradient of the residual stream after the last of those.
    flow: Aligned<f32>,
}

/// The summed loss of `batch` and its mean gradient, on all the threads of the current pool.
pub(super) fn mean_gradient(weights: &Weights, batch: &[(&Sample, Facing)]) -> (Loss, Vec<f32>) {
    let model = Model { weights, network: &Network::new(weights, Kernel::fastest()) };
    let parts = batch.par_chunks(BATCH.div_ceil(rayon::current_num_threads())).map(|samples| {
        let mut gradient = zeros(weights.numbers.len());
        (model.learn(samples, &mut gradient), gradient)
    });
    let (losses, parts): (Vec<Loss>, Vec<_>) = parts.unzip();
    let mut gradient = vec![0.0; weights.numbers.len()];
    for part in parts {
        add_scaled(&mut gradient, 1.0 / BATCH as f32, &part);
    }
    (losses.into_iter().sum(), gradient)
}

/// Trained weights, and the network that they round to.
#[derive(Clone, Copy)]
pub(super) struct Model<'a> {
    pub(super) weights: &'a Weights,
    pub(super) network: &'a Network,
}

impl Model<'_> {
    /// Adds the gradient of the loss on `samples` to `gradient`, which is laid out like the weights.
    pub(super) fn learn(self, samples: &[(&Sample, Facing)], gradient: &mut [f32]) -> Loss {
        let filters: Vec<Filter> =
            self.weights.shape.filters().map(|rows| Filter::new(self.weights, rows)).collect();
        let (mut loss, mut scratch) = (Loss::default(), Scratch::new());
        for samples in samples.chunks(TOGETHER) {
            let forward = |&(sample, facing): &_| self.forward(sample, facing, gradient, &mut loss);
            let mut passes: Vec<Pass> = samples.iter().map(forward).collect();
            for block in filters[1..].as_chunks().0.iter().rev() {
                for pass in &mut passes {
                    self.block_backwards(block, pass, gradient, &mut loss, &mut scratch);
                }
            }
            for Pass { inputs, flow, .. } in &passes {
                let mut unused = zeros(inputs.planes.values().len());
                convolve_backwards(
                    &filters[0],
                    gradient,
                    inputs,
                    &inputs.planes,
                    flow,
                    &mut unused,
                    &mut scratch,
                );
            }
        }
        loss.density /= (filters.len() - 1).max(1) as f32;
        loss
    }

    /// Goes forwards through the whole network, and back through its heads.
    fn forward(
        self,
        sample: &Sample,
        facing: Facing,
        gradient: &mut [f32],
        loss: &mut Loss,
    ) -> Pass {
        let inputs = Inputs::new(&sample.position, facing);
        let (mut blocks, mut earlier) = (Vec::new(), Vec::new());
        let mut poolings = self.weights.shape.poolings();
        let trunk = self.network.trunk(&inputs, |stage, layer| match stage {
            Stage::Input | Stage::Hidden => earlier.push(layer.clone()),
            Stage::Pooled => {
                if let (Some(hidden), Some(input), Some(pooling)) =
                    (earlier.pop(), earlier.pop(), poolings.next())
                {
                    blocks.push(Block { pooling, input, hidden, pooled: layer.clone() });
                }
            }
        });
        let flow = heads::learn(self.weights, &inputs, &trunk, sample, gradient, loss);
        Pass { inputs, blocks, flow }
    }

    fn block_backwards(
        self,
        [first, second]: &[Filter; 2],
        Pass { inputs, blocks, flow }: &mut Pass,
        gradient: &mut [f32],
        loss: &mut Loss,
        scratch: &mut Scratch,
    ) {
        let Some(block) = blocks.pop() else { return };
        let (mut hidden_flow, shape) = (zeros(flow.len()), self.weights.shape);
        convolve_backwards(
            second,
            gradient,
            inputs,
            &block.pooled,
            flow,
            &mut hidden_flow,
            scratch,
        );
        penalise(shape, inputs, &block.pooled, &mut hidden_flow, loss);
        pool_backwards(inputs, block.pooling, &block.hidden, &block.pooled, &mut hidden_flow);
        convolve_backwards(first, gradient, inputs, &block.input, &hidden_flow, flow, scratch);
        penalise(shape, inputs, &block.input, flow, loss);
    }
}

/// The engine clips activations at 8, so they are pushed back below this.
const SAFE_ACTIVATION: f32 = 6.0;
const RANGE_PENALTY: f32 = 0.002;
/// Zeros cost no time, in play or in training. A layer pays nothing while this share of its quads is
/// active, or less: a new channel would be switched off before it had learnt anything.
const FREE_DENSITY: f32 = 0.3;
/// What a network pays for each unit of Hoyer's measure, for each unit of density beyond that.
const DENSITY_PENALTY: f32 = 4.0;

/// Adds the gradient of the penalties on `layer` to `flow`, and its density to `loss`.
///
/// The gradient is that of Hoyer's measure, the squared sum over the sum of squares, which scaling a layer down
/// does not fool. It measures quads of channels, because the engine skips only whole quads.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+fma", "x86_64+avx2+fma"))]
pub(super) fn penalise(
    shape: Shape,
    inputs: &Inputs,
    layer: &Layer,
    flow: &mut [f32],
    loss: &mut Loss,
) {
    let unit = 1.0 / f32::from(ONE);
    let (quads, _) = layer.values().as_chunks::<QUAD>();
    // Padded to whole vectors.
    let mut lengths = vec![0.0; quads.len().next_multiple_of(16)];
    let mut live = 0;
    for (length, quad) in lengths.iter_mut().zip(quads) {
        let packed = u32::from_le_bytes(*quad);
        let square = |shift: u32| (packed >> shift & 0xff).pow(2);
        *length = ((square(0) + square(8) + square(16) + square(24)) as i32 as f32).sqrt() * unit;
        live += u32::from(packed != 0);
    }
    let sum = dot(&lengths, &vec![1.0; lengths.len()]);
    let ratio = sum / (dot(&lengths, &lengths) + 1e-3);
    let count = (inputs.cells.len() * shape.width() / QUAD) as f32;
    let density = live as f32 / count;
    let excess = (density - FREE_DENSITY).max(0.0);
    let weight = DENSITY_PENALTY * excess / (2 * shape.blocks()) as f32 / count;
    loss.density += density;

    let mut slopes = lengths;
    for slope in &mut slopes {
        *slope = 2.0 * weight * ratio * (1.0 / (*slope + 1e-6) - ratio);
    }
    let mut channel_slopes = vec![[0.0; QUAD]; quads.len()];
    for (channels, &slope) in channel_slopes.iter_mut().zip(&slopes) {
        *channels = [slope; QUAD];
    }
    for ((flow, &value), slope) in
        flow.iter_mut().zip(layer.values()).zip(channel_slopes.as_flattened())
    {
        let value = f32::from(value) * unit;
        let excess = if value > SAFE_ACTIVATION { value - SAFE_ACTIVATION } else { 0.0 };
        *flow += slope * value + RANGE_PENALTY * excess;
    }
}
