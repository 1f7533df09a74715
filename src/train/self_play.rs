//! The games that the network learns from.

use super::curriculum::Start;
use super::episode::{Episode, Turn};
use super::gumbel;
use crate::net::Network;
use crate::rng::Rng;
use crate::rules::{Color, Position};
use crate::search::Parameters;
use crate::search::worker::Worker;
use crate::theory::{self, Ruling};

/// Beyond this value a game is as good as over, and most moves are played without a search.
pub(super) const DECIDED: f32 = 0.95;
pub(super) const SEARCHED_WHEN_DECIDED: f64 = 0.3;

/// Plays until virtual connections decide the game.
pub(super) fn play(
    start: &Start,
    network: &Network,
    simulations: usize,
    rng: &mut Rng,
) -> Option<Episode> {
    let size = start.size;
    let unsearched = |cell, value| Turn { cell, value, policy: Vec::new() };
    let mut turns: Vec<Turn> = start.moves.iter().map(|&cell| unsearched(cell, 0.0)).collect();
    let empty = Position::empty(size, Color::Red);
    let position = start.moves.iter().try_fold(empty, |at, &cell| at.play(cell)).ok()?;
    let mut worker = Worker::new(network, Parameters::SELF_PLAY, size, rng.seed());
    let mut graph = worker.start(&position);
    loop {
        if graph.is_clear()
            && let Ruling::WonBy(winner) = worker.rule_on_root(&mut graph)
        {
            let carrier = theory::analyze(graph.position()).decided?.carrier;
            let held = graph.position().stones(winner) | carrier;
            let [near, far] = size.edges(winner).map(|edge| edge.flood(held));
            let connection = near & far;
            return Some(Episode { size, winner, connection, turns });
        }
        let turn = if graph.value().abs() > DECIDED && !rng.chance(SEARCHED_WHEN_DECIDED) {
            unsearched(graph.ranked_branches().first()?.cell, graph.value())
        } else {
            let was_proven = graph.proof().is_some();
            let cell = gumbel::search(&mut graph, &mut worker, simulations, rng);
            if !was_proven && graph.is_proven_without_move() {
                // The theory has decided the game after all.
                continue;
            }
            Turn {
                cell: cell?,
                value: gumbel::improved_value(&graph),
                policy: gumbel::improved_policy(&graph),
            }
        };
        graph = worker.advance(graph, turn.cell)?;
        turns.push(turn);
    }
}
