//! The convolution for x86 processors with AVX2, which multiply two channels at a time.

#![expect(unsafe_code, reason = "vector instructions chosen at run time")]

use std::arch::x86_64::*;
use std::array::from_fn;
use std::mem::transmute;

use super::convolution::{Sums, Table};
use super::grid::TAPS;
use super::inputs::Inputs;
use super::{Activations, CHANNELS};

/// A vector for each half of a cell's channels.
type Halves = [__m256i; 2];

/// For each pair of input channels and each tap, the two weights of every output, side by side.
/// One exists only where AVX2 does.
pub(super) struct Pairs([[Halves; TAPS]; CHANNELS / 2]);

impl Pairs {
    pub(super) fn new(table: &Table) -> Option<Box<Self>> {
        let interleaved = |[left, right]: &[[Sums; TAPS]; 2], tap: usize| {
            let bytes = |i: usize| [left[tap][i] as u8, right[tap][i] as u8];
            halves(from_fn(|i| i16::from_le_bytes(bytes(i))))
        };
        let (pairs, _) = table.as_chunks();
        let arranged = || Self(from_fn(|i| from_fn(|tap| interleaved(&pairs[i], tap))));
        is_x86_feature_detected!("avx2").then(|| Box::new(arranged()))
    }

    pub(super) fn add_to(&self, inputs: &Inputs, source: &[Activations], target: &mut [Sums]) {
        // SAFETY: `new` has seen that the processor has AVX2.
        unsafe { self.add_with_avx2(inputs, source, target) }
    }

    /// Activations are below 128, so the sum of two products never saturates.
    #[target_feature(enable = "avx2")]
    fn add_with_avx2(&self, inputs: &Inputs, source: &[Activations], target: &mut [Sums]) {
        let offsets = inputs.grid.tap_offsets();
        let zero = _mm256_setzero_si256();
        for &slot in &inputs.cells {
            // SAFETY: both types are 32 bytes of plain integers.
            let values: __m256i = unsafe { transmute(source[slot]) };
            let is_zero = _mm256_movemask_epi8(_mm256_cmpeq_epi16(values, zero)) as u32;
            let mut live_pairs = !is_zero & 0x5555_5555;
            // These fourteen, the input and a product fill the sixteen registers.
            let mut sums = [[zero; 2]; TAPS];
            while live_pairs != 0 {
                let pair = live_pairs.trailing_zeros() as usize / 2;
                live_pairs &= live_pairs - 1;
                let input = _mm256_set1_epi16(i16::from_le_bytes(source[slot].as_chunks().0[pair]));
                let sums = sums.as_flattened_mut().iter_mut();
                for (sum, &weights) in sums.zip(self.0[pair].as_flattened()) {
                    *sum = _mm256_add_epi16(*sum, _mm256_maddubs_epi16(input, weights));
                }
            }
            for (sums, &offset) in sums.iter().zip(&offsets) {
                let cell = &mut target[slot.wrapping_add_signed(offset)];
                let [low, high] = halves(*cell);
                let total = [_mm256_add_epi16(low, sums[0]), _mm256_add_epi16(high, sums[1])];
                // SAFETY: both types are 64 bytes of plain integers.
                *cell = unsafe { transmute::<Halves, Sums>(total) };
            }
        }
    }
}

#[inline(always)]
fn halves(sums: Sums) -> Halves {
    // SAFETY: both types are 64 bytes of plain integers.
    unsafe { transmute(sums) }
}
