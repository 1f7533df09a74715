//! The convolution, written once over the few vector operations that each processor supplies.

#![expect(unsafe_code, reason = "vector instructions chosen at run time")]

use std::ops::Range;

use crate::net::grid::{Grid, Slot, TAPS};
use crate::net::layer::{Aligned, GROUP, Group, Layer, QUAD, zeros};
use crate::rules::Size;

/// Sums of 32 bits, or as many quads of bytes.
///
/// # Safety
/// Each method may be called only where the processor has the type's instructions.
pub(super) trait Vector: Copy {
    const LANES: usize;

    /// The same number in each lane.
    unsafe fn splat(number: i32) -> Self;

    /// The first lanes of `numbers`.
    unsafe fn load(numbers: &[i32]) -> Self;

    /// Adds the lanes to the first of `totals`.
    unsafe fn add_to(self, totals: &mut [i32]);

    /// Adds to each lane the dot product of its four `activations` and its four `weights`.
    unsafe fn add_dots(self, activations: Self, weights: Self) -> Self;

    /// A bit for each quad of `group` that is not all zero.
    unsafe fn live_quads(group: &Group) -> u8;
}

/// Weights in tiles, each for as many outputs as fit in the registers. A tile holds them by input
/// quad, tap and output, with the four weights of a quad packed into one number.
pub(super) struct Tiles {
    quads: Aligned<i32>,
    outputs: usize,
}

impl Tiles {
    pub(super) fn new(weights: &[i8], outputs: usize, tile_width: usize) -> Self {
        let mut quads = zeros(weights.len() / QUAD);
        let mut places = quads.chunks_exact_mut(tile_width);
        for first_output in (0..outputs).step_by(tile_width) {
            for quad in weights.chunks_exact(QUAD * TAPS * outputs) {
                for (tap, place) in (0..TAPS).zip(&mut places) {
                    for (output, packed) in (first_output..).zip(place) {
                        let weight =
                            |channel| quad[(channel * TAPS + tap) * outputs + output] as u8;
                        *packed = i32::from_le_bytes(std::array::from_fn(weight));
                    }
                }
            }
        }
        Self { quads, outputs }
    }

    /// Adds the convolution of these `rows` of `source` to `target`. The tiles must be `N` vectors wide.
    ///
    /// # Safety
    /// The processor must have the instructions of `V`.
    #[inline(always)]
    pub(super) unsafe fn convolve<V: Vector, const N: usize>(
        &self,
        grid: Grid,
        rows: impl Iterator<Item = Range<Slot>> + Clone,
        source: &Layer,
        target: &mut [i32],
    ) {
        let tile_width = N * V::LANES;
        let tiles = self.quads.chunks_exact(source.width() / QUAD * TAPS * tile_width);
        let mut live = [0; Size::MAX.side()];
        for (number, tile) in tiles.enumerate() {
            let target = &mut target[number * tile_width..];
            // SAFETY: the caller vouches for the instructions, which is all that `V` asks.
            unsafe {
                for row in rows.clone() {
                    // Known well ahead, these let the processor see early where each loop ends.
                    for (live, slot) in live.iter_mut().zip(row.clone()) {
                        *live = live_quads::<V>(source.cell(slot));
                    }
                    let zero = [V::splat(0); N];
                    let mut sums = [zero; TAPS];
                    let [mut above, _, mut beside, _, _, mut below, _] = grid
                        .tap_offsets()
                        .map(|offset| row.start.wrapping_add_signed(offset) * self.outputs);
                    for (&live, slot) in live.iter().zip(row.clone()) {
                        add_cell(&mut sums, source.cell(slot), live, tile);
                        // The next cell reaches four of the same cells, whose sums stay in registers.
                        store(&sums[0], &mut target[above..above + tile_width]);
                        store(&sums[2], &mut target[beside..beside + tile_width]);
                        store(&sums[5], &mut target[below..below + tile_width]);
                        sums = [sums[1], zero, sums[3], sums[4], zero, sums[6], zero];
                        above += self.outputs;
                        beside += self.outputs;
                        below += self.outputs;
                    }
                    store(&sums[0], &mut target[above..above + tile_width]);
                    store(&sums[2], &mut target[beside..beside + tile_width]);
                    store(&sums[5], &mut target[below..below + tile_width]);
                }
            }
        }
    }
}

/// A bit for each quad of `cell` that is not all zero.
#[inline(always)]
unsafe fn live_quads<V: Vector>(cell: &[Group]) -> u64 {
    let (mut live, mut rest) = (0, cell);
    while let [others @ .., group] = rest {
        // SAFETY: the caller vouches for the instructions.
        live = live << (GROUP / QUAD) | u64::from(unsafe { V::live_quads(group) });
        rest = others;
    }
    live
}

/// Adds to the sums of each tap what the `live` quads of `cell` send there.
#[inline(always)]
unsafe fn add_cell<V: Vector, const N: usize>(
    sums: &mut [[V; N]; TAPS],
    cell: &[Group],
    mut live: u64,
    tile: &[i32],
) {
    let quad_length = TAPS * N * V::LANES;
    let (quads, _) = cell.as_flattened().as_chunks::<QUAD>();
    while live != 0 {
        let quad = live.trailing_zeros() as usize;
        live &= live - 1;
        let weights = in_one_register(&tile[quad * quad_length..(quad + 1) * quad_length]);
        // SAFETY: the caller vouches for the instructions.
        unsafe {
            let activations = V::splat(i32::from_le_bytes(quads[quad]));
            for (index, sum) in sums.as_flattened_mut().iter_mut().enumerate() {
                *sum = sum.add_dots(activations, V::load(&weights[index * V::LANES..]));
            }
        }
    }
}

/// The same slice. Left to itself, the compiler addresses each vector of it by a base and an index,
/// which on Intel's processors doubles the operations to issue.
#[inline(always)]
fn in_one_register(numbers: &[i32]) -> &[i32] {
    let mut address = numbers.as_ptr().expose_provenance();
    // SAFETY: there is no instruction, so the address is still that of the slice.
    unsafe {
        std::arch::asm!("/* {} */", inout(reg) address, options(pure, nomem, nostack, preserves_flags));
        std::slice::from_raw_parts(std::ptr::with_exposed_provenance(address), numbers.len())
    }
}

#[inline(always)]
unsafe fn store<V: Vector, const N: usize>(sums: &[V; N], totals: &mut [i32]) {
    for (index, sum) in sums.iter().enumerate() {
        // SAFETY: the caller vouches for the instructions.
        unsafe { sum.add_to(&mut totals[index * V::LANES..]) };
    }
}
