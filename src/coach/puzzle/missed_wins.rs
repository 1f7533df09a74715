//! The positions in which a player threw away a proven win.

use std::time::Duration;

use crate::budget::Budget;
use crate::coach::review::Review;
use crate::format::Record;
use crate::format::record::Step;
use crate::limits::Limits;
use crate::rules::{ByColor, Move, PieRule, Position};
use crate::solver::Solver;

/// The share of a game's limits that one proof may take.
const SHARE_A_PROOF: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MissedWin {
    pub(crate) position: Position,
    /// A stone or a resignation.
    pub(crate) played: Move,
}

impl MissedWin {
    /// Short enough to wait for.
    pub(crate) const TIME_A_GAME: Duration = Duration::from_millis(1500);

    /// Those of the colours that are `wanted`. It works back from the end of the game, until a
    /// proof takes too long or `limits` are spent.
    pub(crate) fn in_game(
        record: &Record,
        pie_rule: PieRule,
        wanted: ByColor<bool>,
        limits: &Limits,
    ) -> Vec<Self> {
        let (budget, mut solver) = (Budget::new(limits), Solver::new());
        let mut winner = |position: &Position| {
            let solution = solver.solve(position, &budget.part(SHARE_A_PROOF));
            budget.count(solution.nodes);
            solution.winner
        };
        let is_open_to_swap = |step: &Step| pie_rule.covers_move_in(&step.before);
        let steps = record.moves().into_iter().rev();
        let steps = steps.filter(|step| wanted[step.event.color] && !is_open_to_swap(step));
        let verdicts = steps.filter_map(|step| Self::at(&step)).map_while(|missed| {
            let mover = missed.position.to_move();
            let is_lost = match missed.played {
                Move::Place(cell) => winner(&missed.position.play(cell).ok()?)? != mover,
                _ => true,
            };
            let is_missed = is_lost && winner(&missed.position)? == mover;
            Some(is_missed.then_some(missed))
        });
        verdicts.flatten().collect()
    }

    /// Those that a review has proven already.
    pub(crate) fn in_review(review: &Review, wanted: ByColor<bool>) -> Vec<Self> {
        let missed = review.moves.iter().filter(|judged| {
            let is_won_by_a_stone = !judged.is_open_to_swap && judged.best() != Some(Move::Swap);
            wanted[judged.step.event.color] && judged.throws_away_win() && is_won_by_a_stone
        });
        missed.filter_map(|judged| Self::at(&judged.step)).collect()
    }

    fn at(step: &Step) -> Option<Self> {
        let played = step.event.action.as_move().filter(|&played| played != Move::Swap)?;
        Some(Self { position: step.start(), played })
    }
}
