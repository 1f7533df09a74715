//! Deciding a game by proof.
//!
//! The solver's allowances are positions, not times, so that a seed replays a match. Each is divided
//! by the board's cells, because a position costs more on a larger board.

use crate::limits::{Limits, StopFlag};
use crate::rules::{Ending, Game, Outcome};
use crate::solver::Solver;

/// After each move: 123 positions on 11x11.
const QUICK: usize = 15_000;
/// Once, for a game that cannot go on: 8,264 positions on 11x11.
const THOROUGH: usize = 1_000_000;

/// Follows one game.
pub(super) struct Adjudicator {
    solver: Solver,
    stop: StopFlag,
}

impl Adjudicator {
    pub(super) fn new(stop: StopFlag) -> Self {
        Self { solver: Solver::new(), stop }
    }

    pub(super) fn quick_proof(&mut self, game: &Game) -> Option<Outcome> {
        self.prove(game, QUICK)
    }

    pub(super) fn thorough_proof(&mut self, game: &Game) -> Option<Outcome> {
        self.prove(game, THOROUGH)
    }

    fn prove(&mut self, game: &Game, allowance: usize) -> Option<Outcome> {
        // The solver knows nothing of the pie rule.
        if game.can_swap() {
            return None;
        }
        let limits = Limits {
            nodes: Some((allowance / game.position().size().area()) as u64),
            stop: self.stop.clone(),
            ..Limits::default()
        };
        let winner = self.solver.solve(game.position(), &limits).winner?;
        Some(Outcome { winner, ending: Ending::Awarded })
    }
}
