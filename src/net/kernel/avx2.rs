//! The kernel for x86 processors with AVX2.

#![expect(unsafe_code, reason = "vector instructions chosen at run time")]

use std::arch::x86_64::*;
use std::ops::Range;

use super::vector::{Tiles, Vector};
use super::{Arrange, Filter};
use crate::net::grid::{Grid, Slot, TAPS};
use crate::net::layer::{GROUP, Group, Layer};
use crate::rules::Size;

/// Two vectors for each of the seven taps nearly fill the 16 registers.
const VECTORS: usize = 2;

/// One exists only where the instructions do.
struct Avx2 {
    tiles: Tiles,
    /// The greatest magnitude of a weight of each input channel.
    greatest: Vec<u8>,
}

pub(super) fn detect() -> Option<Arrange> {
    let arrange: Arrange = |weights, outputs| {
        let greatest =
            |channel: &[i8]| channel.iter().fold(0, |most, weight| weight.unsigned_abs().max(most));
        Box::new(Avx2 {
            tiles: Tiles::new(weights, outputs, VECTORS * __m256i::LANES),
            greatest: weights.chunks(TAPS * outputs).map(greatest).collect(),
        })
    };
    (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1")).then_some(arrange)
}

impl Filter for Avx2 {
    fn add_to(&self, grid: Grid, source: &Layer, target: &mut [i32]) {
        // SAFETY: `detect` has seen the instructions.
        unsafe { self.convolve(grid, source, target) }
    }
}

impl Avx2 {
    #[target_feature(enable = "avx2,bmi1")]
    fn convolve(&self, grid: Grid, source: &Layer, target: &mut [i32]) {
        // Nothing is allocated here, or threads would queue for the allocator's lock.
        let mut are_narrow = [false; Size::MAX.side()];
        for (is_narrow, row) in are_narrow.iter_mut().zip(grid.rows()) {
            *is_narrow = self.fits_16_bits(row, source);
        }
        let rows = grid.rows().zip(&are_narrow);
        let narrow = rows.clone().filter_map(|(row, is_narrow)| is_narrow.then_some(row));
        let wide = rows.filter_map(|(row, is_narrow)| (!is_narrow).then_some(row));
        // SAFETY: this function has the instructions.
        unsafe {
            self.tiles.convolve::<Narrow, VECTORS>(grid, narrow, source, target);
            self.tiles.convolve::<__m256i, VECTORS>(grid, wide, source, target);
        }
    }

    /// Whether no sum of a [`Narrow`] can overflow in `row`. It holds what three cells in a line
    /// send from the first two channels of their quads, or from the last two.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn fits_16_bits(&self, row: Range<Slot>, source: &Layer) -> bool {
        let zero = _mm256_setzero_si256();
        let (mut earlier, mut most) = ([zero; 2], _mm_setzero_si128());
        for slot in row {
            let mut bound = zero;
            for (values, weights) in
                source.cell(slot).iter().zip(self.greatest.as_chunks::<GROUP>().0)
            {
                bound = _mm256_adds_epi16(
                    bound,
                    _mm256_maddubs_epi16(vector_of(weights), vector_of(values)),
                );
            }
            let three = _mm256_adds_epi16(bound, _mm256_adds_epi16(earlier[0], earlier[1]));
            earlier = [earlier[1], bound];
            let quads =
                _mm_adds_epi16(_mm256_castsi256_si128(three), _mm256_extracti128_si256::<1>(three));
            let quads = _mm_adds_epi16(quads, _mm_srli_si128::<8>(quads));
            most = _mm_max_epi16(most, _mm_adds_epi16(quads, _mm_srli_si128::<4>(quads)));
        }
        _mm_movemask_epi8(_mm_cmpeq_epi16(most, _mm_set1_epi16(i16::MAX))) == 0
    }
}

#[inline(always)]
fn vector_of(group: &Group) -> __m256i {
    // SAFETY: both types are 32 bytes of plain integers.
    unsafe { std::mem::transmute(*group) }
}

/// Each sum as two halves of 16 bits, which takes half the multiplications.
#[derive(Clone, Copy)]
struct Narrow(__m256i);

impl Vector for Narrow {
    const LANES: usize = __m256i::LANES;

    #[inline(always)]
    unsafe fn splat(number: i32) -> Self {
        // SAFETY: the caller vouches for the instruction.
        Self(unsafe { __m256i::splat(number) })
    }

    #[inline(always)]
    unsafe fn load(numbers: &[i32]) -> Self {
        // SAFETY: likewise.
        Self(unsafe { __m256i::load(numbers) })
    }

    #[inline(always)]
    unsafe fn add_to(self, totals: &mut [i32]) {
        // SAFETY: likewise.
        unsafe { _mm256_madd_epi16(self.0, _mm256_set1_epi16(1)).add_to(totals) }
    }

    #[inline(always)]
    unsafe fn add_dots(self, activations: Self, weights: Self) -> Self {
        // SAFETY: likewise.
        Self(unsafe { _mm256_add_epi16(self.0, _mm256_maddubs_epi16(activations.0, weights.0)) })
    }

    #[inline(always)]
    unsafe fn live_quads(group: &Group) -> u8 {
        // SAFETY: likewise.
        unsafe { __m256i::live_quads(group) }
    }
}

impl Vector for __m256i {
    const LANES: usize = 8;

    #[inline(always)]
    unsafe fn splat(number: i32) -> Self {
        // SAFETY: the caller vouches for the instruction.
        unsafe { _mm256_set1_epi32(number) }
    }

    #[inline(always)]
    unsafe fn load(numbers: &[i32]) -> Self {
        // SAFETY: likewise, and the slice is one vector long.
        unsafe { _mm256_loadu_si256(numbers[..Self::LANES].as_ptr().cast()) }
    }

    #[inline(always)]
    unsafe fn add_to(self, totals: &mut [i32]) {
        // SAFETY: likewise, and `load` has checked the length.
        unsafe {
            let sums = _mm256_add_epi32(self, Self::load(totals));
            _mm256_storeu_si256(totals.as_mut_ptr().cast(), sums);
        }
    }

    /// Activations are below 128, so the sum of two products never saturates its 16 bits.
    #[inline(always)]
    unsafe fn add_dots(self, activations: Self, weights: Self) -> Self {
        // SAFETY: the caller vouches for the instructions.
        unsafe {
            let pairs = _mm256_maddubs_epi16(activations, weights);
            _mm256_add_epi32(self, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
        }
    }

    #[inline(always)]
    unsafe fn live_quads(group: &Group) -> u8 {
        // SAFETY: likewise.
        unsafe {
            let is_live = _mm256_cmpgt_epi32(vector_of(group), _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(is_live)) as u8
        }
    }
}
