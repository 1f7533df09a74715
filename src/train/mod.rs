//! Makes the network, in rounds of self-play and learning. docs/training.md is the guide.

mod arithmetic;
pub(crate) mod calibration;
mod curriculum;
mod episode;
mod folder;
mod gate;
mod growth;
mod gumbel;
mod heads;
mod loss;
mod model;
mod optimizer;
mod penalties;
mod pooling;
mod self_play;
#[cfg(test)]
mod tests;
mod trainer;

pub(crate) use trainer::{Origin, Round, Settings, Trainer};
