//! The convolution for x86 processors with AVX2, which multiply two channels at a time.

#![expect(unsafe_code, reason = "vector instructions chosen at run time")]

use std::arch::x86_64::*;
use std::array::from_fn;
use std::mem::transmute;

use super::convolution::{Sums, Table};
use super::grid::{Slot, TAPS};
use super::inputs::Inputs;
use super::{Activations, CHANNELS};

/// A vector for each half of a cell's channels.
type Halves = [__m256i; 2];

/// For each pair of input channels and each tap, the two weights of every output, side by side.
/// One exists only where AVX2 does.
pub(super) struct Pairs([[Halves; TAPS]; CHANNELS / 2]);

impl Pairs {
    pub(super) fn new(table: &Table) -> Option<Box<Self>> {
        let interleaved = |[left, right]: &[[[i16; CHANNELS]; TAPS]; 2], tap: usize| {
            let bytes = |i: usize| [left[tap][i] as u8, right[tap][i] as u8];
            halves(Sums(from_fn(|i| i16::from_le_bytes(bytes(i)))))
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
        let zero = [_mm256_setzero_si256(); 2];
        let mut store = |slot: Slot, tap: usize, sums: &[Halves; TAPS]| {
            let cell = &mut target[slot.wrapping_add_signed(offsets[tap])];
            let [low, high] = halves(*cell);
            let total = [_mm256_add_epi16(low, sums[tap][0]), _mm256_add_epi16(high, sums[tap][1])];
            // SAFETY: both types are 64 bytes of plain integers.
            *cell = unsafe { transmute::<Halves, Sums>(total) };
        };
        for row in inputs.grid.rows() {
            // These fourteen, the input and a product fill the sixteen registers.
            let mut sums = [zero; TAPS];
            for slot in row.clone() {
                let mut live = live_pairs(&source[slot]);
                while live != 0 {
                    let pair = live.trailing_zeros() as usize / 2;
                    live &= live - 1;
                    let input = i16::from_le_bytes(source[slot].as_chunks().0[pair]);
                    let input = _mm256_set1_epi16(input);
                    let sums = sums.as_flattened_mut().iter_mut();
                    for (sum, &weights) in sums.zip(self.0[pair].as_flattened()) {
                        *sum = _mm256_add_epi16(*sum, _mm256_maddubs_epi16(input, weights));
                    }
                }
                // The next cell reaches four of the same cells, whose sums stay in registers.
                for tap in [0, 2, 5] {
                    store(slot, tap, &sums);
                }
                sums = [sums[1], zero, sums[3], sums[4], zero, sums[6], zero];
            }
            for tap in [0, 2, 3, 5] {
                store(row.end, tap, &sums);
            }
        }
    }
}

/// Bit `2 * pair` is set for each pair of channels that is not zero.
#[target_feature(enable = "avx2")]
fn live_pairs(cell: &Activations) -> u32 {
    // SAFETY: both types are 32 bytes of plain integers.
    let values: __m256i = unsafe { transmute(*cell) };
    let is_zero = _mm256_movemask_epi8(_mm256_cmpeq_epi16(values, _mm256_setzero_si256()));
    !(is_zero as u32) & 0x5555_5555
}

#[inline(always)]
fn halves(sums: Sums) -> Halves {
    // SAFETY: both types are 64 bytes of plain integers.
    unsafe { transmute(sums) }
}
