//! The speed of the network, alone and inside the search.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use crate::limits::Limits;
use crate::net::grid::TAPS;
use crate::net::inputs::Inputs;
use crate::net::layer::{Layer, QUAD};
use crate::net::network::Stage;
use crate::net::weights::Weights;
use crate::net::{Facing, Kernel, Net, Network};
use crate::rng::{Rng, Seed};
use crate::rules::{Color, Position, Size};
use crate::search::{Engine, Goal};

pub(crate) const SIZES: [Size; 4] = [Size::of::<9>(), Size::STANDARD, Size::of::<13>(), Size::MAX];

const PLIES: usize = 30;
const NODES_PER_MOVE: u64 = 200;
const SEARCH_TIME: Duration = Duration::from_millis(300);

/// A game of the engine against itself on one thread, which is the same on every machine.
pub(crate) struct SearchedGame {
    positions: Vec<Position>,
    pub(crate) nodes: u64,
}

impl SearchedGame {
    pub(crate) fn play(size: Size, net: &Net) -> Self {
        let limits = Limits::of_nodes(NODES_PER_MOVE);
        let (mut engine, mut rng) = (Engine::master(net), Rng::new(Seed(1)));
        let (mut positions, mut nodes) = (Vec::new(), 0);
        let mut next = Some(Position::empty(size, Color::Red));
        while let Some(position) = next.filter(|_| positions.len() < PLIES) {
            let analysis = engine.analyze(&position, Goal::Chance, &limits, &mut rng);
            let best = analysis.best_move().filter(|_| !analysis.is_proven);
            next = best.and_then(|cell| position.play(cell).ok());
            nodes += analysis.nodes;
            positions.push(position);
        }
        Self { positions, nodes }
    }

    /// In long searches of some of this game's positions.
    pub(crate) fn nodes_per_second(&self, net: &Net, threads: NonZeroUsize) -> f64 {
        let limits = Limits { time: Some(SEARCH_TIME), threads, ..Limits::default() };
        let search = |position| {
            let mut engine = Engine::master(net);
            engine.analyze(position, Goal::Chance, &limits, &mut Rng::new(Seed(1))).nodes
        };
        let started = Instant::now();
        let nodes: u64 = self.positions.iter().step_by(PLIES / 5).map(search).sum();
        nodes as f64 / started.elapsed().as_secs_f64()
    }

    /// The multiply-adds of the vector kernels in a mean evaluation: those of the quads that are not zero.
    pub(crate) fn products(&self, weights: &Weights, network: &Network) -> f64 {
        let live = |layer: &Layer| {
            layer.values().as_chunks::<QUAD>().0.iter().filter(|&&quad| quad != [0; QUAD]).count()
        };
        let mut quads = 0;
        for position in &self.positions {
            let inputs = Inputs::new(position, Facing::Upright);
            quads += live(&inputs.planes);
            network.trunk(&inputs, |stage, layer| {
                quads += if stage == Stage::Hidden { 0 } else { live(layer) };
            });
        }
        (quads * QUAD * TAPS * weights.shape.width()) as f64 / self.positions.len() as f64
    }

    /// Over this game's positions, since the speed depends on how many activations are zero.
    pub(crate) fn evaluations_per_second(&self, weights: &Weights, kernel: Kernel) -> f64 {
        let network = Network::new(weights, kernel);
        let started = Instant::now();
        let mut evaluations = 0;
        while started.elapsed() < SEARCH_TIME {
            for position in &self.positions {
                black_box(network.evaluate(position, Facing::Upright));
            }
            evaluations += self.positions.len();
        }
        evaluations as f64 / started.elapsed().as_secs_f64()
    }
}
