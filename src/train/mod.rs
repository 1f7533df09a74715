//! Makes the networks, from self-play and from the solver's proofs. docs/reference/training.md is the guide.

mod arithmetic;
pub(crate) mod calibration;
mod convolution;
mod curriculum;
mod episode;
mod folder;
mod gate;
mod growth;
mod gumbel;
mod heads;
mod lanes;
mod model;
mod optimizer;
mod pooling;
pub(crate) mod proofs;
mod rehearsal;
mod sample;
mod self_play;
mod tactics;
mod teacher;
#[cfg(test)]
mod tests;
mod trainer;
mod window;

pub(crate) use optimizer::Schedule;
pub(crate) use teacher::Teacher;
pub(crate) use trainer::{LARGEST_WINDOW, Origin, Round, Settings, Trainer};
