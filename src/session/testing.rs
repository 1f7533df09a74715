//! A front end for unit tests: no terminal, a clock that is moved by hand, and a data folder of
//! its own. A test answers the jobs itself.

use std::cell::Cell;
use std::rc::Rc;

use jiff::{SignedDuration, Timestamp};
use tempfile::TempDir;

use super::activity::Session;
use super::event::{Board, Event, Refusal};
use super::{Activity, Command, Context, JobResult, Next, Prompt, session_for, setup};
use crate::rng::Seed;
use crate::rules::Move;
use crate::store::settings::GameSettings;
use crate::store::{SavedGame, Seat, Store};
use crate::system::clock::WallClock;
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

impl WallClock for ManualClock {
    fn now(&self) -> Timestamp {
        self.0.get()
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
        while let Next::Begin(activity) = next {
            next = self.session.insert(session_for(*activity)).start(&mut self.context);
        }
        (self.next, self.events) = (next, self.context.take_events());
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
        self.context.store.games.list().0.remove(0).saved
    }
}
