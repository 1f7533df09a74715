//! The slow work that sessions hand out, so that a front end can do it on another thread.
//!
//! Every move of the computer, analysis, hint, review, proof and puzzle of a session is made here.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::arena::{Contestant, Entrant};
use crate::budget::Budget;
use crate::coach::adviser::{Adviser, AnalysisRequest};
use crate::coach::challenge::{Challenge, Clues, EndsWhen, Trial};
use crate::coach::hint::{Hint, hint};
use crate::coach::practice::{Drill, Idea, Response};
use crate::coach::puzzle::{Grade, MissedWin, Puzzle};
use crate::coach::review::{Judged, Review, ReviewRequest};
use crate::format::Record;
use crate::format::event::Action;
use crate::gtp::Fault;
use crate::limits::{Limits, Seconds, StopFlag, all_threads};
use crate::players::Level;
use crate::rng::{Rng, Seed};
use crate::rules::{ByColor, Cell, CellSet, Game, Move, PieRule, Size};
use crate::search::{Analysis, Analyst, Goal};
use crate::solver::local::{Answer, Request};
use crate::store::analyses::Analyses;
use crate::store::library::import::{Import, Tally};
use crate::store::library::{IfMissing, Library};
use crate::system::exit::lock;

/// For a local question that is waited for, where nothing could stop it.
const LONGEST_PROOF: Duration = Duration::from_secs(60);
const PROOF_MEMORY: usize = 128_000_000;

pub(crate) enum Job {
    Analysis(AnalysisRequest),
    /// Starts an outside engine that is to play.
    Load {
        entrant: Entrant,
        size: Size,
    },
    Move {
        game: Box<Game>,
        entrant: Entrant,
        time: Seconds,
        seed: Seed,
    },
    Hint {
        game: Box<Game>,
        seed: Seed,
    },
    Review {
        request: Box<ReviewRequest>,
        store: Analyses,
    },
    LastMove {
        record: Box<Record>,
        pie_rule: PieRule,
    },
    Try {
        challenge: Box<Challenge>,
        tried: Move,
        ending: EndsWhen,
    },
    Clues {
        challenge: Box<Challenge>,
        wanted: Option<CellSet>,
    },
    Connect(Box<Request>),
    Drill {
        idea: Idea,
        seed: Seed,
    },
    DrillMove {
        drill: Box<Drill>,
        tried: Cell,
    },
    Import {
        import: Import,
        home: PathBuf,
    },
    Puzzle {
        grade: Grade,
        seed: Seed,
    },
    MissedWins {
        record: Box<Record>,
        pie_rule: PieRule,
        colors: ByColor<bool>,
    },
}

/// What a job has found: at its end, or so far.
pub(crate) enum JobResult {
    Analysis(AnalysisRequest, Analysis),
    /// With the name that the engine gives.
    Loaded(String),
    Move(Move),
    Hint(Option<Hint>),
    Review(Box<Review>),
    LastMove(Option<Box<Judged>>),
    Try(Move, Trial),
    Clues(Option<Box<Clues>>),
    Puzzle {
        seed: Seed,
        puzzle: Box<Puzzle>,
    },
    Connect(Box<Answer>),
    Drill(Box<Drill>),
    DrillMove(Option<Box<Response>>),
    Imported(Box<Tally>),
    MissedWins(Vec<MissedWin>),
    /// A job in the background has failed, and the person has been told why.
    Failed,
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

/// Its clones share the analyst and the player, which build on their earlier searches. A job that
/// needs one waits for the stopped job that still has it.
#[derive(Clone)]
pub(crate) struct JobRunner {
    threads: NonZeroUsize,
    pub(crate) adviser: Adviser,
    /// The time and the nodes for an analysis that is waited for.
    pub(crate) analysis_limits: Limits,
    analyst: Arc<Mutex<Option<Box<dyn Analyst>>>>,
    contestant: Arc<Mutex<Option<Contestant>>>,
}

impl Default for JobRunner {
    fn default() -> Self {
        Self::new(all_threads())
    }
}

impl JobRunner {
    pub(crate) fn new(threads: NonZeroUsize) -> Self {
        let analysis_limits = Limits { time: Some(Seconds::ONE.0), ..Limits::default() };
        let (adviser, analyst, contestant) = Default::default();
        Self { threads, adviser, analysis_limits, analyst, contestant }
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
            Job::Load { entrant, size } => {
                JobResult::Loaded(self.with_contestant(entrant, size, |it| Ok(it.name()))?)
            }
            Job::Move { game, entrant, time, seed } => {
                let choose = |it: &mut Contestant| self.choose(it, &game, &within(time.0), seed);
                JobResult::Move(self.with_contestant(entrant, game.position().size(), choose)?)
            }
            Job::Hint { game, seed } => {
                JobResult::Hint(hint(&game, &self.adviser.net, &unbounded, &mut Rng::new(seed)))
            }
            Job::Review { request, store } => {
                // In the background, half of the threads are left to the search on the board.
                let half = NonZeroUsize::new(self.threads.get() / 2).unwrap_or(NonZeroUsize::MIN);
                let threads = if priority == Priority::Awaited { self.threads } else { half };
                let report = &mut |draft| report(JobResult::Review(Box::new(draft)));
                let means = (&self.adviser, threads, &stop);
                JobResult::Review(Box::new(request.run_and_keep(&store, means, report)?.0))
            }
            Job::LastMove { record, pie_rule } => {
                // A person waits for this after every move, so it is never another engine's.
                let ours = Adviser { outside: None, ..self.adviser.clone() };
                let request = ReviewRequest::of_last_move(*record, pie_rule);
                let mut review = request.run(&ours, self.threads, &stop, &mut drop)?;
                JobResult::LastMove(review.moves.pop().map(Box::new))
            }
            Job::Try { challenge, tried, ending } => {
                JobResult::Try(tried, challenge.stopped_by(stop).judge(tried, ending)?)
            }
            Job::Clues { challenge, wanted } => {
                JobResult::Clues(challenge.stopped_by(stop).clues(wanted).map(Box::new))
            }
            Job::Connect(request) => {
                let time = (priority == Priority::Awaited).then_some(LONGEST_PROOF);
                let budget = Budget::new(&Limits { time, ..unbounded });
                JobResult::Connect(Box::new(request.answer(PROOF_MEMORY, &budget)))
            }
            Job::Drill { idea, seed } => JobResult::Drill(Box::new(Drill::generate(idea, seed))),
            Job::DrillMove { drill, tried } => {
                JobResult::DrillMove(drill.respond(tried).map(Box::new))
            }
            Job::Import { import, home } => {
                let report = |so_far: &Tally| report(JobResult::Imported(Box::new(so_far.clone())));
                JobResult::Imported(Box::new(
                    Library::open(&home, IfMissing::Create)?.import(&import, &stop, &report)?,
                ))
            }
            Job::Puzzle { grade, seed } => {
                JobResult::Puzzle { seed, puzzle: Box::new(Puzzle::of(grade, seed)) }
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
        let analyst = analyst.get_or_insert_with(|| request.analyst(&self.adviser));
        let report = &mut |so_far: &Analysis| report(JobResult::Analysis(request, so_far.clone()));
        let analysis = analyst.examine(&request.position, Goal::Candidates, limits, report)?;
        Ok(JobResult::Analysis(request, analysis))
    }

    /// After a fault, the next job starts the contestant afresh.
    fn with_contestant<T>(
        &self,
        entrant: Entrant,
        size: Size,
        work: impl FnOnce(&mut Contestant) -> Result<T, Fault>,
    ) -> Result<T> {
        let mut kept = lock(&self.contestant);
        let start = |entrant| {
            let mut contestant = Contestant::new(entrant);
            contestant.prepare(size, &self.adviser.net).map(|()| contestant)
        };
        let running = kept.take().filter(|kept| kept.entrant == entrant);
        let result = running
            .map_or_else(|| start(entrant), Ok)
            .and_then(|mut contestant| work(&mut contestant).inspect(|_| *kept = Some(contestant)));
        result.map_err(|fault| anyhow!("your engine {fault}"))
    }

    fn choose(
        &self,
        contestant: &mut Contestant,
        game: &Game,
        limits: &Limits,
        seed: Seed,
    ) -> Result<Move, Fault> {
        let rng = &mut Rng::new(seed);
        limits.time.map(|time| contestant.suggest_time(time)).transpose()?;
        let chosen = match contestant.choose(game, limits, rng)? {
            // KataHex passes once a game is decided, but a person expects it to be played out.
            Action::Pass => Level::Master.player().choose(game, limits, rng).chosen,
            action => action.as_move().ok_or_else(|| Fault::Nonsense(action.to_string()))?,
        };
        Ok(game.clone().play(chosen).map(|()| chosen)?)
    }
}
