//! From the sums of a convolution to activations.

use multiversion::multiversion;

use super::grid::Grid;
use super::layer::{GROUP, Group, Layer};

pub(super) struct Rectifier {
    /// By group. It is added only here, so it includes the biases of whatever the sums held before.
    pub(super) bias: Vec<[i32; GROUP]>,
    /// The bits of a sum that lie below those of an activation.
    pub(super) shift: u32,
    /// Whether the next convolution into the same sums adds to them, or finds them cleared.
    pub(super) is_residual: bool,
}

/// Where a convolution's results go.
pub(super) struct Output<'a> {
    /// By slot and group. Those of the border are rubbish.
    pub(super) sums: &'a mut [i32],
    pub(super) rectifier: &'a Rectifier,
    pub(super) activations: &'a mut Layer,
}

impl Rectifier {
    /// What [`rectified`] adds to the sums of `group`.
    #[inline(always)]
    pub(super) fn rounding_bias(&self, group: usize) -> [i32; GROUP] {
        let mut bias = self.bias[group];
        bias.iter_mut().for_each(|bias| *bias += (1 << self.shift) / 2);
        bias
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub(super) fn rectify(grid: Grid, output: Output<'_>) {
    let Output { sums, rectifier, activations } = output;
    let (sums, groups) = (sums.as_chunks_mut::<GROUP>().0, rectifier.bias.len());
    for group in 0..groups {
        let bias = rectifier.rounding_bias(group);
        for row in grid.rows() {
            for slot in row {
                let sums = &mut sums[slot * groups + group];
                *activations.group_mut(slot, group) = rectified(sums, &bias, rectifier.shift);
                if !rectifier.is_residual {
                    *sums = [0; GROUP];
                }
            }
        }
    }
}

#[inline(always)]
fn rectified(sums: &[i32; GROUP], bias: &[i32; GROUP], shift: u32) -> Group {
    let mut activations = [0; GROUP];
    for channel in 0..GROUP {
        // Narrowing with saturation is one instruction.
        let rounded = (sums[channel] + bias[channel]) >> shift;
        activations[channel] = rounded.clamp(i8::MIN.into(), i8::MAX.into()) as u8;
    }
    for activation in &mut activations {
        *activation = activation.cast_signed().max(0).cast_unsigned();
    }
    activations
}
