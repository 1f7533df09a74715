//! A verdict on every move of a game.

mod analyst;
mod judged;
mod moments;
mod report;
mod reviewer;

pub(crate) use judged::{Chance, Judged};
pub(crate) use moments::Review;
pub(crate) use reviewer::{Reviewer, judge_last_move};

use crate::format::Record;
use crate::limits::Limits;
use crate::net::Net;
use crate::rules::PieRule;

impl Review {
    /// Gives each position `limits`, and calls `advance` after each move.
    pub(crate) fn of(
        record: Record,
        pie_rule: PieRule,
        net: &Net,
        limits: &Limits,
        mut advance: impl FnMut(),
    ) -> Self {
        let mut reviewer = Reviewer::new(record, pie_rule, net, limits);
        while reviewer.advance().is_some() {
            advance();
        }
        reviewer.into_review()
    }
}
