//! The games that the network learns from.

use super::episode::{Episode, Turn};
use super::gumbel;
use crate::net::{Facing, Network};
use crate::rng::Rng;
use crate::rules::{Cell, Color, Position, Size};
use crate::search::referee::Ruling;
use crate::search::scout::Scout;
use crate::theory;

/// Beyond this value a game is as good as over, and most moves are played without a search.
const DECIDED: f32 = 0.95;
const SEARCHED_WHEN_DECIDED: f64 = 0.3;

/// From how many games on, which sides are played. Small boards teach tactics at little cost.
const CURRICULUM: [(u64, &[usize]); 6] = [
    (0, &[4, 5, 5, 6]),
    (1_500, &[5, 6, 7, 7, 7, 8, 9]),
    (6_000, &[7, 8, 9, 9, 9, 10, 11]),
    (12_000, &[7, 9, 9, 10, 11, 11, 11, 11]),
    (20_000, &[7, 9, 9, 10, 11, 11, 11, 11, 11, 11, 12, 13, 13]),
    (50_000, &[7, 9, 9, 9, 10, 11, 11, 11, 11, 11, 11, 11, 12, 13, 13, 13, 13, 15]),
];

/// A board for a network that has learnt from `games` games.
pub(super) fn board_size(games: u64, rng: &mut Rng) -> Size {
    let stage = CURRICULUM.iter().rfind(|stage| stage.0 <= games);
    let side = stage.and_then(|stage| rng.pick(stage.1.iter()));
    side.and_then(|&side| Size::new(side)).unwrap_or(Size::STANDARD)
}

/// A few random stones and the position after them. Even positions teach most, so they are
/// preferred.
pub(super) fn opening(size: Size, network: &Network, rng: &mut Rng) -> (Vec<Cell>, Position) {
    let stones = [0, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 3, 3, 4, 5, 7][rng.below(16)].min(size.side());
    loop {
        let mut cells: Vec<Cell> = size.cells().iter().collect();
        rng.shuffle(&mut cells);
        cells.truncate(stones);
        let empty = Position::empty(size, Color::Red);
        let position = cells.iter().fold(empty, |at, &cell| at.play(cell).unwrap_or(at));
        let value = network.evaluate(&position, Facing::Upright).value;
        if rng.chance(f64::from((1.0 - value * value).powi(3)) + 0.02) {
            return (cells, position);
        }
    }
}

/// Plays until virtual connections decide the game.
pub(super) fn play(
    size: Size,
    network: &Network,
    simulations: usize,
    rng: &mut Rng,
) -> Option<Episode> {
    let unsearched = |cell, value| Turn { cell, value, policy: Vec::new() };
    let (cells, position) = opening(size, network, rng);
    let mut turns: Vec<Turn> = cells.into_iter().map(|cell| unsearched(cell, 0.0)).collect();
    let mut scout = Scout::new(network, size, rng.seed());
    let mut graph = scout.start(&position);
    loop {
        if let Ruling::WonBy(winner) = scout.rule_on_root(&mut graph) {
            let carrier = theory::analyse(graph.position()).decided?.carrier;
            let held = graph.position().stones(winner) | carrier;
            let [near, far] = size.edges(winner).map(|edge| edge.flood(held));
            let connection = near & far;
            return Some(Episode { size, winner, connection, turns });
        }
        let turn = if graph.value().abs() > DECIDED && !rng.chance(SEARCHED_WHEN_DECIDED) {
            unsearched(graph.ranked_branches().first()?.cell, graph.value())
        } else {
            Turn {
                cell: gumbel::search(&mut graph, &mut scout, simulations, rng)?,
                value: gumbel::improved_value(&graph),
                policy: gumbel::improved_policy(&graph),
            }
        };
        graph = scout.advance(graph, turn.cell)?;
        turns.push(turn);
    }
}
