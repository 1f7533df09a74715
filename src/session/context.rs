//! What the sessions of one run share: the player, the store, the clock and the queue of events.

use std::collections::HashSet;
use std::path::PathBuf;

use jiff::Timestamp;

use super::event::{Board, Event, Export, Warning};
use crate::coach::explain::explain;
use crate::draw::marks::Marks;
use crate::format::Record;
use crate::rng::{Rng, Seed};
use crate::rules::Position;
use crate::store::progress::Progress;
use crate::store::settings::{Scope, Setting};
use crate::store::{FileError, Listed, Name, Store};
use crate::system::clock::WallClock;

pub(crate) struct Context {
    pub(super) store: Store,
    clock: Box<dyn WallClock>,
    name: Name,
    next_seed: Seed,
    events: Vec<Event>,
    skipped_files: HashSet<PathBuf>,
    has_warned_of_saving: bool,
}

impl Context {
    pub(crate) fn new(store: Store, clock: Box<dyn WallClock>, name: Name, seed: Seed) -> Self {
        Self {
            store,
            clock,
            name,
            next_seed: seed,
            events: Vec::new(),
            skipped_files: HashSet::new(),
            has_warned_of_saving: false,
        }
    }

    /// Who is playing.
    pub(crate) fn name(&self) -> &Name {
        &self.name
    }

    /// The events since the last call, in order.
    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The saved games, the latest first. Each file that is skipped is named the first time.
    pub(crate) fn saved_games(&mut self) -> Vec<Listed> {
        let (games, unreadable) = self.store.games.list();
        for error in unreadable {
            if self.skipped_files.insert(error.path.clone()) {
                self.emit(Warning::Skipped(error));
            }
        }
        games
    }

    /// Stores a choice for later runs, if `scope` covers it. A new name also applies at once.
    pub(crate) fn change_setting(&mut self, setting: Setting, scope: Scope) {
        if let Setting::Name(name) = &setting {
            self.name = name.clone();
        }
        if scope.includes(&setting) {
            self.report_saving(self.store.settings.update(&[setting]));
        }
    }

    pub(super) fn now(&self) -> Timestamp {
        self.clock.now()
    }

    /// The first is `--seed` itself, so that a saved game's seed replays it.
    pub(super) fn take_seed(&mut self) -> Seed {
        let seed = self.next_seed;
        self.next_seed = Rng::new(seed).seed();
        seed
    }

    pub(super) fn emit(&mut self, event: impl Into<Event>) {
        self.events.push(event.into());
    }

    pub(super) fn show(&mut self, position: Position, marks: Marks) {
        self.emit(Event::Board(Box::new(Board { position, marks })));
    }

    pub(super) fn set_up_board(&mut self, position: Position, marks: Marks) {
        self.emit(Event::BoardSetUp(Box::new(Board { position, marks })));
    }

    pub(super) fn set_up_and_show(&mut self, position: Position, marks: Marks) {
        self.set_up_board(position, marks.clone());
        self.show(position, marks);
    }

    pub(super) fn show_explained(&mut self, position: Position, mut marks: Marks) {
        explain(&position, &mut marks);
        let remark = marks.heading.remark.clone();
        self.show(position, marks);
        self.emit(Event::Remark(remark));
    }

    pub(super) fn export(&mut self, record: Record, export: Export) {
        self.emit(Event::Export(Box::new(record), export));
    }

    /// The player's progress; none, with a warning, if it cannot be read.
    pub(super) fn progress(&mut self) -> Progress {
        self.store.progress.load(&self.name).unwrap_or_else(|error| {
            self.report_saving(Err(error));
            Progress::default()
        })
    }

    pub(super) fn add_progress(&mut self, gain: Progress) {
        self.report_saving(self.store.progress.add(&self.name, gain));
    }

    /// Only the first failure is reported.
    pub(super) fn report_saving(&mut self, result: Result<(), FileError>) {
        if let Err(error) = result
            && !self.has_warned_of_saving
        {
            self.has_warned_of_saving = true;
            self.emit(Warning::CannotSave(error));
        }
    }
}
