//! A verdict on every move of a game.

mod annotator;
mod judged;
mod moments;
mod report;
mod reviewer;

pub(crate) use judged::{Chance, Judged};
pub(crate) use moments::Review;
use reviewer::Reviewer;
pub(crate) use reviewer::judge_last_move;

use crate::format::Record;
use crate::limits::Limits;
use crate::net::Net;
use crate::rules::PieRule;

impl Review {
    /// Gives each position `limits`, and hands `report` the review so far after each move.
    pub(crate) fn of(
        record: Record,
        pie_rule: PieRule,
        net: &Net,
        limits: &Limits,
        mut report: impl FnMut(&Self),
    ) -> Self {
        let mut reviewer = Reviewer::new(record, pie_rule, net, limits);
        // A move that was judged after the stop got no time.
        while let Some(review) = reviewer.advance().filter(|_| !limits.stop.is_raised()) {
            report(review);
        }
        reviewer.into_review()
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.moves.len() == self.record.move_count()
    }
}
