//! The whole network in integers.

use std::array::from_fn;
use std::sync::LazyLock;

use multiversion::multiversion;

use super::convolution::{Convolution, Kernel, Sums, rectify};
use super::grid::{Facing, Slot};
use super::inputs::Inputs;
use super::weights::{HEAD_ROWS, POLICY, VALUE, VALUE_HIDDEN, Weights};
use super::{Activations, CHANNELS, Evaluation, ONE};
use crate::rules::Position;

/// A weight of 1 in the heads, which are small enough to afford 16 bits.
const HEAD_ONE: i32 = 1024;

/// Trained weights, rounded for speed. It gives the same bits on every machine.
pub(crate) struct Network {
    convolutions: Vec<Convolution>,
    heads: [[i16; CHANNELS]; HEAD_ROWS],
}

impl Network {
    /// The network that is built in. The first call prepares it.
    pub(crate) fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Network> =
            LazyLock::new(|| Network::new(&Weights::shipped(), Kernel::fastest()));
        &SHIPPED
    }

    pub(crate) fn new(weights: &Weights, kernel: Kernel) -> Self {
        let round = |weight: f32| (weight * HEAD_ONE as f32).round() as i16;
        Self {
            convolutions: weights.filters().iter().map(|f| Convolution::new(f, kernel)).collect(),
            heads: from_fn(|row| weights.rows[row].map(round)),
        }
    }

    /// Judges a position that nobody has won.
    pub(crate) fn evaluate(&self, position: &Position, facing: Facing) -> Evaluation {
        let inputs = Inputs::new(position, facing);
        let trunk = self.trunk(&inputs);
        let logits = position.free().iter().map(|cell| {
            let products = trunk[inputs.grid.slot(cell)].iter().zip(self.heads[POLICY]);
            let sum: i32 = products.map(|(&x, w)| i32::from(x) * i32::from(w)).sum();
            (cell, sum as f32 / (HEAD_ONE * i32::from(ONE)) as f32)
        });
        Evaluation::from_logits(self.win_logit(&inputs.cells, &trunk), logits.collect())
    }

    /// The last layer.
    fn trunk(&self, inputs: &Inputs) -> Vec<Activations> {
        let mut stream = vec![Sums::ZERO; inputs.grid.len()];
        let mut hidden = stream.clone();
        let mut active = vec![[0; CHANNELS]; inputs.grid.len()];
        self.convolutions[0].add_to(inputs, &inputs.planes, &mut stream);
        for [first, second] in self.convolutions[1..].as_chunks().0 {
            rectify(&stream, &mut active);
            hidden.fill(Sums::ZERO);
            first.add_to(inputs, &active, &mut hidden);
            rectify(&hidden, &mut active);
            pool(inputs, &mut active);
            second.add_to(inputs, &active, &mut stream);
        }
        rectify(&stream, &mut active);
        active
    }

    fn win_logit(&self, cells: &[Slot], trunk: &[Activations]) -> f32 {
        /// Means are small, so they get bits below those of an activation.
        const FINE: i32 = 16;
        let mut totals = [0; CHANNELS];
        for &slot in cells {
            for (total, &value) in totals.iter_mut().zip(&trunk[slot]) {
                *total += i32::from(value);
            }
        }
        let area = cells.len() as i32;
        let means = totals.map(|total| (total * FINE + area / 2) / area);
        let greatest = maxima(cells, trunk).map(|value| i32::from(value) * FINE);
        let one = i32::from(ONE) * FINE;
        let mut hidden = [0i64; CHANNELS];
        let pooled = means.into_iter().chain(greatest).chain([one]);
        for (value, weights) in pooled.zip(&self.heads[VALUE_HIDDEN]) {
            for (sum, &weight) in hidden.iter_mut().zip(weights) {
                *sum += i64::from(value * i32::from(weight));
            }
        }
        let products = hidden.into_iter().zip(self.heads[VALUE]);
        let sum: i64 = products.map(|(x, w)| x.max(0) * i64::from(w)).sum();
        sum as f32 / (one * HEAD_ONE * HEAD_ONE) as f32
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn pool(inputs: &Inputs, layer: &mut [Activations]) {
    for (slots, channels) in inputs.pools() {
        // The other channels stay zero, so that whole cells can be compared at once.
        let mut shared = [0; CHANNELS];
        shared[channels.clone()].copy_from_slice(&maxima(slots, layer)[channels]);
        for &slot in slots {
            raise(&mut layer[slot], &shared);
        }
    }
}

#[inline(always)]
fn maxima(slots: &[Slot], layer: &[Activations]) -> Activations {
    let mut greatest = [0; CHANNELS];
    for &slot in slots {
        raise(&mut greatest, &layer[slot]);
    }
    greatest
}

#[inline(always)]
fn raise(values: &mut Activations, floor: &Activations) {
    for (value, &floor) in values.iter_mut().zip(floor) {
        *value = floor.max(*value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::{Rng, Seed};
    use crate::rules::Size;
    use crate::testing::random_position;

    fn evaluations(network: &Network) -> Vec<Evaluation> {
        let mut rng = Rng::new(Seed(1));
        let sizes = Size::all().zip(Facing::ALL.into_iter().cycle());
        let evaluate = |(size, facing): (Size, _)| {
            network.evaluate(&random_position(size, size.area() / 4, &mut rng), facing)
        };
        sizes.map(evaluate).collect()
    }

    #[test]
    fn the_portable_kernel_gives_the_same_evaluations() {
        let portable = Network::new(&Weights::shipped(), Kernel::Portable);
        assert_eq!(evaluations(&portable), evaluations(Network::shipped()));
    }

    /// This and Strong's pinned game change when the network is replaced.
    #[test]
    fn the_shipped_network_has_the_same_fingerprint_on_every_machine() {
        let numbers = evaluations(Network::shipped()).into_iter().flat_map(|evaluation| {
            let policy = evaluation.policy.into_iter().map(|(_, share)| share);
            policy.chain([evaluation.value])
        });
        let mix = |hash: u32, number: f32| hash.wrapping_mul(31).wrapping_add(number.to_bits());
        assert_eq!(numbers.fold(0, mix), 1_809_057_577);
    }
}
