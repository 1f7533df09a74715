//! A front end for unit tests: no terminal, a clock that is moved by hand, and a data folder of
//! its own. It does the jobs of exercises, and a test answers the others itself.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use tempfile::TempDir;

use super::activity::Session;
use super::event::{Board, Event, Refusal};
use super::{Activity, Command, Context, Job, JobResult, JobRunner, Next, Priority, Prompt};
use crate::limits::StopFlag;
use crate::rng::Seed;
use crate::rules::Move;
use crate::session::play::setup;
use crate::store::library::{Reach, Which};
use crate::store::settings::GameSettings;
use crate::store::studies::ListedStudy;
use crate::store::{Listed, SavedGame, Seat, Store};
use crate::system::clock::Clock;
use crate::testing::cell;

#[derive(Clone, Default)]
pub(super) struct ManualClock(Rc<Cell<Timestamp>>);

impl ManualClock {
    /// Returns the new time.
    pub(super) fn advance_minutes(&self, minutes: i64) -> Timestamp {
        self.0.set(self.now() + SignedDuration::from_mins(minutes));
        self.now()
    }
}

impl Clock for ManualClock {
    fn now(&self) -> Timestamp {
        self.0.get()
    }

    fn stopwatch(&self) -> Box<dyn Fn() -> Duration> {
        let (clock, start) = (self.clone(), self.now());
        Box::new(move || clock.now().duration_since(start).unsigned_abs())
    }
}

pub(super) struct Harness {
    session: Option<Box<dyn Session>>,
    pub(super) context: Context,
    pub(super) clock: ManualClock,
    pub(super) settings: GameSettings,
    pub(super) next: Next,
    /// Those of the last step only.
    pub(super) events: Vec<Event>,
    _home: TempDir,
}

impl Harness {
    pub(super) fn new() -> Self {
        let (home, clock) = (tempfile::tempdir().unwrap(), ManualClock::default());
        let (store, name) = (Store::open_at(home.path()), "Ada".parse().unwrap());
        Self {
            session: None,
            context: Context::new(store, Box::new(clock.clone()), name, Seed(1)),
            clock,
            settings: GameSettings::default(),
            next: Next::End,
            events: Vec::new(),
            _home: home,
        }
    }

    pub(super) fn begin(&mut self, activity: Activity) {
        self.settle(Next::begin(activity));
    }

    pub(super) fn begin_game(&mut self, opponent: Seat) {
        let game = setup::new_game(
            &mut self.context,
            &self.settings,
            setup::Against::Seat(opponent),
            None,
        );
        self.begin(Activity::Game(game));
    }

    pub(super) fn enter(&mut self, line: &str) {
        self.command(self.prompt().commands().parse(line));
    }

    pub(super) fn command(&mut self, command: Command) {
        let next = self.session.as_mut().unwrap().command(command, &mut self.context);
        self.settle(next);
    }

    pub(super) fn finish_job(&mut self, result: JobResult) {
        assert!(matches!(self.next, Next::Run(_)));
        self.deliver(result);
    }

    /// Really does the job that is waited for.
    pub(super) fn run_job(&mut self) {
        let Next::Run(job) = std::mem::replace(&mut self.next, Next::End) else {
            panic!("there is no job");
        };
        let result = JobRunner::default().run(job, Priority::Awaited, StopFlag::default(), &drop);
        self.deliver(result.unwrap());
    }

    /// A result from the background, which may come at any prompt.
    pub(super) fn deliver(&mut self, result: JobResult) {
        let next = self.session.as_mut().unwrap().job_done(result, &mut self.context);
        self.settle(next);
    }

    /// The person's move, and the computer's reply.
    pub(super) fn exchange(&mut self, own: &str, reply: &str) {
        self.enter(own);
        self.finish_job(JobResult::Move(Move::Place(cell(reply))));
    }

    fn settle(&mut self, mut next: Next) {
        while let Next::Begin(activity) | Next::Visit(activity) = next {
            next = self.session.insert(activity.into_session()).start(&mut self.context);
        }
        (self.next, self.events) = (next, self.context.take_events());
        if let Next::Run(Job::Try { .. } | Job::Clues { .. }) = self.next {
            self.run_job();
        }
    }

    pub(super) fn prompt(&self) -> &Prompt {
        let Next::Ask(prompt) = &self.next else {
            panic!("nothing is asked");
        };
        prompt
    }

    /// For the events of a game or of learning.
    pub(super) fn emitted(&self, wanted: impl Into<Event>) -> bool {
        let wanted = wanted.into();
        self.events.iter().any(|event| match (event, &wanted) {
            (Event::Game(event), Event::Game(wanted)) => event == wanted,
            (Event::Learning(event), Event::Learning(wanted)) => event == wanted,
            _ => false,
        })
    }

    pub(super) fn refusal(&self) -> Option<&Refusal> {
        self.events.iter().find_map(|event| match event {
            Event::Refused(refusal) => Some(refusal),
            _ => None,
        })
    }

    pub(super) fn board(&self) -> &Board {
        let mut boards = self.events.iter().filter_map(|event| match event {
            Event::Board(board) => Some(board),
            _ => None,
        });
        boards.next_back().unwrap()
    }

    pub(super) fn latest_game(&self) -> SavedGame {
        self.saved_games().remove(0).saved
    }

    pub(super) fn saved_games(&self) -> Vec<Listed> {
        self.paths(Which::Games).iter().map(|path| Listed::read(path).unwrap()).collect()
    }

    pub(super) fn studies(&self) -> Vec<ListedStudy> {
        self.paths(Which::Studies).iter().map(|path| ListedStudy::read(path).unwrap()).collect()
    }

    fn paths(&self, which: Which) -> Vec<std::path::PathBuf> {
        self.context.store.index(Reach::Everything).unwrap().paths(which).unwrap()
    }
}
