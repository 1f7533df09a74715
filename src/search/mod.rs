//! Estimates a position, by a tree search that the network guides and the solver assists.
//!
//! [`Engine`] is the way in. The trainer drives a `Graph` and a `Scout` itself.

mod analysis;
mod clock;
mod engine;
pub(crate) mod graph;
pub(crate) mod node;
mod opening;
pub(crate) mod referee;
pub(crate) mod scout;
#[cfg(test)]
mod tests;

pub(crate) use analysis::{Analysis, Candidate};
pub(crate) use engine::{Engine, Goal};
