//! What the sessions of one run share: the player, the store, the clock and the queue of events.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use jiff::Timestamp;

use super::event::{Board, Event, Export, LearningEvent, Stored, Warning};
use super::job::{Job, JobId};
use super::unsaved::Unsaved;
use crate::coach::adviser::Adviser;
use crate::coach::explain::explain;
use crate::coach::glossary::{NewTerms, Term, terms_in};
use crate::coach::puzzle::standing;
use crate::draw::marks::Marks;
use crate::format::Record;
use crate::gtp::OutsideEngine;
use crate::rng::{Rng, Seed};
use crate::rules::Position;
use crate::store::library::{IfMissing, Index, Library, Reach, Which};
use crate::store::progress::LearnerProgress;
use crate::store::scores::{self, Placing, Ranked};
use crate::store::settings::{Scope, Setting};
use crate::store::studies::ListedStudy;
use crate::store::{FileError, Listed, Name, Store};
use crate::system::child::CommandLine;
use crate::system::clock::Clock;

pub(crate) struct Context {
    pub(super) store: Store,
    pub(crate) adviser: Adviser,
    /// The outside engine to play against.
    pub(crate) engine: Option<CommandLine>,
    /// Whether a person is typing, who can be asked again where a script cannot.
    pub(crate) is_attended: bool,
    /// Whether the front end can show results as they come, and so runs jobs in the background.
    pub(crate) is_live: bool,
    clock: Box<dyn Clock>,
    name: Name,
    next_seed: Seed,
    events: Vec<Event>,
    skipped_files: HashSet<PathBuf>,
    /// Those that have been taught, explained or found to be known in this run.
    terms_met: HashSet<&'static Term>,
    unsaved: Unsaved,
    last_job: JobId,
}

impl Context {
    pub(crate) fn new(store: Store, clock: Box<dyn Clock>, name: Name, seed: Seed) -> Self {
        Self {
            unsaved: Unsaved::new(&store),
            last_job: JobId::default(),
            store,
            adviser: Adviser::default(),
            engine: None,
            is_attended: false,
            is_live: false,
            clock,
            name,
            next_seed: seed,
            events: Vec::new(),
            skipped_files: HashSet::new(),
            terms_met: HashSet::new(),
        }
    }

    /// Who is playing.
    pub(crate) fn name(&self) -> &Name {
        &self.name
    }

    pub(crate) fn is_first_run(&self) -> bool {
        self.store.is_new()
    }

    /// The events since the last call, in order.
    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// What `read` gets from the index. Each file that is skipped is named the first time.
    fn listed<T>(
        &mut self,
        reach: Reach,
        read: impl FnOnce(&Index) -> Result<Vec<T>, FileError>,
    ) -> Vec<T> {
        let found = self.store.index(reach).and_then(|index| Ok((read(&index)?, index.unreadable)));
        let (items, unreadable) = found.unwrap_or_else(|error| (Vec::new(), vec![error]));
        if reach == Reach::Everything {
            self.name_skipped(unreadable);
        }
        items
    }

    /// The latest first, each read when it is reached.
    pub(crate) fn saved_games(
        &mut self,
        which: Which,
        reach: Reach,
    ) -> impl Iterator<Item = Listed> + use<> {
        let paths = self.listed(reach, |index| index.paths(which));
        paths.into_iter().filter_map(|path| Listed::read(&path).ok())
    }

    pub(crate) fn latest_study(&mut self) -> Option<ListedStudy> {
        let paths = self.listed(Reach::Everything, |index| index.paths(Which::Studies));
        paths.iter().find_map(|path| ListedStudy::read(path).ok())
    }

    /// The earliest first.
    pub(crate) fn ranked_games(&mut self) -> Vec<Ranked> {
        self.listed(Reach::Everything, Index::ranked)
    }

    pub(crate) fn leaderboard(&mut self) -> Vec<Placing> {
        let puzzle_ratings = standing::ratings(&self.store).unwrap_or_else(|error| {
            self.name_skipped(vec![error]);
            Default::default()
        });
        scores::leaderboard(&self.ranked_games(), &puzzle_ratings)
    }

    pub(crate) fn library(&mut self) -> Result<Library, FileError> {
        let library = Library::open(self.store.home(), IfMissing::Skip)?;
        self.name_skipped(library.own.unreadable.clone());
        Ok(library)
    }

    fn name_skipped(&mut self, unreadable: Vec<FileError>) {
        for error in unreadable {
            if self.skipped_files.insert(error.path.clone()) {
                self.emit(Warning::Skipped(error));
            }
        }
    }

    /// Stores a choice for later runs, if `scope` covers it. A new name or engine also applies at once.
    pub(crate) fn change_setting(&mut self, setting: Setting, scope: Scope) {
        match &setting {
            Setting::Name(name) => self.name = name.clone(),
            Setting::Engine(command) => {
                self.engine.clone_from(command);
                self.adviser.outside = command.clone().map(OutsideEngine::new);
            }
            _ => {}
        }
        if scope.includes(&setting) {
            self.report_saving(Stored::Settings, self.unsaved.change_setting(setting));
        }
    }

    pub(super) fn now(&self) -> Timestamp {
        self.clock.now()
    }

    pub(super) fn stopwatch(&self) -> Box<dyn Fn() -> Duration> {
        self.clock.stopwatch()
    }

    pub(crate) fn new_job_id(&mut self) -> JobId {
        self.last_job.0 += 1;
        self.last_job
    }

    /// Starts a job in the background.
    pub(super) fn start_job(&mut self, job: Job) -> JobId {
        let id = self.new_job_id();
        self.emit(Event::StartJob(id, job));
        id
    }

    /// Whatever the job still reports is dropped.
    pub(super) fn stop_job(&mut self, id: Option<JobId>) {
        self.events.extend(id.map(Event::StopJob));
    }

    /// The first is `--seed` itself, so that a saved game's seed replays it.
    pub(super) fn take_seed(&mut self) -> Seed {
        let seed = self.next_seed;
        self.next_seed = Rng::new(seed).seed();
        seed
    }

    pub(super) fn emit(&mut self, event: impl Into<Event>) {
        let event = event.into();
        let terms = event.explanation().into_iter().flat_map(terms_in);
        let mut new_terms = Vec::from_iter(terms.filter(|term| self.terms_met.insert(term)));
        // A lesson explains its own words.
        if matches!(event, Event::Learning(LearningEvent::Instruction(_))) {
            new_terms.clear();
        }
        self.events.push(event);
        if !new_terms.is_empty() {
            let unlearnt = NewTerms::for_learner(&self.progress());
            new_terms.retain(|term| unlearnt.contains(term));
            self.events.extend(new_terms.into_iter().map(Event::Meaning));
        }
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

    /// The player's progress; only this run's, with a warning, if the file cannot be read.
    pub(super) fn progress(&mut self) -> LearnerProgress {
        let mut progress = self.store.progress.load(&self.name).unwrap_or_else(|error| {
            self.report_saving(Stored::Progress, Err(error));
            LearnerProgress::default()
        });
        progress.add(self.unsaved.progress_of(&self.name));
        progress
    }

    pub(super) fn add_progress(&mut self, gain: LearnerProgress) {
        self.report_saving(Stored::Progress, self.unsaved.add_progress(&self.name, gain));
    }

    /// Sets when a drill's idea or one of the player's own puzzles comes back.
    pub(super) fn note_practice(&mut self, item: &str, went_well: bool) {
        let gain = self.progress().practice_of(item, went_well, self.now());
        self.add_progress(gain);
    }

    pub(super) fn report_saving(&mut self, kind: Stored, result: Result<(), FileError>) {
        self.events.extend(self.unsaved.note(kind, result).map(Event::Warning));
    }

    /// A warning for each kind of thing whose last save failed.
    pub(crate) fn save_failures(&self) -> impl Iterator<Item = Warning> {
        self.unsaved.warnings()
    }
}
