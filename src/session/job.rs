//! The slow work that sessions hand out, so that a front end can do it on any thread.
//!
//! Every player, hint, review and puzzle of a session is made here.

use std::num::NonZeroUsize;

use crate::coach::hint::{Hint, hint};
use crate::coach::puzzle::{self, Grade};
use crate::coach::review::Review;
use crate::format::Record;
use crate::limits::{Limits, Seconds, StopFlag, all_threads};
use crate::net::Net;
use crate::players::{Level, Player};
use crate::rng::{Rng, Seed};
use crate::rules::{Game, Move, PieRule, Position};

pub(crate) enum Job {
    Move { game: Box<Game>, level: Level, time: Seconds, seed: Seed },
    Hint { game: Box<Game>, seed: Seed },
    Review { record: Box<Record>, pie_rule: PieRule, move_time: Seconds },
    Puzzle { grade: Grade, seed: Seed },
}

pub(crate) enum JobResult {
    Move(Move),
    Hint(Option<Hint>),
    Review(Box<Review>),
    Puzzle { grade: Grade, seed: Seed, position: Box<Position> },
}

pub(crate) struct JobRunner {
    threads: NonZeroUsize,
    net: Net,
    /// Kept from move to move, since a player may build on its last search.
    opponent: Option<(Level, Box<dyn Player>)>,
}

impl Default for JobRunner {
    fn default() -> Self {
        Self::new(all_threads(), Net::Large)
    }
}

impl JobRunner {
    pub(crate) fn new(threads: NonZeroUsize, net: Net) -> Self {
        Self { threads, net, opponent: None }
    }

    pub(crate) fn has_other_net(&self) -> bool {
        self.net.is_given()
    }

    /// `advance` is called for each move of a review.
    pub(crate) fn run(&mut self, job: Job, stop: StopFlag, advance: impl FnMut()) -> JobResult {
        let limits = Limits { threads: self.threads, stop, ..Limits::default() };
        match job {
            Job::Move { game, level, time, seed } => {
                self.opponent.take_if(|(kept, _)| *kept != level);
                let (_, player) =
                    self.opponent.get_or_insert_with(|| (level, level.player_with(&self.net)));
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
            Job::Puzzle { grade, seed } => {
                JobResult::Puzzle { grade, seed, position: Box::new(puzzle::generate(grade, seed)) }
            }
        }
    }

    /// Frees what was kept for a session that has ended.
    pub(crate) fn reset(&mut self) {
        self.opponent = None;
    }
}
