//! What training asks of the activations themselves: that they be mostly zero, and never clipped.

use multiversion::multiversion;

use super::arithmetic::dot;
use super::heads::Loss;
use crate::net::inputs::Inputs;
use crate::net::layer::{Layer, ONE, QUAD};
use crate::net::shape::Shape;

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
