//! The kernel for x86 processors with AVX-512 VNNI.

#![expect(unsafe_code, reason = "vector instructions chosen at run time")]

use std::arch::x86_64::*;

use super::vector::{Tiles, Vector};
use super::{Arrange, Filter};
use crate::net::grid::Grid;
use crate::net::layer::{Group, Layer};
use crate::net::rectifier::{Output, rectify};

/// A filter whose tiles are `N` vectors wide. One exists only where the instructions do.
struct Avx512<const N: usize>(Tiles);

pub(super) fn detect() -> Option<Arrange> {
    // Four vectors for each of the seven taps nearly fill the 32 registers.
    let arrange: Arrange = |weights, outputs| match outputs % (4 * __m512i::LANES) {
        0 => Box::new(Avx512::<4>(Tiles::new(weights, outputs, 4 * __m512i::LANES))),
        _ => Box::new(Avx512::<2>(Tiles::new(weights, outputs, 2 * __m512i::LANES))),
    };
    let is_present = is_x86_feature_detected!("avx512vnni")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("bmi1");
    is_present.then_some(arrange)
}

impl<const N: usize> Filter for Avx512<N> {
    fn apply(&self, grid: Grid, source: &Layer, output: Output<'_>) {
        // SAFETY: `detect` has seen the instructions.
        unsafe { convolve::<N>(&self.0, grid, source, output.sums) };
        rectify(grid, output);
    }
}

#[target_feature(enable = "avx512vnni,avx512vl,bmi1")]
fn convolve<const N: usize>(tiles: &Tiles, grid: Grid, source: &Layer, target: &mut [i32]) {
    // SAFETY: this function has the instructions.
    unsafe { tiles.convolve::<__m512i, N>(grid, grid.rows(), source, target) }
}

impl Vector for __m512i {
    const LANES: usize = 16;

    #[inline(always)]
    unsafe fn splat(number: i32) -> Self {
        // SAFETY: the caller vouches for the instruction.
        unsafe { _mm512_set1_epi32(number) }
    }

    #[inline(always)]
    unsafe fn load(numbers: &[i32]) -> Self {
        // SAFETY: likewise, and the slice is one vector long.
        unsafe { _mm512_loadu_epi32(numbers[..Self::LANES].as_ptr()) }
    }

    #[inline(always)]
    unsafe fn add_to(self, totals: &mut [i32]) {
        // SAFETY: likewise, and `load` has checked the length.
        unsafe {
            let sums = _mm512_add_epi32(self, Self::load(totals));
            _mm512_storeu_epi32(totals.as_mut_ptr(), sums);
        }
    }

    #[inline(always)]
    unsafe fn add_dots(self, activations: Self, weights: Self) -> Self {
        // SAFETY: the caller vouches for the instruction.
        unsafe { _mm512_dpbusd_epi32(self, activations, weights) }
    }

    #[inline(always)]
    unsafe fn live_quads(group: &Group) -> u8 {
        // SAFETY: likewise, and a group is the 32 bytes that are read.
        unsafe {
            let quads = _mm256_loadu_si256(group.as_ptr().cast());
            _mm256_test_epi32_mask(quads, quads)
        }
    }
}
