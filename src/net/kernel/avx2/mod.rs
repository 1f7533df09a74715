//! The kernel for x86 processors with AVX2.
//!
//! Nearly every row is summed in 16 bits, by [`pairs`]. The others take the common way, in 32.

#![expect(unsafe_code, reason = "vector instructions chosen at run time")]

mod pairs;

use std::arch::x86_64::*;
use std::cell::RefCell;

use self::pairs::{PairTile, Scratch};
use super::vector::{Tiles, Vector};
use super::{Arrange, Filter};
use crate::net::grid::{Grid, TAPS};
use crate::net::layer::{GROUP, Group, Layer};
use crate::net::rectifier::Output;

/// Two vectors for each of the seven taps nearly fill the 16 registers.
const VECTORS: usize = 2;

/// One exists only where the instructions do.
struct Avx2 {
    narrow: Vec<PairTile>,
    wide: Tiles,
}

pub(super) fn detect() -> Option<Arrange> {
    let arrange: Arrange = |weights, outputs| {
        let sources = weights.chunks(GROUP * TAPS * outputs).enumerate();
        let narrow = sources.flat_map(|(source, weights)| {
            (0..outputs / GROUP).map(move |target| PairTile::new(weights, source, target))
        });
        let wide = Tiles::new(weights, outputs, VECTORS * __m256i::LANES);
        Box::new(Avx2 { narrow: narrow.collect(), wide })
    };
    (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1")).then_some(arrange)
}

impl Filter for Avx2 {
    fn apply(&self, grid: Grid, source: &Layer, output: Output<'_>) {
        thread_local!(static SCRATCH: RefCell<Scratch> = const { RefCell::new(Scratch::new()) });
        // SAFETY: `detect` has seen the instructions.
        SCRATCH.with_borrow_mut(|scratch| unsafe { self.convolve(grid, source, output, scratch) });
    }
}

impl Avx2 {
    #[target_feature(enable = "avx2,bmi1")]
    fn convolve(&self, grid: Grid, source: &Layer, mut output: Output<'_>, scratch: &mut Scratch) {
        scratch.too_large.fill(false);
        for tile in &self.narrow {
            tile.survey(grid, source, scratch);
        }
        let rows = grid.rows().zip(scratch.too_large);
        let rows = rows.filter_map(|(row, is_too_large)| is_too_large.then_some(row));
        // SAFETY: this function has the instructions.
        unsafe { self.wide.convolve::<__m256i, VECTORS>(grid, rows, source, output.sums) };
        for tile in &self.narrow {
            tile.convolve(grid, source, &mut output, scratch);
        }
    }
}

#[inline(always)]
fn vector_of(group: &Group) -> __m256i {
    // SAFETY: both types are 32 bytes of plain integers.
    unsafe { std::mem::transmute(*group) }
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
