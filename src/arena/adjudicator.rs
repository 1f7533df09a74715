//! Ending a game as soon as its result is certain.

use crate::limits::Limits;
use crate::rules::{Ending, Game, Outcome};
use crate::solver::Solver;

/// The positions examined after each move, times the board's cells: about 50 ms on 11x11. It is not
/// a time, so that a seed replays a match.
const EFFORT: usize = 15_000;

/// Follows one game.
#[derive(Default)]
pub(super) struct Adjudicator(Solver);

impl Adjudicator {
    pub(super) fn outcome(&mut self, game: &Game) -> Option<Outcome> {
        // The solver knows nothing of the pie rule.
        if game.can_swap() {
            return None;
        }
        let limits = Limits {
            nodes: Some((EFFORT / game.position().size().area()) as u64),
            ..Limits::default()
        };
        Some(Outcome {
            winner: self.0.solve(game.position(), &limits).winner?,
            ending: Ending::Awarded,
        })
    }
}
