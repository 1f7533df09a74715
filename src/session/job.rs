//! The slow work that sessions hand out, so that a front end can do it on any thread.
//!
//! Every player, hint, review and puzzle of a session is made here.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::study::question::{Question, Thinker};
use crate::coach::hint::{Hint, hint};
use crate::coach::puzzle::{Grade, MissedWin, Puzzle};
use crate::coach::review::{Judged, Review, judge_last_move};
use crate::format::Record;
use crate::limits::{Limits, Seconds, StopFlag, all_threads};
use crate::net::Net;
use crate::players::{Opponent, Player};
use crate::rng::{Rng, Seed};
use crate::rules::{ByColor, Game, Move, PieRule};
use crate::search::Analysis;

/// The time for each position, unless another is asked for.
pub(crate) const REVIEW_MOVE_TIME: Seconds = Seconds(Duration::from_millis(500));

pub(crate) enum Job {
    Search(Question),
    Move { game: Box<Game>, opponent: Opponent, time: Seconds, seed: Seed },
    Hint { game: Box<Game>, seed: Seed },
    Review { record: Box<Record>, pie_rule: PieRule, move_time: Seconds },
    LastMove { record: Box<Record>, pie_rule: PieRule },
    Puzzle { grade: Grade, seed: Seed },
    MissedWins { record: Box<Record>, pie_rule: PieRule, colors: ByColor<bool> },
}

pub(crate) enum JobResult {
    Analysis(Question, Analysis),
    Move(Move),
    Hint(Option<Hint>),
    Review(Box<Review>),
    LastMove(Option<Box<Judged>>),
    Puzzle { seed: Seed, puzzle: Box<Puzzle> },
    MissedWins(Vec<MissedWin>),
}

pub(crate) struct JobRunner {
    pub(crate) threads: NonZeroUsize,
    pub(crate) net: Net,
    /// The time and the nodes for a [`Job::Search`].
    pub(crate) search_limits: Limits,
    thinker: Option<Thinker>,
    /// Kept from move to move, since a player may build on its last search.
    opponent: Option<(Opponent, Box<dyn Player>)>,
}

impl Default for JobRunner {
    fn default() -> Self {
        Self::new(all_threads(), Net::Large)
    }
}

impl JobRunner {
    pub(crate) fn new(threads: NonZeroUsize, net: Net) -> Self {
        let search_limits = Limits { time: Some(Seconds::ONE.0), ..Limits::default() };
        Self { threads, net, search_limits, thinker: None, opponent: None }
    }

    pub(crate) fn has_other_net(&self) -> bool {
        self.net.is_given()
    }

    /// `advance` is called for each move of a review.
    pub(crate) fn run(&mut self, job: Job, stop: StopFlag, advance: impl FnMut()) -> JobResult {
        let limits = Limits { threads: self.threads, stop, ..Limits::default() };
        match job {
            Job::Search(question) => {
                let limits = Limits {
                    time: self.search_limits.time,
                    nodes: self.search_limits.nodes,
                    ..limits
                };
                let thinker = self.thinker.get_or_insert_with(|| Thinker::new(&self.net));
                JobResult::Analysis(question, thinker.answer(question, &limits, |_| {}))
            }
            Job::Move { game, opponent, time, seed } => {
                self.opponent.take_if(|(kept, _)| *kept != opponent);
                let (_, player) = self
                    .opponent
                    .get_or_insert_with(|| (opponent, opponent.player_with(&self.net)));
                let limits = Limits { time: Some(time.0), ..limits };
                JobResult::Move(player.choose(&game, &limits, &mut Rng::new(seed)).chosen)
            }
            Job::Hint { game, seed } => {
                JobResult::Hint(hint(&game, &self.net, &limits, &mut Rng::new(seed)))
            }
            Job::Review { record, pie_rule, move_time } => {
                let limits = Limits { time: Some(move_time.0), ..limits };
                JobResult::Review(Box::new(Review::of(
                    *record, pie_rule, &self.net, &limits, advance,
                )))
            }
            Job::LastMove { record, pie_rule } => {
                let limits = Limits { time: Some(REVIEW_MOVE_TIME.0), ..limits };
                let judged = judge_last_move(*record, pie_rule, &self.net, &limits);
                JobResult::LastMove(judged.map(Box::new))
            }
            Job::Puzzle { grade, seed } => {
                JobResult::Puzzle { seed, puzzle: Box::new(Puzzle::of(grade, None, seed)) }
            }
            Job::MissedWins { record, pie_rule, colors } => {
                let limits = Limits { time: Some(MissedWin::TIME_A_GAME), ..limits };
                JobResult::MissedWins(MissedWin::in_game(&record, pie_rule, colors, &limits))
            }
        }
    }

    /// Frees what was kept for a session that has ended.
    pub(crate) fn reset(&mut self) {
        (self.opponent, self.thinker) = (None, None);
    }
}
