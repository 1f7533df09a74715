//! Measurements for `hex bench`. docs/reference/performance.md holds the figures.

pub(crate) mod hard;
pub(crate) mod net;
pub(crate) mod ratings;
pub(crate) mod solver;
pub(crate) mod templates;
