//! Makes the network, in rounds of self-play and learning. docs/training.md is the guide.

mod arithmetic;
mod episode;
mod folder;
mod gate;
mod gumbel;
mod heads;
mod layer;
mod model;
mod optimizer;
mod self_play;
#[cfg(test)]
mod tests;
mod trainer;
mod workers;

pub(crate) use trainer::{Round, Settings, Trainer};
