//! What every kernel supplies.

use crate::net::grid::Grid;
use crate::net::layer::Layer;

/// The weights of one convolution, in the order that one kernel reads them.
pub(in crate::net) trait Filter: Send + Sync {
    /// Adds the convolution of `source` to `target`, whose border is left with rubbish.
    fn add_to(&self, grid: Grid, source: &Layer, target: &mut [i32]);
}

/// Takes the weights by input channel, tap and output channel, and the number of outputs.
pub(super) type Arrange = fn(&[i8], usize) -> Box<dyn Filter>;
