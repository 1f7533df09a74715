//! The arithmetic of a convolution: 7-bit activations times 8-bit weights, summed in 32 bits.
//!
//! Training leaves most activations at zero, so each cell sends only its others on to its
//! neighbours. There is a kernel for each kind of processor, and all give the same bits.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(test)]
mod tests;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod vector;

use std::fmt;

use crate::net::grid::Grid;
use crate::net::layer::Layer;
use crate::net::rectifier::Output;

/// A kernel that this processor can run.
#[derive(Clone, Copy)]
pub(crate) struct Kernel {
    name: &'static str,
    arrange: Arrange,
}

impl Kernel {
    pub(crate) const PORTABLE: Self = Self { name: "portable", arrange: portable::arrange };

    /// Slowest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let named = |name, arrange: Option<Arrange>| Some(Self { name, arrange: arrange? });
        let kernels = [
            named(Self::PORTABLE.name, Some(Self::PORTABLE.arrange)),
            #[cfg(target_arch = "x86_64")]
            named("AVX2", avx2::detect()),
            #[cfg(target_arch = "x86_64")]
            named("AVX-512 VNNI", avx512::detect()),
            #[cfg(target_arch = "aarch64")]
            named("NEON", neon::detect()),
        ];
        kernels.into_iter().flatten()
    }

    pub(crate) fn fastest() -> Self {
        Self::available().last().unwrap_or(Self::PORTABLE)
    }

    pub(super) fn filter(self, weights: &[i8], outputs: usize) -> Box<dyn Filter> {
        (self.arrange)(weights, outputs)
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// The weights of one convolution, in the order that one kernel reads them.
pub(super) trait Filter: Send + Sync {
    /// Adds the convolution of `source` to the sums of `output`, and rectifies those.
    fn apply(&self, grid: Grid, source: &Layer, output: Output<'_>);
}

/// Takes the weights by input channel, tap and output channel, and the number of outputs.
type Arrange = fn(&[i8], usize) -> Box<dyn Filter>;
