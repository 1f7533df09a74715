//! The trained network: a value and a policy for any position of any size.
//!
//! Each layer holds some channels for each cell, computed from the cell and its six neighbours in
//! the layer before. docs/reference/engine.md has the whole shape.

mod choice;
mod convolution;
pub(crate) mod evaluation;
pub(crate) mod grid;
mod heads;
pub(crate) mod inputs;
mod kernel;
pub(crate) mod layer;
pub(crate) mod network;
pub(crate) mod pooling;
mod reach;
mod rectifier;
pub(crate) mod shape;
pub(crate) mod weights;

pub(crate) use choice::Net;
pub(crate) use evaluation::Evaluation;
pub(crate) use grid::Facing;
pub(crate) use kernel::Kernel;
pub(crate) use network::Network;
