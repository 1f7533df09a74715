//! Judges a whole game, or only its last move.

use super::annotator::Annotator;
use super::judged::{Judged, Resistance};
use super::moments::Review;
use crate::format::Record;
use crate::format::record::Step;
use crate::limits::Limits;
use crate::net::Net;
use crate::rules::{Cell, PieRule};

/// So many of a loser's first moves are tried for a tougher defence.
const MOST_DEFENCES: usize = 6;

/// Judges a game a move at a time. It works from the end, where proofs are short, so that they carry
/// back.
pub(crate) struct Reviewer {
    annotator: Annotator,
    pie_rule: PieRule,
    /// The moves that are still to be judged.
    steps: Vec<Step>,
    /// The moves that have been: the last ones of the game.
    review: Review,
}

impl Reviewer {
    /// Each position gets `limits`.
    pub(crate) fn new(record: Record, pie_rule: PieRule, net: &Net, limits: &Limits) -> Self {
        let (annotator, steps) = (Annotator::new(net, limits), record.moves());
        Self { annotator, pie_rule, steps, review: Review { record, moves: Vec::new() } }
    }

    /// Judges one more move, unless none is left.
    pub(crate) fn advance(&mut self) -> Option<&Review> {
        let step = self.steps.pop()?;
        let mut judged = self.annotator.judge(self.steps.len() + 1, step);
        judged.explain(self.steps.last().and_then(Step::stone));
        self.review.moves.insert(0, judged);
        if self.steps.is_empty() {
            self.allow_for_swap();
            self.find_resistance();
        }
        Some(&self.review)
    }

    /// The moves that have been judged.
    pub(super) fn into_review(self) -> Review {
        self.review
    }

    fn allow_for_swap(&mut self) {
        let [opening, rest @ ..] = &mut self.review.moves[..] else {
            return;
        };
        let is_swapped = rest.first().is_some_and(|reply| reply.step.event.action.is_swap());
        if self.pie_rule == PieRule::On || is_swapped {
            self.annotator.allow_for_swap(opening, rest.first_mut());
            opening.explain(None);
            rest.iter_mut().take(1).for_each(|reply| reply.explain(opening.step.stone()));
        }
    }

    /// A loser with no deciding moment is still shown one move that it could have bettered.
    fn find_resistance(&mut self) {
        let loser = self.review.loser();
        let is_losers = |judged: &&Judged| Some(judged.step.event.color) == loser;
        if self.review.moments().iter().any(is_losers) {
            return;
        }
        let others = self.review.moves.iter().filter(is_losers).filter(|judged| {
            judged.step.stone().is_some()
                && !judged.is_open_to_swap
                && judged
                    .best()
                    .is_some_and(|best| Some(best) != judged.step.event.action.to_move())
        });
        let (proven, estimated): (Vec<_>, Vec<_>) = others.partition(|j| j.before.is_proven);
        let costliest = estimated.into_iter().filter(|judged| judged.loss() > 0.01);
        let costliest = costliest.max_by(|a, b| a.loss().total_cmp(&b.loss()));
        let found = costliest.map(|judged| (judged.number, Resistance::Likelier)).or_else(|| {
            let defences = proven.into_iter().take(MOST_DEFENCES);
            let tougher =
                defences.filter_map(|j| Some((j.number, self.annotator.tougher_defence(j)?)));
            tougher.min_by_key(|&(_, resistance)| match resistance {
                Resistance::FewerWins { after_best, after_played } => {
                    100 * after_best / after_played
                }
                Resistance::Likelier => usize::MAX,
            })
        });
        if let Some((number, resistance)) = found {
            let last_move = self.stone_of(number - 1);
            let judged = &mut self.review.moves[number - 1];
            judged.resistance = Some(resistance);
            judged.explain(last_move);
        }
    }

    fn stone_of(&self, number: usize) -> Option<Cell> {
        self.review.moves.get(number.checked_sub(1)?)?.step.stone()
    }
}

/// The last move of `record`, judged by itself. Each of its two positions gets `limits`.
pub(crate) fn judge_last_move(
    record: Record,
    pie_rule: PieRule,
    net: &Net,
    limits: &Limits,
) -> Option<Judged> {
    // The pie rule ties the first two moves together.
    let is_opening = pie_rule == PieRule::On && record.move_count() <= 2;
    let mut reviewer = Reviewer::new(record, pie_rule, net, limits);
    reviewer.advance()?;
    if is_opening {
        reviewer.advance();
    }
    reviewer.review.moves.pop()
}
