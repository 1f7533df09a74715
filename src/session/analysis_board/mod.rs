//! The analysis board: walking and editing a record, with the engine's opinion of each position.

mod coaching;
mod commands;
mod connecting;
mod editing;
pub(crate) mod event;
mod explorer;
mod keeping;
mod knowledge;
pub(crate) mod open;
#[cfg(test)]
mod tests;
pub(crate) mod view;

use std::path::PathBuf;
use std::rc::Rc;

use self::coaching::Subject;
use self::connecting::Connecting;
use self::event::{AnalysisEvent, AnalysisRefusal};
use self::explorer::Explorer;
use self::knowledge::Knowledge;
use self::open::{OpenStudy, Origin};
use self::view::ShownLine;
use super::activity::{Next, Session};
use super::command::{Command, HeldCommand};
use super::context::Context;
use super::event::{Event, Export, GameEvent, Refusal};
use super::job::{Job, JobId, JobResult};
use super::prompt::Prompt;
use crate::coach::adviser::AnalysisRequest;
use crate::coach::glossary::NewTerms;
use crate::coach::review::{Effort, Review};
use crate::draw::marks::Marks;
use crate::format::record::cursor::{Cursor, Undo};
use crate::format::record::pie_rule::AssumedRule;
use crate::rules::{Cell, Color, PieRule, Position};
use crate::store::analyses::GameKey;
use crate::store::source::{FileVersion, split_flags, typed_path};
use crate::store::{FileError, RecordFile};

/// A move that the person has asked about gets so many before the search goes back to the position.
const ASKED_VISITS: u32 = 6000;

pub(super) struct AnalysisBoard {
    cursor: Cursor,
    rule: AssumedRule,
    origin: Origin,
    first_command: Option<Command<'static>>,
    /// The person's own file, which `save` with no name replaces.
    input: Option<PathBuf>,
    /// That file as it was opened, and each that `save` has written.
    known_files: Vec<FileVersion>,

    knowledge: Knowledge,
    new_terms: NewTerms,
    is_paused: bool,
    judges_every_position: bool,
    /// What the engine is thinking about in the background.
    search: Option<(AnalysisRequest, JobId)>,
    /// The review that was begun since the main line or the rule last changed.
    review_job: Option<JobId>,
    /// The last one that was finished.
    review: Option<Rc<Review>>,
    /// That of the deepest review that was kept from an earlier time.
    kept_effort: Option<Effort>,
    /// As it was kept, for as long as an outside engine is loading.
    engine_name: Option<String>,
    /// The moves that the person has asked about, each with its position.
    asked: Vec<(Position, Cell)>,
    /// Whether the board is to open where the person last left it.
    goes_on: bool,
    has_started: bool,
    /// What `why`, `better`, `lesson` and `retry` are about, if not the move on the board.
    subject: Option<Subject>,

    /// While `explain` is on, its marks for the cursor's position.
    explanation: Option<Marks>,
    explorer: Option<Explorer>,
    /// It is put away by any command but a step through it.
    line: Option<ShownLine>,
    /// It is put away by any command but a try against it.
    connecting: Option<Connecting>,
    /// While a position is being set up, what a cell gets.
    tool: Option<Option<Color>>,
    /// It waits for a job, or for consent to unranking a game.
    held: Option<HeldCommand>,
    has_consent: bool,

    /// For each of the latest edits.
    undos: Vec<Undo>,
    /// The game and a hash of its record as they were opened, until a study is linked to them.
    source: Option<(GameKey, String)>,
    /// `None` until there is an edit to keep.
    file: Option<RecordFile>,
    save_error: Option<FileError>,
    /// Whether a `quit` has been refused because of that.
    has_warned_of_loss: bool,
}

impl Session for AnalysisBoard {
    fn start(&mut self, context: &mut Context) -> Next {
        context.emit(Event::NewPage);
        // The jobs have ended if something else came in between.
        (self.search, self.review_job) = (None, None);
        self.new_terms = NewTerms::for_learner(&context.progress());
        if std::mem::replace(&mut self.has_started, true) {
            return self.show(context);
        }
        self.recall(context);
        let (board, _) = self.view(context);
        context.set_up_board(board.position, board.marks);
        context.emit(AnalysisEvent::Rule(self.rule));
        context.emit(if self.is_paused {
            AnalysisEvent::EngineHeld
        } else {
            AnalysisEvent::Opened { has_library: context.store.has_library() }
        });
        // Line by line, the note that was printed before is still in view.
        if self.origin.is_damaged && context.is_live {
            context.emit(AnalysisEvent::NotUtf8);
        }
        match self.first_command.take() {
            Some(command) => self.command(command, context),
            None => self.show_judged(context),
        }
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        match (self.held.take(), command) {
            (_, Command::Quit) => return self.leave(Next::End, context),
            (Some(held), Command::Confirm) => {
                self.has_consent = true;
                return self.command(held.command(), context);
            }
            (Some(_), _) => context.emit(GameEvent::StaysRanked),
            (_, Command::Help) => context.emit(Event::Help(self.prompt())),
            (_, Command::Link) => {
                context.export(self.cursor.shown_with_later_moves(), Export::Link);
            }
            (_, Command::Sgf) => self.export(Export::Sgf, context),
            (_, Command::Save(name)) => self.save_as(name, context),
            (_, Command::Other(text)) => match OpenStudy::of_link(text) {
                Some(Ok(board)) => return self.leave(Next::begin(board), context),
                Some(Err(cause)) => {
                    context.emit(AnalysisEvent::Refused(AnalysisRefusal::BadLink(cause)));
                }
                None => context.emit(Refusal::NotACell(self.cursor.record().size())),
            },
            _ => match self.obey(command, context) {
                Ok(sequel @ Next::Begin(_)) => return self.leave(sequel, context),
                Ok(next) => return next,
                Err(AnalysisRefusal::NeedsConsent) => {
                    self.held = HeldCommand::of(command);
                    return Next::Ask(Prompt::Unrank);
                }
                Err(refusal) => context.emit(AnalysisEvent::Refused(refusal)),
            },
        }
        Next::Ask(self.prompt())
    }

    fn job_done(&mut self, result: JobResult, context: &mut Context) -> Next {
        match result {
            JobResult::Analysis(request, analysis) => self.knowledge.learn(request, analysis),
            JobResult::Review(review) => self.take_review(*review, context),
            JobResult::Connect(answer) => {
                self.connecting.iter_mut().for_each(|it| it.take((*answer).clone()));
            }
            JobResult::Failed => self.is_paused = true,
            _ => {}
        }
        if !context.is_live {
            return match self.held.take() {
                Some(held) => self.command(held.command(), context),
                None => self.show(context),
            };
        }
        self.direct_background(context);
        let (board, panel) = self.view(context);
        context.emit(Event::BoardRefined(Box::new(board)));
        context.emit(panel);
        Next::Ask(if self.held.is_some() { Prompt::Unrank } else { self.prompt() })
    }
}

impl AnalysisBoard {
    pub(super) fn new(study: OpenStudy) -> Self {
        let OpenStudy { record, rule, move_number, input, origin, .. } = study;
        let goes_on = move_number.is_none() && record.later_move_count() == 0;
        let mut cursor = Cursor::new(record);
        move_number.into_iter().for_each(|number| cursor.go_to_move(number));
        Self {
            cursor,
            rule,
            is_paused: origin.at_stake().is_some(),
            origin,
            first_command: study.first_command,
            input: input.as_ref().map(|file| file.path.clone()),
            known_files: Vec::from_iter(input),
            knowledge: Knowledge::default(),
            judges_every_position: study.judges_every_position,
            search: None,
            review_job: None,
            review: None,
            kept_effort: None,
            engine_name: None,
            asked: Vec::new(),
            goes_on,
            has_started: false,
            subject: None,
            explanation: None,
            explorer: None,
            line: None,
            connecting: None,
            tool: None,
            held: None,
            has_consent: false,
            undos: Vec::new(),
            source: None,
            file: None,
            save_error: None,
            has_warned_of_loss: false,
            new_terms: NewTerms::default(),
        }
    }

    fn prompt(&self) -> Prompt {
        Prompt::AnalysisBoard { is_setting_up: self.tool.is_some() }
    }

    /// `None` once a chain is complete.
    fn request(&self) -> Option<AnalysisRequest> {
        let position = self.cursor.position();
        position.winner().is_none().then(|| AnalysisRequest::new(position, self.rule.rule))
    }

    fn asked_here(&self) -> impl Iterator<Item = Cell> {
        let position = self.cursor.position();
        self.asked.iter().filter(move |(at, _)| *at == position).map(|&(_, cell)| cell)
    }

    /// The position after the latest move that was asked about and has under `visits`.
    fn open_question(&self, visits: u32) -> Option<AnalysisRequest> {
        let position = self.cursor.position();
        let is_open = |&cell: &Cell| {
            self.knowledge
                .after(&position, cell)
                .is_none_or(|it| !it.is_proven && it.visits < visits)
        };
        let next = position.play(self.asked_here().filter(is_open).last()?).ok()?;
        Some(AnalysisRequest::new(next, PieRule::Off))
    }

    /// The search that must be waited for before the engine's opinion can be shown.
    fn missing_opinion(&self, context: &Context) -> Option<Next> {
        let own = self.request().filter(|&request| !self.knowledge.knows(request));
        let request = self.open_question(0).or(own)?;
        (!self.is_paused && !context.is_live).then_some(Next::Run(Job::Analysis(request)))
    }

    /// Shows the board with the engine's opinion.
    fn show_judged(&mut self, context: &mut Context) -> Next {
        self.missing_opinion(context).unwrap_or_else(|| self.show(context))
    }

    /// Shows the board at once, with what is known of it.
    fn show(&mut self, context: &mut Context) -> Next {
        if let Some(explorer) = &mut self.explorer {
            explorer.follow(self.cursor.position());
        }
        if context.is_live {
            self.direct_background(context);
        }
        if self.explanation.is_some() {
            self.explanation = Some(self.explained());
        }
        let (board, panel) = self.view(context);
        context.show(board.position, board.marks);
        context.emit(panel);
        Next::Ask(self.prompt())
    }

    fn direct_background(&mut self, context: &mut Context) {
        let wanted = self
            .open_question(ASKED_VISITS)
            .or_else(|| self.unjudged_explored_move())
            .or(self.request())
            .filter(|_| !self.is_paused && self.connecting.is_none());
        if self.search.map(|(request, _)| request) != wanted {
            context.stop_job(self.search.map(|(_, id)| id));
            self.search =
                wanted.map(|request| (request, context.start_job(Job::Analysis(request))));
        }
        if self.is_paused {
            context.stop_job(self.review_job.take());
        } else if let (None, Some(effort)) = (self.review_job, self.next_effort(context)) {
            self.review_job = Some(context.start_job(self.review_of_main_line(effort, context)));
        }
    }

    fn save_as(&mut self, text: &str, context: &mut Context) {
        let (name, flags) = split_flags(text);
        let input = self.input.clone().filter(|_| name.is_empty());
        let path = input.unwrap_or_else(|| typed_path(name));
        if !flags.is_empty() {
            // A diagram has the record's own marks, and none of the engine's.
            return context.export(self.cursor.shown(), Export::File(text.to_owned()));
        }
        self.export(Export::Study { path: path.clone(), known: self.known_files.clone() }, context);
        self.known_files.push(FileVersion::new(&path, self.cursor.record().to_sgf().as_bytes()));
    }

    fn export(&mut self, export: Export, context: &mut Context) {
        self.note_rule();
        context.export(self.cursor.record().clone(), export);
    }

    /// If the work cannot be kept, it takes a second try to lose it.
    fn leave(&mut self, sequel: Next, context: &mut Context) -> Next {
        if self.save_error.is_some() {
            self.save(context);
        }
        match self.save_error.clone() {
            Some(error) if !std::mem::replace(&mut self.has_warned_of_loss, true) => {
                context.emit(AnalysisEvent::Refused(AnalysisRefusal::NotKept(error)));
                return Next::Ask(self.prompt());
            }
            Some(_) => context.emit(AnalysisEvent::LastCopy(self.cursor.record().to_sgf())),
            None if self.file.is_some() => context.emit(AnalysisEvent::Kept),
            None => {}
        }
        self.keep(context);
        sequel
    }
}
