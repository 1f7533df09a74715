//! What can be known about a position without search.
//!
//! [`analyze`] and [`linkage`] take a position. Searches use a `Judge`, which gives the same answers
//! on packed boards.

mod adjacency;
pub(crate) mod bridges;
#[cfg(test)]
pub(crate) mod brute_force;
mod carriers;
mod connections;
pub(crate) mod distance;
mod facts;
mod inferior;
mod judge;
pub(crate) mod ladder;
pub(crate) mod linkage;
mod regions;
mod templates;
#[cfg(test)]
mod tests;

pub(crate) use facts::{Facts, analyze};
pub(crate) use inferior::Filled;
pub(crate) use judge::{AnyJudge, Choices, Judge, Lemmas, Proof, Ruling, Verdict, judge_for};
pub(crate) use templates::{EdgeTemplate, End as TemplateEnd, Template};
