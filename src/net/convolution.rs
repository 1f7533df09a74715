//! One layer in integers: 7-bit activations times 8-bit weights, summed in 16 bits.
//!
//! Training leaves most activations at zero, so each cell sends only its others on to its
//! neighbours. Sums wrap, which makes their order irrelevant; training keeps the totals in range.

use std::array::from_fn;

use multiversion::multiversion;

#[cfg(target_arch = "x86_64")]
use super::avx2;
use super::grid::TAPS;
use super::inputs::Inputs;
use super::weights::{BIAS, Filter};
use super::{Activations, CHANNELS, ONE};

/// A weight of 1 is `1 << WEIGHT_SHIFT`.
const WEIGHT_SHIFT: i32 = 7;

/// One cell of one layer, before it is rectified. It fills a cache line, and never straddles two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub(super) struct Sums(pub(super) [i16; CHANNELS]);

impl Sums {
    pub(super) const ZERO: Self = Self([0; CHANNELS]);
}

/// By input channel, tap and output channel. Each fits a byte.
pub(super) type Table = [[[i16; CHANNELS]; TAPS]; CHANNELS];

/// The code that does the arithmetic. Both give the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kernel {
    /// Plain loops, for the compiler to vectorise.
    Portable,
    /// Falls back to those on a processor without AVX2.
    #[cfg(target_arch = "x86_64")]
    Avx2,
}

impl Kernel {
    /// The fastest that this processor runs.
    pub(crate) fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            return Self::Avx2;
        }
        Self::Portable
    }
}

pub(super) struct Convolution {
    weights: Arranged,
    bias: Sums,
}

/// The weights, in the order that a kernel reads them.
enum Arranged {
    Portable(Box<Table>),
    #[cfg(target_arch = "x86_64")]
    Avx2(Box<avx2::Pairs>),
}

impl Convolution {
    pub(super) fn new(filter: &Filter, kernel: Kernel) -> Self {
        let scale = f32::from(1i16 << WEIGHT_SHIFT);
        let table = from_fn(|input| {
            let rows = &filter[input * TAPS..];
            let outputs: [_; CHANNELS] =
                from_fn(|output| rounded_together(from_fn(|tap| rows[tap][output] * scale)));
            from_fn(|tap| outputs.map(|taps| i16::from(taps[tap])))
        });
        let vectors = match kernel {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => avx2::Pairs::new(&table).map(Arranged::Avx2),
            Kernel::Portable => None,
        };
        Self {
            weights: vectors.unwrap_or_else(|| Arranged::Portable(Box::new(table))),
            bias: Sums(filter[BIAS].map(|bias| (bias * f32::from(ONE) * scale).round() as i16)),
        }
    }

    /// Adds the convolution of `source` to `target`, whose border is left with rubbish.
    pub(super) fn add_to(&self, inputs: &Inputs, source: &[Activations], target: &mut [Sums]) {
        add_bias(&self.bias, target);
        match &self.weights {
            Arranged::Portable(table) => add_portably(table, inputs, source, target),
            #[cfg(target_arch = "x86_64")]
            Arranged::Avx2(pairs) => pairs.add_to(inputs, source, target),
        }
    }
}

/// Rounds the weights between two channels so that their total is rounded too. Neighbouring cells
/// are much alike, so an error in that total matters more than one in a single weight.
fn rounded_together(exact: [f32; TAPS]) -> [i8; TAPS] {
    let mut whole = exact.map(f32::round);
    let shortfall = exact.iter().sum::<f32>().round() - whole.iter().sum::<f32>();
    let step = shortfall.signum();
    for _ in 0..(shortfall.abs() as usize).min(TAPS) {
        let remainder = |tap: &usize| step * (exact[*tap] - whole[*tap]);
        let nearest = (0..TAPS).max_by(|a, b| remainder(a).total_cmp(&remainder(b)));
        whole[nearest.unwrap_or(0)] += step;
    }
    whole.map(|weight| weight as i8)
}

#[multiversion(targets("x86_64+avx2"))]
fn add_bias(bias: &Sums, target: &mut [Sums]) {
    for sums in target {
        add_scaled(&mut sums.0, 1, &bias.0);
    }
}

/// Rounds sums to activations, from 0 to 127.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn rectify(sums: &[Sums], activations: &mut [Activations]) {
    for (cell, sums) in activations.iter_mut().zip(sums) {
        for (activation, sum) in cell.iter_mut().zip(&sums.0) {
            *activation = (((sum >> (WEIGHT_SHIFT - 1)) + 1) >> 1).clamp(0, 127) as u8;
        }
    }
}

fn add_portably(table: &Table, inputs: &Inputs, source: &[Activations], target: &mut [Sums]) {
    let offsets = inputs.grid.tap_offsets();
    for &slot in &inputs.cells {
        let mut sums = [[0; CHANNELS]; TAPS];
        for (&value, weights) in source[slot].iter().zip(table) {
            if value != 0 {
                add_scaled(sums.as_flattened_mut(), value.into(), weights.as_flattened());
            }
        }
        for (sums, offset) in sums.iter().zip(offsets) {
            add_scaled(&mut target[slot.wrapping_add_signed(offset)].0, 1, sums);
        }
    }
}

#[inline(always)]
fn add_scaled(sums: &mut [i16], factor: i16, values: &[i16]) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum = sum.wrapping_add(value.wrapping_mul(factor));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::Facing;
    use crate::rng::{Rng, Seed};
    use crate::rules::{Color, Position, Size};

    #[test]
    fn rounding_keeps_the_total_by_moving_the_closest_calls() {
        let exact = [0.4, 0.3, 2.45, 0.2, -1.0, 0.35, 0.1];
        assert_eq!(rounded_together(exact), [1, 0, 3, 0, -1, 0, 0]);
        assert_eq!(rounded_together(exact.map(|x| -x)), [-1, 0, -3, 0, 1, 0, 0]);
    }

    #[test]
    fn kernels_give_the_same_bits_even_when_sums_overflow() {
        let mut rng = Rng::new(Seed(1));
        for (size, spread) in Size::all().zip([0.05, 0.3, 4.0].into_iter().cycle()) {
            let filter = from_fn(|_| from_fn(|_| (rng.fraction() as f32 - 0.5) * spread));
            let inputs = Inputs::new(&Position::empty(size, Color::Red), Facing::Upright);
            let noise = |_| from_fn(|_| (rng.below(2) * rng.below(128)) as u8);
            let source: Vec<Activations> = (0..inputs.grid.len()).map(noise).collect();
            let start = vec![Sums([7; CHANNELS]); source.len()];
            let [portable, fastest] = [Kernel::Portable, Kernel::fastest()].map(|kernel| {
                let mut target = start.clone();
                Convolution::new(&filter, kernel).add_to(&inputs, &source, &mut target);
                target
            });
            assert_ne!(portable, start);
            assert_eq!(portable, fastest);
        }
    }
}
