//! The engine's quick games against itself, in which puzzles are looked for.

use crate::limits::Limits;
use crate::net::{Facing, Net};
use crate::rng::Rng;
use crate::rules::{Color, Position, Size};
use crate::search::{Engine, Goal, Parameters};

/// So few that the games are natural and still have mistakes in them.
const NODES_A_MOVE: u64 = 1;
const RANDOM_OPENING: usize = 2;
const FEWEST_STONES: usize = 4;
const LIKELY_MOVES: usize = 3;

pub(super) struct QuickGames(Engine);

impl QuickGames {
    pub(super) fn new() -> Self {
        Self(Engine::new(Net::Small, Parameters::STRONG))
    }

    /// The positions of a game, from the end of its opening until the winner is plain.
    pub(super) fn play(&mut self, size: Size, rng: &mut Rng) -> Vec<Position> {
        let mut position = Position::empty(size, Color::ALL[rng.below(2)]);
        let mut positions = Vec::new();
        for stones in 0.. {
            positions.extend((stones >= FEWEST_STONES).then_some(position));
            let cell = if stones < RANDOM_OPENING {
                rng.pick(position.free().iter())
            } else {
                let analysis =
                    self.0.analyze(&position, Goal::Move, &Limits::of_nodes(NODES_A_MOVE), rng);
                analysis.best_move().filter(|_| !analysis.is_proven || stones < FEWEST_STONES + 2)
            };
            match cell.and_then(|cell| position.play(cell).ok()) {
                Some(next) => position = next,
                None => break,
            }
        }
        positions
    }
}

/// The positions of a game in which each side takes, of the network's likeliest moves, the one that
/// keeps the chances most even. On a large board, only so close a game leaves single winning moves.
pub(super) fn close_game(size: Size, rng: &mut Rng) -> Vec<Position> {
    let evaluate = |position: &Position| Net::Small.evaluate(position, Facing::Upright);
    let mut next = |position: &Position| {
        let cells = if position.occupied().len() < RANDOM_OPENING {
            Vec::from_iter(rng.pick(position.free().iter()))
        } else {
            let mut policy = evaluate(position).policy;
            policy.sort_by(|(_, one), (_, other)| other.total_cmp(one));
            policy.into_iter().take(LIKELY_MOVES).map(|(cell, _)| cell).collect()
        };
        let results =
            cells.into_iter().filter_map(|cell| position.play(cell).ok()).filter(is_quiet);
        let leads = results.map(|result| (evaluate(&result).value.abs(), result));
        leads.min_by(|(one, _), (other, _)| one.total_cmp(other)).map(|(_, result)| result)
    };
    let mut positions = Vec::new();
    let mut position = Position::empty(size, Color::Red);
    while let Some(result) = next(&position) {
        position = result;
        positions.push(position);
    }
    positions
}

/// Only node limits are used, so that a seed repeats.
/// Whether neither side can connect at once.
pub(super) fn is_quiet(position: &Position) -> bool {
    Color::ALL.into_iter().all(|color| position.winning_cells(color).is_empty())
}
