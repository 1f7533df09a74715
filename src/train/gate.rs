//! The match that a new network must win to replace the best one.

use rayon::prelude::*;

use super::curriculum::opening;
use crate::limits::Limits;
use crate::net::Net;
use crate::rng::{Rng, Seed};
use crate::rules::{Position, Size};
use crate::search::{Engine, Goal, Parameters};

const NODES: u64 = 16;
/// The share of the games that the challenger must win.
const PASS_MARK: f64 = 0.55;

/// The challenger's result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gate {
    pub(crate) wins: usize,
    pub(crate) games: usize,
}

impl Gate {
    /// Plays each of `openings` random openings with both colours.
    pub(super) fn play(
        [challenger, holder]: [&Net; 2],
        size: Size,
        openings: usize,
        seed: Seed,
    ) -> Self {
        let wins = (0..openings).into_par_iter().map(|number| {
            let rng = &mut Rng::new(seed.branch(number));
            let (_, start) = opening(size, holder, rng);
            usize::from(first_wins(start, [challenger, holder], rng))
                + usize::from(!first_wins(start, [holder, challenger], rng))
        });
        Self { wins: wins.sum(), games: 2 * openings }
    }

    pub(crate) fn is_passed(self) -> bool {
        self.wins as f64 >= PASS_MARK * self.games as f64
    }
}

/// Plays until a search proves the result.
fn first_wins(start: Position, networks: [&Net; 2], rng: &mut Rng) -> bool {
    let limits = Limits::of_nodes(NODES);
    let mut engines = networks.map(|net| Engine::new(net.clone(), Parameters::default()));
    let mut position = start;
    loop {
        let is_first = position.to_move() == start.to_move();
        let analysis = engines[usize::from(!is_first)].analyze(&position, Goal::Move, &limits, rng);
        match analysis.best_move().map(|cell| position.play(cell)) {
            Some(Ok(next)) if !analysis.is_proven => position = next,
            _ => return is_first == (analysis.chance > 0.5),
        }
    }
}
