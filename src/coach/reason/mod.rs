//! Why a move is good or bad, in the terms that players use.
//!
//! A reason says what a move does, and is read from the board. Whether that makes the move best is
//! for the solver or the search to say.

mod attack;
mod defence;
mod explanation;
mod fault;
mod finding;
mod kind;
mod ladders;
mod move_context;
#[cfg(test)]
mod tests;

pub(crate) use explanation::{Critique, Slip, purpose, purposes};
pub(crate) use finding::Reason;
pub(crate) use kind::{Kind, Theme};
