//! The convolution in 16 bits, from one group of channels to another.
//!
//! AVX2 has no dot product of four bytes, so this takes the channels in pairs, of which more are zero.
//! What a row sends to each of three rows is summed apart, and widened only at the end.

use std::arch::asm;
use std::arch::x86_64::*;
use std::array::from_fn;
use std::mem::transmute;
use std::ops::Range;

use super::vector_of;
use crate::net::grid::{Grid, Slot, TAPS};
use crate::net::layer::{GROUP, Group, Layer};
use crate::net::rectifier::Output;
use crate::net::shape::Shape;
use crate::rules::Size;

const PAIRS: usize = GROUP / 2;

/// A bit for each channel of a group. A pair goes by its first channel.
type Pairs = u32;
const EVERY_PAIR: Pairs = 0x5555_5555;

/// Sixteen bits for each output of a group, in the order of [`output_in`].
type Sums = [__m256i; 2];
/// Thirty-two bits for each output of a group, in order.
type WideSums = [[__m256i; 2]; 2];
// SAFETY: the type is plain integers.
const ZERO: Sums = unsafe { std::mem::zeroed() };

/// The order that unpacking turns into that of the outputs.
const fn output_in(lane: usize) -> usize {
    lane / 16 * 16 + lane % 8 / 4 * 8 + lane % 16 / 8 * 4 + lane % 4
}

/// What a row has sent to three cells, by the time that it leaves each of its own.
#[derive(Clone, Copy)]
struct Sent {
    above: Sums,
    left: Sums,
    below_left: Sums,
}

type LiveInRow = [Pairs; Size::MAX.side() + 1];
type SentByRow = [Sent; Size::MAX.side() + 1];

const NOTHING: Sent = Sent { above: ZERO, left: ZERO, below_left: ZERO };

/// What is found out about a source before its convolution. It is kept from one to the next, because
/// clearing it would take time.
pub(super) struct Scratch {
    /// By group and row. Known well ahead, these let the processor see early where each loop ends.
    live: [[LiveInRow; Size::MAX.side()]; Shape::LARGEST.width() / GROUP],
    /// The rows in which what three cells send to one output might not fit in 16 bits.
    pub(super) too_large: [bool; Size::MAX.side()],
    /// For three rows in turn.
    sent: [SentByRow; 3],
}

impl Scratch {
    pub(super) const fn new() -> Self {
        Self { live: [[[0; _]; _]; _], too_large: [false; _], sent: [[NOTHING; _]; _] }
    }
}

pub(super) struct PairTile {
    weights: [[Sums; TAPS]; PAIRS],
    /// The greatest magnitude of a weight of each input channel.
    greatest: Group,
    source_group: usize,
    target_group: usize,
    target_groups: usize,
}

impl PairTile {
    /// `weights` are those of the source group alone.
    pub(super) fn new(weights: &[i8], source_group: usize, target_group: usize) -> Self {
        let (rows, _) = weights.as_chunks::<GROUP>();
        let target_groups = rows.len() / (GROUP * TAPS);
        let row = |channel: usize, tap: usize| {
            &rows[(channel * TAPS + tap) * target_groups + target_group]
        };
        let of_pair = |pair: usize, tap| {
            let (first, second) = (row(2 * pair, tap), row(2 * pair + 1, tap));
            let bytes = from_fn(|lane| [first[output_in(lane)], second[output_in(lane)]]);
            // SAFETY: both types are 64 bytes of plain integers.
            unsafe { transmute::<[[i8; 2]; GROUP], Sums>(bytes) }
        };
        let greatest = |channel| {
            let weights = (0..TAPS).flat_map(|tap| row(channel, tap));
            weights.fold(0, |most, weight| weight.unsigned_abs().max(most))
        };
        let weights = from_fn(|pair| from_fn(|tap| of_pair(pair, tap)));
        Self { weights, greatest: from_fn(greatest), source_group, target_group, target_groups }
    }

    /// Notes the live pairs of `source`, and marks the rows that are too large.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) fn survey(&self, grid: Grid, source: &Layer, scratch: &mut Scratch) {
        let greatest = vector_of(&self.greatest);
        let notes = scratch.live[self.source_group].iter_mut().zip(&mut scratch.too_large);
        for (row, (live, is_too_large)) in grid.rows().zip(notes) {
            let (mut earlier, mut most) = (ZERO, _mm_setzero_si128());
            for (slot, live) in row.zip(live) {
                let values = vector_of(source.group(slot, self.source_group));
                let is_live = _mm256_movemask_epi8(_mm256_cmpgt_epi16(values, ZERO[0]));
                *live = is_live.cast_unsigned() & EVERY_PAIR;
                let bound = _mm256_maddubs_epi16(greatest, values);
                let pairs = _mm256_adds_epi16(bound, _mm256_adds_epi16(earlier[0], earlier[1]));
                earlier = [earlier[1], bound];
                let upper = _mm256_extracti128_si256::<1>(pairs);
                let eight = _mm_adds_epi16(_mm256_castsi256_si128(pairs), upper);
                let four = _mm_adds_epi16(eight, _mm_srli_si128::<8>(eight));
                let two = _mm_adds_epi16(four, _mm_srli_si128::<4>(four));
                most = _mm_max_epi16(most, _mm_adds_epi16(two, _mm_srli_si128::<2>(two)));
            }
            *is_too_large |= _mm_extract_epi16::<0>(most) == i32::from(i16::MAX);
        }
    }

    /// Adds the convolution of `source` to `output`, but for the rows that are too large. It
    /// rectifies the sums while they are in registers, which counts once the last group is in them.
    #[target_feature(enable = "avx2,bmi1")]
    pub(super) fn convolve(
        &self,
        grid: Grid,
        source: &Layer,
        output: &mut Output<'_>,
        scratch: &mut Scratch,
    ) {
        let Output { sums: totals, rectifier, activations } = output;
        let (totals, _) = totals.as_chunks_mut::<GROUP>();
        let is_last = (self.source_group + 1) * GROUP == source.width();
        let is_kept = rectifier.is_residual || !is_last;
        let (bias, shift) = (wide_of(rectifier.rounding_bias(self.target_group)), rectifier.shift);
        let mut senders = grid.rows().zip(&scratch.live[self.source_group]).zip(scratch.too_large);
        let mut send_next = |sent: &mut SentByRow| match senders.next() {
            Some(((row, live), false)) => self.sweep(row, live, source, sent),
            _ => sent[..grid.stride()].iter_mut().for_each(|sent| *sent = NOTHING),
        };
        let [mut upper, mut middle, mut lower] = scratch.sent.each_mut();
        upper[..grid.stride()].iter_mut().for_each(|sent| sent.below_left = ZERO);
        send_next(middle);
        for row in grid.rows() {
            send_next(lower);
            let senders = upper[1..].iter().zip(&middle[1..]).zip(&*lower);
            for (slot, ((upper, middle), lower)) in row.zip(senders) {
                let totals = &mut totals[slot * self.target_groups + self.target_group];
                let sums = added([upper.below_left, middle.left, lower.above], wide_of(*totals));
                *activations.group_mut(slot, self.target_group) = rectified(sums, &bias, shift);
                let kept = if is_kept { sums } else { [ZERO; 2] };
                // SAFETY: both types are 128 bytes of plain integers.
                *totals = unsafe { transmute::<WideSums, [i32; GROUP]>(kept) };
            }
            (upper, middle, lower) = (middle, lower, upper);
        }
    }

    /// Works out what the cells of `row` send.
    ///
    /// Most cells end in a mispredicted branch. So little is done after each, and the next cell's
    /// first pair is found before it.
    #[inline]
    #[target_feature(enable = "avx2,bmi1")]
    fn sweep(&self, row: Range<Slot>, live: &LiveInRow, source: &Layer, sent: &mut SentByRow) {
        let (mut sums, mut next) = ([ZERO; TAPS], self.first_of(live[0]));
        for ((slot, &following), sent) in row.clone().zip(&live[1..]).zip(&mut *sent) {
            let cell = source.group(slot, self.source_group).as_ptr();
            let mut pair = next;
            next = self.first_of(following).computed_now();
            while pair.live != 0 {
                // SAFETY: a bit of `live` is set, so it names a pair of the cell and of the weights.
                let (values, weights) = unsafe {
                    (cell.add(pair.channel).cast::<i16>().read_unaligned(), &*pair.weights)
                };
                let mut values = _mm256_set1_epi16(values);
                pair = self.first_of(pair.live & (pair.live - 1));
                for (sum, &weights) in
                    sums.as_flattened_mut().iter_mut().zip(weights.as_flattened())
                {
                    *sum = _mm256_add_epi16(*sum, _mm256_maddubs_epi16(values, weights));
                    keep_order(sum, &mut values);
                }
            }
            *sent = Sent { above: sums[0], left: sums[2], below_left: sums[5] };
            // The next cell reaches four of the same cells, whose sums stay in registers.
            sums = [sums[1], ZERO, sums[3], sums[4], ZERO, sums[6], ZERO];
        }
        sent[row.len()] = Sent { above: sums[0], left: sums[2], below_left: sums[5] };
    }

    #[inline(always)]
    fn first_of(&self, live: Pairs) -> FirstPair {
        let channel = live.trailing_zeros() as usize;
        let offset = channel * (size_of::<[Sums; TAPS]>() / 2);
        FirstPair { live, channel, weights: self.weights.as_ptr().wrapping_byte_add(offset) }
    }
}

/// Some live pairs, and where the first of them is, if there is one.
#[derive(Clone, Copy)]
struct FirstPair {
    live: Pairs,
    channel: usize,
    weights: *const [Sums; TAPS],
}

impl FirstPair {
    /// The same. Left to itself, the compiler puts the work off until it is needed.
    #[inline(always)]
    fn computed_now(mut self) -> Self {
        let mut address = self.weights.expose_provenance();
        // SAFETY: there is no instruction.
        unsafe {
            asm!(
                "/* {} {} {:e} */",
                inout(reg) address,
                inout(reg) self.channel,
                inout(reg) self.live,
                options(nomem, nostack, preserves_flags)
            );
        }
        Self { weights: std::ptr::with_exposed_provenance(address), ..self }
    }
}

/// Changes nothing. Left to itself, the compiler begins the next product early, which takes a
/// seventeenth register and so puts a sum in memory.
#[inline]
#[target_feature(enable = "avx2")]
fn keep_order(sum: &mut __m256i, values: &mut __m256i) {
    // SAFETY: there is no instruction.
    unsafe {
        asm!(
            "/* {} {} */",
            inout(ymm_reg) * sum,
            inout(ymm_reg) * values,
            options(pure, nomem, nostack, preserves_flags)
        );
    }
}

#[inline(always)]
fn wide_of(numbers: [i32; GROUP]) -> WideSums {
    // SAFETY: both types are 128 bytes of plain integers.
    unsafe { transmute(numbers) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn added([first, second, third]: [Sums; 3], mut totals: WideSums) -> WideSums {
    for (half, [low, high]) in totals.iter_mut().enumerate() {
        for (one, other) in [(first[half], second[half]), (third[half], ZERO[half])] {
            let widened = |both| _mm256_madd_epi16(both, _mm256_set1_epi16(1));
            *low = _mm256_add_epi32(*low, widened(_mm256_unpacklo_epi16(one, other)));
            *high = _mm256_add_epi32(*high, widened(_mm256_unpackhi_epi16(one, other)));
        }
    }
    totals
}

#[inline]
#[target_feature(enable = "avx2")]
fn rectified(sums: WideSums, bias: &WideSums, shift: u32) -> Group {
    let shift = _mm256_set1_epi32(shift.cast_signed());
    let rounded = |half: usize, part: usize| {
        _mm256_srav_epi32(_mm256_add_epi32(sums[half][part], bias[half][part]), shift)
    };
    let narrowed = |half| _mm256_packs_epi32(rounded(half, 0), rounded(half, 1));
    let bytes = _mm256_max_epi8(_mm256_packs_epi16(narrowed(0), narrowed(1)), ZERO[0]);
    let in_order = _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    // SAFETY: both types are 32 bytes of plain integers.
    unsafe { transmute(in_order) }
}
