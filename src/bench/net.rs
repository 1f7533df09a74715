//! The speed of the network, alone and inside the search.

use std::hint::black_box;
use std::time::Instant;

use crate::limits::Limits;
use crate::net::convolution::Kernel;
use crate::net::weights::Weights;
use crate::net::{Facing, Network};
use crate::rng::{Rng, Seed};
use crate::rules::{Color, Position, Size};
use crate::search::{Engine, Goal};

pub(crate) const SIZES: [Size; 4] = [Size::of::<9>(), Size::STANDARD, Size::of::<13>(), Size::MAX];

const PLIES: usize = 30;
const NODES_PER_MOVE: u64 = 200;
const EVALUATIONS: usize = 2000;

/// A game of the engine against itself on one thread, which is the same on every machine.
pub(crate) struct SearchedGame {
    positions: Vec<Position>,
    pub(crate) nodes: u64,
    pub(crate) nodes_per_second: f64,
}

impl SearchedGame {
    pub(crate) fn play(size: Size) -> Self {
        let limits = Limits { nodes: Some(NODES_PER_MOVE), ..Limits::default() };
        let (mut engine, mut rng) = (Engine::shipped(), Rng::new(Seed(1)));
        let (mut positions, mut nodes) = (Vec::new(), 0);
        let mut next = Some(Position::empty(size, Color::Red));
        let started = Instant::now();
        while let Some(position) = next.filter(|_| positions.len() < PLIES) {
            let analysis = engine.analyse(&position, Goal::Chance, &limits, &mut rng);
            let best = analysis.best_move().filter(|_| !analysis.is_proven);
            next = best.and_then(|cell| position.play(cell).ok());
            nodes += analysis.nodes;
            positions.push(position);
        }
        Self { positions, nodes, nodes_per_second: nodes as f64 / started.elapsed().as_secs_f64() }
    }

    /// Over this game's positions, since the speed depends on how many activations are zero.
    pub(crate) fn evaluations_per_second(&self, kernel: Kernel) -> f64 {
        let network = Network::new(&Weights::shipped(), kernel);
        let started = Instant::now();
        for position in self.positions.iter().cycle().take(EVALUATIONS) {
            black_box(network.evaluate(position, Facing::Upright));
        }
        EVALUATIONS as f64 / started.elapsed().as_secs_f64()
    }
}
