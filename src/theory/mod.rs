//! What can be known about a position without search.

pub(crate) mod bridges;
pub(crate) mod distance;
