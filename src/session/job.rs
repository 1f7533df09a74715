//! The slow work that sessions hand out, so that a front end can do it on another thread.
//!
//! Every move of the computer, analysis, hint, review, proof and puzzle of a session is made here.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::arena::{Contestant, Entrant};
use crate::coach::drill::{Clues, Drill, Outcome};
use crate::coach::hint::{Hint, hint};
use crate::coach::puzzle::{Grade, MissedWin, Puzzle};
use crate::coach::review::{Judged, Review, judge_last_move};
use crate::coach::swap_map::SwapMap;
use crate::format::Record;
use crate::limits::{Limits, Seconds, StopFlag, all_threads};
use crate::net::Net;
use crate::rng::{Rng, Seed};
use crate::rules::{ByColor, CellSet, Game, Move, PieRule, Position};
use crate::search::{Analysis, Analyst, Engine};
use crate::system::exit::lock;

/// The time for each position, unless another is asked for.
pub(crate) const REVIEW_MOVE_TIME: Seconds = Seconds(Duration::from_millis(500));
/// The same in the background, where a review has one thread beside the search.
const BACKGROUND_REVIEW_TIME: Duration = Duration::from_millis(300);

pub(crate) enum Job {
    Analysis(AnalysisRequest),
    Move { game: Box<Game>, entrant: Entrant, time: Seconds, seed: Seed },
    Hint { game: Box<Game>, seed: Seed },
    Review { record: Box<Record>, pie_rule: PieRule },
    LastMove { record: Box<Record>, pie_rule: PieRule },
    Try { drill: Box<Drill>, tried: Move, needs_reason: bool },
    Clues { drill: Box<Drill>, wanted: Option<CellSet> },
    Puzzle { grade: Grade, seed: Seed },
    MissedWins { record: Box<Record>, pie_rule: PieRule, colors: ByColor<bool> },
}

/// What a job has found: at its end, or so far.
pub(crate) enum JobResult {
    Analysis(AnalysisRequest, Analysis),
    Move(Move),
    Hint(Option<Hint>),
    Review(Box<Review>),
    LastMove(Option<Box<Judged>>),
    Try(Move, Outcome),
    Clues(Option<Box<Clues>>),
    Puzzle { seed: Seed, puzzle: Box<Puzzle> },
    MissedWins(Vec<MissedWin>),
}

/// No two jobs of a run share one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct JobId(pub(super) u64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Priority {
    /// The session waits for it.
    Awaited,
    /// The session goes on meanwhile. An analysis then lasts until it is stopped.
    Background,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AnalysisRequest {
    pub(crate) position: Position,
    /// Whether it is the first move under the pie rule, where every cell is judged.
    pub(crate) is_swap_map: bool,
}

impl AnalysisRequest {
    pub(crate) fn new(position: Position, rule: PieRule) -> Self {
        Self { position, is_swap_map: rule == PieRule::On && position.occupied().is_empty() }
    }

    pub(crate) fn analyst(self, net: &Net) -> Box<dyn Analyst> {
        if self.is_swap_map {
            Box::new(SwapMap(net.clone()))
        } else {
            Box::new(Engine::master(net))
        }
    }
}

/// Its clones share the analyst and the player, which build on their earlier searches. A job that
/// needs one waits for the stopped job that still has it.
#[derive(Clone)]
pub(crate) struct JobRunner {
    threads: NonZeroUsize,
    net: Net,
    /// The time and the nodes for an analysis that is waited for.
    pub(crate) analysis_limits: Limits,
    analyst: Arc<Mutex<Option<Box<dyn Analyst>>>>,
    contestant: Arc<Mutex<Option<Contestant>>>,
}

impl Default for JobRunner {
    fn default() -> Self {
        Self::new(all_threads(), Net::Large)
    }
}

impl JobRunner {
    pub(crate) fn new(threads: NonZeroUsize, net: Net) -> Self {
        let analysis_limits = Limits { time: Some(Seconds::ONE.0), ..Limits::default() };
        Self { threads, net, analysis_limits, analyst: Arc::default(), contestant: Arc::default() }
    }

    pub(crate) fn has_other_net(&self) -> bool {
        self.net.is_given()
    }

    /// Frees what was kept for a session that has ended.
    pub(crate) fn reset(&mut self) {
        (self.analyst, self.contestant) = Default::default();
    }

    /// Does `job` on this thread. An analysis and a review hand `report` what they have so far.
    pub(crate) fn run(
        &self,
        job: Job,
        priority: Priority,
        stop: StopFlag,
        report: &dyn Fn(JobResult),
    ) -> Result<JobResult> {
        let unbounded = Limits { threads: self.threads, stop: stop.clone(), ..Limits::default() };
        let within = |time: Duration| Limits { time: Some(time), ..unbounded.clone() };
        Ok(match job {
            Job::Analysis(request) => {
                let Limits { time, nodes, .. } = match priority {
                    Priority::Awaited => self.analysis_limits.clone(),
                    Priority::Background => Limits::default(),
                };
                self.analyze(request, &Limits { time, nodes, ..unbounded }, report)?
            }
            Job::Move { game, entrant, time, seed } => {
                JobResult::Move(self.choose(entrant, &game, &within(time.0), seed)?)
            }
            Job::Hint { game, seed } => {
                JobResult::Hint(hint(&game, &self.net, &unbounded, &mut Rng::new(seed)))
            }
            Job::Review { record, pie_rule } => {
                let limits = match priority {
                    Priority::Awaited => within(REVIEW_MOVE_TIME.0),
                    Priority::Background => {
                        Limits { threads: NonZeroUsize::MIN, ..within(BACKGROUND_REVIEW_TIME) }
                    }
                };
                let report = |so_far: &Review| {
                    if !so_far.is_complete() {
                        report(JobResult::Review(Box::new(so_far.clone())));
                    }
                };
                JobResult::Review(Box::new(Review::of(
                    *record, pie_rule, &self.net, &limits, report,
                )))
            }
            Job::LastMove { record, pie_rule } => {
                let limits = within(REVIEW_MOVE_TIME.0);
                JobResult::LastMove(
                    judge_last_move(*record, pie_rule, &self.net, &limits).map(Box::new),
                )
            }
            Job::Try { drill, tried, needs_reason } => {
                JobResult::Try(tried, drill.stopped_by(stop).judge(tried, needs_reason)?)
            }
            Job::Clues { drill, wanted } => {
                JobResult::Clues(drill.stopped_by(stop).clues(wanted).map(Box::new))
            }
            Job::Puzzle { grade, seed } => {
                JobResult::Puzzle { seed, puzzle: Box::new(Puzzle::of(grade, None, seed)) }
            }
            Job::MissedWins { record, pie_rule, colors } => {
                let limits = within(MissedWin::TIME_A_GAME);
                JobResult::MissedWins(MissedWin::in_game(&record, pie_rule, colors, &limits))
            }
        })
    }

    fn analyze(
        &self,
        request: AnalysisRequest,
        limits: &Limits,
        report: &dyn Fn(JobResult),
    ) -> Result<JobResult> {
        let (mut kept, mut for_swap_map) = (lock(&self.analyst), None);
        anyhow::ensure!(!limits.stop.is_raised(), "it was stopped before its turn");
        let analyst = if request.is_swap_map { &mut for_swap_map } else { &mut *kept };
        let analyst = analyst.get_or_insert_with(|| request.analyst(&self.net));
        let report = &mut |so_far: &Analysis| report(JobResult::Analysis(request, so_far.clone()));
        Ok(JobResult::Analysis(request, analyst.examine(&request.position, limits, report)?))
    }

    fn choose(&self, entrant: Entrant, game: &Game, limits: &Limits, seed: Seed) -> Result<Move> {
        let mut kept = lock(&self.contestant);
        let mut contestant = match kept.take().filter(|kept| kept.entrant == entrant) {
            Some(contestant) => contestant,
            None => {
                let mut contestant = Contestant::new(entrant);
                contestant.prepare(game.position().size(), &self.net)?;
                contestant
            }
        };
        let action = contestant.choose(game, limits, &mut Rng::new(seed))?;
        *kept = Some(contestant);
        action.to_move().with_context(|| format!("it answered {action}"))
    }
}
