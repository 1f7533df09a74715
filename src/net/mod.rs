//! The trained network: a value and a policy for any position of any size.
//!
//! Each layer holds [`CHANNELS`] numbers for each cell, computed from the cell and its six
//! neighbours in the layer before. docs/engine.md has the whole shape.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub(crate) mod convolution;
pub(crate) mod evaluation;
pub(crate) mod grid;
pub(crate) mod inputs;
mod network;
mod reach;
pub(crate) mod weights;

pub(crate) use evaluation::Evaluation;
pub(crate) use grid::Facing;
pub(crate) use network::Network;

pub(crate) const CHANNELS: usize = 32;
/// An activation of 1, so seven bits reach nearly 8.
pub(crate) const ONE: u8 = 16;

/// One cell of one layer.
pub(crate) type Activations = [u8; CHANNELS];
