//! Estimates a position, by a tree search that the network guides and the solver assists.
//!
//! [`Engine`] is the way in. The trainer drives a `Graph` and a `Worker` itself.

mod allowance;
mod alternatives;
mod analysis;
mod backup;
mod bias;
pub(crate) mod branch;
mod engine;
pub(crate) mod graph;
pub(crate) mod node;
mod opening;
mod parameters;
mod run;
#[cfg(test)]
mod tests;
pub(crate) mod worker;

pub(crate) use analysis::{Analysis, Analyst, Candidate, MOST_CANDIDATES, favours_swap};
pub(crate) use engine::Engine;
pub(crate) use parameters::{Parameters, estimate};
pub(crate) use run::Goal;
