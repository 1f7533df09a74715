//! What each command that changes the board does.

use super::AnalysisBoard;
use super::event::{AnalysisEvent, AnalysisRefusal};
use super::view::ShownLine;
use crate::coach::review::{Effort, Judged};
use crate::format::event::Action;
use crate::players::Level;
use crate::rules::Color;
use crate::session::activity::{Activity, Next};
use crate::session::command::{AnalysisCommand, Command, HeldCommand};
use crate::session::context::Context;
use crate::session::event::Refusal;
use crate::session::play::setup;
use crate::store::settings::{GameSettings, Role};
use crate::store::{Difficulty, SavedGame};

impl AnalysisBoard {
    pub(super) fn obey(
        &mut self,
        command: Command,
        context: &mut Context,
    ) -> Result<Next, AnalysisRefusal> {
        if let Some(job) = self.job_before(command, context)? {
            self.held = HeldCommand::of(command);
            return Ok(job);
        }
        let shown = self.connecting.take();
        context.stop_job(shown.as_ref().and_then(|shown| shown.job));
        match (command, shown) {
            (Command::Cell(cell), Some(shown)) if shown.takes_tries() => {
                return self.intrude(shown, cell, context);
            }
            (Command::Next | Command::Back, Some(_)) => return Ok(self.show(context)),
            (Command::Analysis(AnalysisCommand::Connect, text), _) => {
                return self.connect(text, context);
            }
            _ => {}
        }
        let (line, subject) = (self.line.take(), self.subject.take());
        self.turn_to(subject, command);
        match command {
            Command::Cell(cell) => self.take_cell(cell, context)?,
            Command::Swap => self.swap(context)?,
            Command::Next if line.is_some() => self.line = line.and_then(ShownLine::forward),
            Command::Back if line.is_some() => self.line = line.and_then(ShownLine::back),
            Command::Next => _ = self.cursor.forward()?,
            Command::Back => self.cursor.back(),
            Command::Number(number) => {
                self.go_to_move(number, number)?;
                self.name_move(number, context);
            }
            Command::Undo => self.undo(context)?,
            Command::Explain => {
                self.accept_help(context)?;
                self.explanation = self.explanation.is_none().then(Default::default);
            }
            Command::Refutation => self.line = Some(self.ask_coach(Judged::why_variation)?.into()),
            Command::Better => self.line = Some(self.ask_coach(Judged::best_variation)?.into()),
            Command::Review if context.is_live => {
                self.cursor.go_to_main_line();
                self.cursor.go_to_move(usize::MAX);
                self.seek_mistake(context)?;
            }
            Command::Review | Command::List => return self.show_review(command, subject, context),
            Command::Lesson => return self.open_lesson(),
            Command::OwnPuzzles => return Ok(Next::Visit(Box::new(Activity::OwnPuzzles))),
            Command::Retry(text) => return self.retry(text, context),
            Command::Analysis(AnalysisCommand::Play, level) => return self.play_on(level, context),
            Command::Analysis(AnalysisCommand::Games, _) => return self.list_games(context),
            Command::Analysis(AnalysisCommand::Tree, _) => {
                context.emit(AnalysisEvent::Tree(self.tree()));
                return Ok(Next::Ask(self.prompt()));
            }
            Command::Analysis(command, text) => self.obey_analysis(command, text, line, context)?,
            _ => {}
        }
        let waits = self.judges_every_position || !is_step(command);
        Ok(if waits { self.show_judged(context) } else { self.show(context) })
    }

    /// With nothing running in the background, some commands must wait for a job first.
    fn job_before(
        &mut self,
        command: Command,
        context: &mut Context,
    ) -> Result<Option<Next>, AnalysisRefusal> {
        Ok(match command {
            Command::Review | Command::List if self.origin.at_stake().is_some() => {
                return Err(AnalysisRefusal::ReviewOfUnfinishedGame);
            }
            Command::Review | Command::List | Command::Analysis(AnalysisCommand::Mistake, _) => {
                self.accept_help(context)?;
                let is_missing = !context.is_live && self.current_review().is_none();
                let effort = Effort::usual(&context.adviser);
                is_missing.then(|| Next::Run(self.review_of_main_line(effort, context)))
            }
            Command::Analysis(AnalysisCommand::Line | AnalysisCommand::Keep, _)
                if self.line.is_none() =>
            {
                self.missing_opinion(context)
            }
            _ => None,
        })
    }

    fn obey_analysis(
        &mut self,
        command: AnalysisCommand,
        text: &str,
        line: Option<ShownLine>,
        context: &mut Context,
    ) -> Result<(), AnalysisRefusal> {
        let index =
            || if text.is_empty() { Some(0) } else { text.parse::<usize>().ok()?.checked_sub(1) };
        let or_refuse =
            |is_done: bool| is_done.then_some(()).ok_or(AnalysisRefusal::NoSuchVariation);
        match command {
            AnalysisCommand::Start => self.cursor.go_to_move(0),
            AnalysisCommand::End => self.cursor.go_to_move(usize::MAX),
            AnalysisCommand::MainLine => self.cursor.go_to_main_line(),
            AnalysisCommand::Variation => {
                or_refuse(self.cursor.enter(index().unwrap_or(usize::MAX))?)?;
            }
            AnalysisCommand::Up => or_refuse(self.cursor.step_aside(false))?,
            AnalysisCommand::Down => or_refuse(self.cursor.step_aside(true))?,
            AnalysisCommand::Promote => {
                _ = self.edit(context, |cursor| cursor.promote().map(|()| true))?;
            }
            AnalysisCommand::Delete => self.delete(context)?,
            AnalysisCommand::Comment => {
                self.edit(context, |cursor| {
                    cursor.add_comment(text);
                    Ok(true)
                })?;
            }
            AnalysisCommand::Red => self.place(text, Some(Color::Red), context)?,
            AnalysisCommand::Blue => self.place(text, Some(Color::Blue), context)?,
            AnalysisCommand::Clear => self.place(text, None, context)?,
            AnalysisCommand::Turn => self.give_turn(text, context)?,
            AnalysisCommand::Done => self.tool = None,
            AnalysisCommand::Pie => self.toggle_rule(context),
            AnalysisCommand::Pause | AnalysisCommand::Think => {
                self.accept_help(context)?;
                self.is_paused = !self.is_paused && command == AnalysisCommand::Pause;
            }
            AnalysisCommand::Line => {
                let line = index().and_then(|index| self.line_of(index));
                self.line = Some(line.ok_or(AnalysisRefusal::NoSuchLine)?.into());
            }
            AnalysisCommand::Keep => self.keep_line(line, context)?,
            AnalysisCommand::Mistake => self.seek_mistake(context)?,
            AnalysisCommand::Ask => self.ask(text, context)?,
            AnalysisCommand::Node => or_refuse(self.cursor.go_to_node(text)?)?,
            AnalysisCommand::Mark => self.mark(text, context)?,
            AnalysisCommand::Unmark => self.unmark(text, context)?,
            AnalysisCommand::Label => self.label(text, context)?,
            AnalysisCommand::Explore => self.explore(text, context)?,
            AnalysisCommand::Connect
            | AnalysisCommand::Games
            | AnalysisCommand::Play
            | AnalysisCommand::Stay
            | AnalysisCommand::Tree => {}
        }
        Ok(())
    }

    fn ask(&mut self, name: &str, context: &mut Context) -> Result<(), AnalysisRefusal> {
        let cell = name.parse().map_err(|_| AnalysisRefusal::Usage("ask c3"))?;
        self.cursor.clone().play(Action::Place(cell))?;
        self.accept_help(context)?;
        let question = (self.cursor.position(), cell);
        self.asked.retain(|earlier| *earlier != question);
        self.asked.push(question);
        self.is_paused = false;
        Ok(())
    }

    /// To the position after `moves` moves, if the line has a move `named`.
    fn go_to_move(&mut self, named: usize, moves: usize) -> Result<(), AnalysisRefusal> {
        match self.cursor.steps().len() {
            last if named > last => return Err(AnalysisRefusal::NoSuchMove(last)),
            _ => self.cursor.go_to_move(moves),
        }
        Ok(())
    }

    /// `text` is a move's number, or what `play` takes.
    fn retry(&mut self, text: &str, context: &mut Context) -> Result<Next, AnalysisRefusal> {
        let Ok(number) = text.parse::<usize>() else {
            return self.play_on(text, context);
        };
        self.go_to_move(if number == 0 { usize::MAX } else { number }, number.saturating_sub(1))?;
        self.play_on("", context)
    }

    /// The saved game itself if the board shows where it was left, and otherwise a new game.
    fn play_on(&mut self, level: &str, context: &mut Context) -> Result<Next, AnalysisRefusal> {
        let game = self.cursor.shown().to_game(self.rule.rule);
        let unfinished = self.origin.unfinished.as_ref();
        let left_here = unfinished.filter(|listed| level.is_empty() && listed.saved.game == game);
        if let Some(resumed) = left_here.and_then(setup::resume) {
            return Ok(Next::play(resumed));
        }
        let games_own = SavedGame::opponent_in(self.cursor.record());
        let difficulty = match level {
            "" => Difficulty::Fixed(games_own.unwrap_or(Level::Master.into())),
            named => named.parse()?,
        };
        if game.outcome().is_some() {
            context.emit(Refusal::PlayAfterTheEnd);
            return Ok(Next::Ask(self.prompt()));
        }
        self.accept_help(context)?;
        let role = if game.position().to_move() == Color::Red { Role::Red } else { Role::Blue };
        let settings = GameSettings { role, ..GameSettings::default() };
        let against = setup::Against::Computer(difficulty);
        let game = setup::new_game(context, &settings, against, Some(game));
        self.keep(context);
        Ok(Next::visit_if(context.is_attended, Activity::Game(game)))
    }
}

/// Whether `command` only goes somewhere else in the record, or in a line that is shown.
fn is_step(command: Command) -> bool {
    use AnalysisCommand::{Down, End, MainLine, Mistake, Node, Start, Stay, Up, Variation};
    matches!(
        command,
        Command::Next
            | Command::Back
            | Command::Number(_)
            | Command::Refutation
            | Command::Better
            | Command::Analysis(
                Start | End | MainLine | Variation | Up | Down | Mistake | Node | Stay,
                _
            )
    )
}
