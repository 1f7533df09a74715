//! What can be known about a position without search.
//!
//! [`analyse`] and [`links`] take a position. Searches use a `Judge`, which gives the same answers
//! on packed boards.

mod analysis;
pub(crate) mod bridges;
#[cfg(test)]
pub(crate) mod brute_force;
mod carriers;
mod choices;
mod connections;
pub(crate) mod distance;
mod graph;
mod inferior;
mod judge;
#[cfg(test)]
mod tests;

pub(crate) use analysis::{Analysis, analyse, links};
pub(crate) use choices::Choices;
pub(crate) use connections::{Connections, Point};
pub(crate) use graph::EDGES;
pub(crate) use judge::{Judge, Proof, Verdict};
