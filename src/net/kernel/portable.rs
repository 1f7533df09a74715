//! Plain loops, for the compiler to vectorise.

use super::Filter;
use crate::net::grid::{Grid, TAPS};
use crate::net::layer::Layer;
use crate::net::rectifier::{Output, rectify};

struct Portable {
    weights: Vec<i16>,
    outputs: usize,
}

pub(super) fn arrange(weights: &[i8], outputs: usize) -> Box<dyn Filter> {
    Box::new(Portable { weights: weights.iter().copied().map(i16::from).collect(), outputs })
}

impl Filter for Portable {
    fn apply(&self, grid: Grid, source: &Layer, output: Output<'_>) {
        let mut sums = vec![0; TAPS * self.outputs];
        for slot in grid.rows().flatten() {
            let channels = source.cell(slot).as_flattened().iter();
            for (&value, weights) in channels.zip(self.weights.chunks_exact(sums.len())) {
                if value != 0 {
                    for (sum, weight) in sums.iter_mut().zip(weights) {
                        *sum += i32::from(weight * i16::from(value));
                    }
                }
            }
            for (sums, offset) in sums.chunks_exact_mut(self.outputs).zip(grid.tap_offsets()) {
                let totals = &mut output.sums[slot.wrapping_add_signed(offset) * self.outputs..];
                for (total, sum) in totals.iter_mut().zip(sums) {
                    *total += std::mem::take(sum);
                }
            }
        }
        rectify(grid, output);
    }
}
