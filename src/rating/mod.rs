//! A person's strength, estimated from their games against the computer.

mod estimate;
mod terms;
#[cfg(test)]
mod tests;

pub(crate) use estimate::Rating;
pub(crate) use terms::{Opener, Terms};
