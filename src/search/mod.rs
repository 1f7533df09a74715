//! Estimates a position, by a tree search that the network guides and the solver assists.
//!
//! [`Engine`] is the way in. The trainer drives a `Graph` and a `Worker` itself.

mod allowance;
mod analysis;
mod analyst;
mod backup;
mod bias;
pub(crate) mod branch;
mod engine;
pub(crate) mod graph;
pub(crate) mod node;
mod opening;
mod parameters;
mod run;
mod scale;
mod selection;
#[cfg(test)]
mod tests;
pub(crate) mod worker;

pub(crate) use analysis::{Analysis, Candidate, favours_swap};
pub(crate) use analyst::Analyst;
pub(crate) use engine::Engine;
pub(crate) use parameters::Parameters;
pub(crate) use run::Goal;
