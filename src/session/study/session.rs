//! What each command does on the analysis board, and when the engine is set to work.

use super::event::{StudyEvent, StudyRefusal};
use super::line::ShownLine;
use super::question::{Question, Task};
use super::state::StudySession;
use crate::coach::review::Judged;
use crate::players::Level;
use crate::rules::Color;
use crate::session::activity::{Activity, Next, Session};
use crate::session::command::{Command, StudyCommand};
use crate::session::context::Context;
use crate::session::event::{Event, Export, Refusal};
use crate::session::job::{Job, JobResult};
use crate::session::prompt::Prompt;
use crate::session::setup;
use crate::store::settings::{GameSettings, Role};
use crate::store::source::typed_path;
use crate::store::{Difficulty, SavedGame};

impl Session for StudySession {
    fn start(&mut self, context: &mut Context) -> Next {
        context.emit(Event::NewPage);
        let (board, _) = self.view();
        context.set_up_board(board.position, board.marks);
        context.emit(StudyEvent::Rule(self.rule));
        context.emit(if self.is_paused { StudyEvent::EngineHeld } else { StudyEvent::Opened });
        self.show(context)
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        match command {
            Command::Quit => return self.leave(Next::End, context),
            Command::Help => context.emit(Event::Help(self.prompt())),
            Command::Link => context.export(self.cursor.shown_with_later_moves(), Export::Link),
            Command::Sgf => self.export(Export::Sgf, context),
            Command::Save(name) => {
                let path = self
                    .input
                    .clone()
                    .filter(|_| name.is_empty())
                    .unwrap_or_else(|| typed_path(name));
                self.export(Export::Study { path, known: self.versions.clone() }, context);
                self.versions.push(self.cursor.record().to_sgf());
            }
            Command::Other(_) => context.emit(Refusal::NotACell(self.cursor.record().size())),
            _ => match self.change(command, context) {
                Ok(Some(sequel @ Next::Begin(_))) => return self.leave(sequel, context),
                Ok(next) => return next.unwrap_or_else(|| self.show(context)),
                Err(refusal) => context.emit(StudyEvent::Refused(refusal)),
            },
        }
        Next::Ask(self.prompt())
    }

    fn job_done(&mut self, result: JobResult, context: &mut Context) -> Next {
        match result {
            JobResult::Analysis(question, analysis) => self.knowledge.learn(question, analysis),
            JobResult::Review(review) => self.take_review(&review, context),
            _ => {}
        }
        if !context.is_live {
            return self.show(context);
        }
        let (board, panel) = self.view();
        context.emit(Event::BoardRefined(Box::new(board)));
        context.emit(panel);
        Next::Ask(self.prompt())
    }
}

impl StudySession {
    fn prompt(&self) -> Prompt {
        Prompt::Study { is_setting_up: self.tool.is_some() }
    }

    /// Obeys a command that changes what is shown. Returns what comes next, if that is not the board.
    fn change(
        &mut self,
        command: Command,
        context: &mut Context,
    ) -> Result<Option<Next>, StudyRefusal> {
        let line = self.line.take();
        match command {
            Command::Cell(cell) => self.take_cell(cell, context)?,
            Command::Swap => self.swap(context)?,
            Command::Next if line.is_some() => self.line = line.and_then(ShownLine::forward),
            Command::Back if line.is_some() => self.line = line.and_then(ShownLine::back),
            Command::Next => _ = self.cursor.forward()?,
            Command::Back => self.cursor.back(),
            Command::Number(number) => match self.cursor.steps().len() {
                last if number > last => return Err(StudyRefusal::NoSuchMove(last)),
                _ => self.cursor.go_to_move(number),
            },
            Command::Undo => self.undo(context)?,
            Command::Explain => {
                self.accept_help(context)?;
                self.explanation = self.explanation.is_none().then(Default::default);
            }
            Command::Refutation => self.line = Some(self.ask_coach(Judged::why_variation)?.into()),
            Command::Better => self.line = Some(self.ask_coach(Judged::best_variation)?.into()),
            Command::Lesson => return self.open_lesson().map(Some),
            Command::OwnPuzzles => return Ok(Some(Next::begin(Activity::OwnPuzzles))),
            Command::Study(command, text) => return self.study(command, text, line, context),
            _ => {}
        }
        Ok(None)
    }

    fn study(
        &mut self,
        command: StudyCommand,
        text: &str,
        line: Option<ShownLine>,
        context: &mut Context,
    ) -> Result<Option<Next>, StudyRefusal> {
        let index =
            || if text.is_empty() { Some(0) } else { text.parse::<usize>().ok()?.checked_sub(1) };
        let or_refuse = |is_done: bool| is_done.then_some(()).ok_or(StudyRefusal::NoSuchVariation);
        match command {
            StudyCommand::Start => self.cursor.go_to_move(0),
            StudyCommand::End => self.cursor.go_to_move(usize::MAX),
            StudyCommand::MainLine => self.cursor.go_to_main_line(),
            StudyCommand::Variation => {
                or_refuse(self.cursor.enter(index().unwrap_or(usize::MAX))?)?;
            }
            StudyCommand::Up => or_refuse(self.cursor.step_aside(false))?,
            StudyCommand::Down => or_refuse(self.cursor.step_aside(true))?,
            StudyCommand::Promote => {
                _ = self.edit(context, |cursor| cursor.promote().map(|()| true))?;
            }
            StudyCommand::Delete => self.delete(context)?,
            StudyCommand::Comment => {
                self.edit(context, |cursor| {
                    cursor.add_comment(text);
                    Ok(true)
                })?;
            }
            StudyCommand::Red => self.place(text, Some(Color::Red), context)?,
            StudyCommand::Blue => self.place(text, Some(Color::Blue), context)?,
            StudyCommand::Clear => self.place(text, None, context)?,
            StudyCommand::Turn => self.give_turn(text, context)?,
            StudyCommand::Done => self.tool = None,
            StudyCommand::Pie => self.toggle_rule(context),
            StudyCommand::Pause => {
                self.accept_help(context)?;
                self.is_paused = !self.is_paused;
            }
            StudyCommand::Line => {
                let line = index().and_then(|index| self.line_of(index));
                self.line = Some(line.ok_or(StudyRefusal::NoSuchLine)?.into());
            }
            StudyCommand::Keep => self.keep_line(line, context)?,
            StudyCommand::Mistake => return self.seek_mistake(context),
            StudyCommand::Play => return self.play_on(text, context).map(Some),
        }
        Ok(None)
    }

    /// Sets the engine to work on what it does not know, and shows the board.
    fn show(&mut self, context: &mut Context) -> Next {
        let question = self.question().filter(|_| !self.is_paused);
        if context.is_live {
            self.direct_background(context);
        } else if let Some(question) = question.filter(|&question| !self.knowledge.knows(question))
        {
            return Next::Run(Job::Search(question));
        }
        if self.explanation.is_some() {
            self.explanation = Some(self.explained());
        }
        let (board, panel) = self.view();
        context.show(board.position, board.marks);
        context.emit(panel);
        Next::Ask(self.prompt())
    }

    fn direct_background(&mut self, context: &mut Context) {
        if self.is_paused {
            (self.asked, self.is_review_begun) = (None, false);
            return context.emit(Event::Background(Task::Pause));
        }
        let question = Question::new(self.cursor.position(), self.rule.rule);
        if self.asked.replace(question) != Some(question) {
            context.emit(Event::Background(Task::Search(question)));
        }
        if !std::mem::replace(&mut self.is_review_begun, true) && !self.is_reviewed() {
            context.emit(Event::Background(Task::Review(
                Box::new(self.cursor.record().clone()),
                self.rule.rule,
            )));
        }
    }

    /// The saved game itself if the board shows where it was left, and otherwise a new game.
    fn play_on(&mut self, level: &str, context: &mut Context) -> Result<Next, StudyRefusal> {
        let game = self.cursor.shown().to_game(self.rule.rule);
        let left_here = self
            .origin
            .unfinished
            .as_ref()
            .filter(|listed| level.is_empty() && listed.saved.game == game);
        if let Some(resumed) = left_here.and_then(setup::resume) {
            return Ok(Next::play(resumed));
        }
        let difficulty = if level.is_empty() {
            let played = self.origin.game.as_ref().and_then(SavedGame::against_computer);
            Difficulty::Fixed(played.map_or(Level::Master.into(), |(.., opponent)| opponent))
        } else {
            level.parse()?
        };
        if game.outcome().is_some() {
            context.emit(Refusal::PlayAfterTheEnd);
            return Ok(Next::Ask(self.prompt()));
        }
        self.accept_help(context)?;
        let role = if game.position().to_move() == Color::Red { Role::Red } else { Role::Blue };
        let settings = GameSettings { role, ..GameSettings::default() };
        Ok(Next::play(setup::new_game(
            context,
            &settings,
            setup::Against::Computer(difficulty),
            Some(game),
        )))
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
                context.emit(StudyEvent::Refused(StudyRefusal::NotKept(error)));
                return Next::Ask(self.prompt());
            }
            Some(_) => context.emit(StudyEvent::LastCopy(self.cursor.record().to_sgf())),
            None if self.file.is_some() => context.emit(StudyEvent::Kept),
            None => {}
        }
        sequel
    }
}
