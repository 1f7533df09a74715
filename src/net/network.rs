//! The whole network in integers.

use std::fmt;

use super::convolution::{Convolution, Precision};
use super::evaluation::Evaluation;
use super::grid::Facing;
use super::heads::{Heads, logits};
use super::inputs::Inputs;
use super::kernel::Kernel;
use super::layer::{Layer, zeros};
use super::pooling::pool;
use super::shape::Shape;
use super::weights::Weights;
use crate::rules::Position;

/// Trained weights, rounded for speed. It gives the same bits on every machine.
pub(crate) struct Network {
    shape: Shape,
    games: u64,
    /// The first, then two for each residual block.
    convolutions: Vec<Convolution>,
    heads: Heads,
}

/// Which of a block's layers an observer is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// What the first convolution reads.
    Input,
    /// What it writes.
    Hidden,
    /// That after pooling, which the second convolution reads.
    Pooled,
}

impl Network {
    pub(crate) fn new(weights: &Weights, kernel: Kernel) -> Self {
        let precision = Precision::of(weights);
        let mut convolutions: Vec<Convolution> = Vec::new();
        for (index, filter) in weights.shape.filters().enumerate() {
            let convolution = Convolution::new(weights, &filter, precision, kernel);
            convolutions.push(match index {
                0 => convolution,
                _ if index % 2 == 1 => convolution.hidden(),
                _ => convolution.after(&convolutions[index - 2]),
            });
        }
        Self {
            shape: weights.shape,
            games: weights.games,
            convolutions,
            heads: Heads::new(weights),
        }
    }

    /// Judges a position that nobody has won.
    pub(crate) fn evaluate(&self, position: &Position, facing: Facing) -> Evaluation {
        self.evaluate_at(1.0, position, facing)
    }

    /// The same, with the policy's logits divided by `temperature`.
    pub(crate) fn evaluate_at(
        &self,
        temperature: f32,
        position: &Position,
        facing: Facing,
    ) -> Evaluation {
        let inputs = Inputs::new(position, facing);
        let (win, mut moves) =
            logits(&self.heads, &inputs, &self.trunk(&inputs, |_, _| {}), position.free());
        moves.iter_mut().for_each(|(_, logit)| *logit /= temperature);
        Evaluation::from_logits(win, moves)
    }

    /// The value of a position that nobody has won, as the mean of both its facings.
    pub(crate) fn mean_value(&self, position: &Position) -> f32 {
        let [upright, turned] = Facing::ALL.map(|facing| self.evaluate(position, facing).value);
        (upright + turned) / 2.0
    }

    /// The last layer. `observe` is shown the others in order.
    pub(crate) fn trunk(&self, inputs: &Inputs, mut observe: impl FnMut(Stage, &Layer)) -> Layer {
        let (grid, width) = (inputs.grid, self.shape.width());
        let [mut stream_sums, mut hidden_sums] = [(); 2].map(|()| zeros(grid.len() * width));
        let [mut stream, mut hidden] = [(); 2].map(|()| Layer::zeros(grid, width));
        self.convolutions[0].apply(grid, &inputs.planes, &mut stream_sums, &mut stream);
        let (blocks, _) = self.convolutions[1..].as_chunks();
        for ([first, second], pooling) in blocks.iter().zip(self.shape.poolings()) {
            observe(Stage::Input, &stream);
            first.apply(grid, &stream, &mut hidden_sums, &mut hidden);
            observe(Stage::Hidden, &hidden);
            pool(inputs, pooling, &mut hidden);
            observe(Stage::Pooled, &hidden);
            second.apply(grid, &hidden, &mut stream_sums, &mut stream);
        }
        stream
    }
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, from {} games", self.shape, self.games)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::layer::GREATEST_ACTIVATION;
    use crate::rng::{Rng, Seed};
    use crate::rules::{Color, Size};
    use crate::testing::random_position;

    fn fingerprint(network: &Network) -> u32 {
        let mut rng = Rng::new(Seed(1));
        let sizes = Size::all().zip(Facing::ALL.into_iter().cycle());
        let numbers = sizes.flat_map(|(size, facing)| {
            let position = random_position(size, size.area() / 4, &mut rng);
            let evaluation = network.evaluate(&position, facing);
            let policy = evaluation.policy.into_iter().map(|(_, share)| share);
            policy.chain([evaluation.value])
        });
        numbers.fold(0, |hash: u32, number| hash.wrapping_mul(31).wrapping_add(number.to_bits()))
    }

    #[test]
    fn the_small_network_has_one_fingerprint_with_every_kernel_on_every_machine() {
        for kernel in Kernel::available() {
            assert_eq!(
                fingerprint(&Network::new(&Weights::small(), kernel)),
                1_809_057_577,
                "{kernel}"
            );
        }
    }

    /// This changes when the network is replaced.
    #[test]
    fn the_large_network_has_one_fingerprint_on_every_machine() {
        assert_eq!(fingerprint(&Network::new(&Weights::large(), Kernel::fastest())), 3_065_145_444);
    }

    #[test]
    fn every_kernel_agrees_on_the_large_network() {
        let with = |kernel| fingerprint(&Network::new(&Weights::large(), kernel));
        let fastest = with(Kernel::fastest());
        for kernel in Kernel::available() {
            assert_eq!(with(kernel), fastest, "{kernel}");
        }
    }

    #[test]
    fn the_largest_weights_saturate_the_largest_network_and_overflow_nothing() {
        let shape = Shape::LARGEST;
        let weights = Weights { shape, numbers: vec![1e30; shape.len()], games: 0 };
        let network = Network::new(&weights, Kernel::fastest());
        let position = Position::empty(Size::of::<3>(), Color::Red);
        let inputs = Inputs::new(&position, Facing::Upright);
        let trunk = network.trunk(&inputs, |_, _| {});
        let mut activations = inputs.cells.iter().flat_map(|&slot| trunk.cell(slot).as_flattened());
        assert!(activations.all(|&activation| activation == GREATEST_ACTIVATION));
        assert!(network.evaluate(&position, Facing::Upright).value > 0.99);
    }
}
