//! The kernel for ARM processors with NEON's dot product.

#![expect(unsafe_code, reason = "vector instructions chosen at run time")]

use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected};

use super::vector::{Tiles, Vector};
use super::{Arrange, Filter};
use crate::net::grid::Grid;
use crate::net::layer::{Group, Layer};
use crate::net::rectifier::{Output, rectify};

/// Four vectors for each of the seven taps nearly fill the 32 registers.
const VECTORS: usize = 4;

/// One exists only where the instructions do.
struct Neon(Tiles);

pub(super) fn detect() -> Option<Arrange> {
    let arrange: Arrange =
        |weights, outputs| Box::new(Neon(Tiles::new(weights, outputs, VECTORS * int32x4_t::LANES)));
    is_aarch64_feature_detected!("dotprod").then_some(arrange)
}

impl Filter for Neon {
    fn apply(&self, grid: Grid, source: &Layer, output: Output<'_>) {
        // SAFETY: `detect` has seen the instructions.
        unsafe { convolve(&self.0, grid, source, output.sums) };
        rectify(grid, output);
    }
}

#[target_feature(enable = "neon,dotprod")]
fn convolve(tiles: &Tiles, grid: Grid, source: &Layer, target: &mut [i32]) {
    // SAFETY: this function has the instructions.
    unsafe { tiles.convolve::<int32x4_t, VECTORS>(grid, grid.rows(), source, target) }
}

/// `vdotq_s32`, which stable Rust lacks.
#[inline]
#[target_feature(enable = "neon,dotprod")]
fn signed_dots(mut sums: int32x4_t, left: int32x4_t, right: int32x4_t) -> int32x4_t {
    // SAFETY: this function has the instruction, which touches only these registers.
    unsafe {
        asm!(
            "sdot {sums:v}.4s, {left:v}.16b, {right:v}.16b",
            sums = inout(vreg) sums,
            left = in(vreg) left,
            right = in(vreg) right,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}

impl Vector for int32x4_t {
    const LANES: usize = 4;

    #[inline(always)]
    unsafe fn splat(number: i32) -> Self {
        // SAFETY: the caller vouches for the instruction.
        unsafe { vdupq_n_s32(number) }
    }

    #[inline(always)]
    unsafe fn load(numbers: &[i32]) -> Self {
        // SAFETY: likewise, and the slice is one vector long.
        unsafe { vld1q_s32(numbers[..Self::LANES].as_ptr()) }
    }

    #[inline(always)]
    unsafe fn add_to(self, totals: &mut [i32]) {
        // SAFETY: likewise, and `load` has checked the length.
        unsafe {
            let sums = vaddq_s32(self, Self::load(totals));
            vst1q_s32(totals.as_mut_ptr(), sums);
        }
    }

    /// Activations are below 128, so they can be read as signed.
    #[inline(always)]
    unsafe fn add_dots(self, activations: Self, weights: Self) -> Self {
        // SAFETY: the caller vouches for the instruction.
        unsafe { signed_dots(self, activations, weights) }
    }

    #[inline(always)]
    unsafe fn live_quads(group: &Group) -> u8 {
        const BITS: [u16; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
        // SAFETY: likewise, and the loads read the 32 bytes of a group and the 16 of `BITS`.
        unsafe {
            let uint8x16x2_t(low, high) = vld1q_u8_x2(group.as_ptr());
            let (low, high) = (vreinterpretq_u32_u8(low), vreinterpretq_u32_u8(high));
            let quads = vcombine_u16(vqmovn_u32(low), vqmovn_u32(high));
            vaddvq_u16(vandq_u16(vtstq_u16(quads, quads), vld1q_u16(BITS.as_ptr()))) as u8
        }
    }
}
