//! Sends each event to the screen or the lines, and to the live picture.

use std::env;

use anyhow::Result;

use super::FrontEnd;
use super::clocks::RunningClocks;
use crate::draw::picture;
use crate::format::text::printable;
use crate::session::event::{Board, Event, GameEvent, Refusal};
use crate::session::{Command, Context, Priority};
use crate::ui::export::export;
use crate::ui::live_picture::Notice;
use crate::ui::message::{Message, Tone};
use crate::ui::terminal::is_attended;
use crate::ui::{lines, output, wording};

impl FrontEnd {
    pub(crate) fn show_events(&mut self, context: &mut Context) -> Result<()> {
        let events = context.take_events();
        let has_fresh_warning = events.iter().any(|event| matches!(event, Event::Warning(_)));
        let has_board = events.iter().any(|event| matches!(event, Event::Board(_)));
        events.into_iter().try_for_each(|event| self.show(event))?;
        // A person is reminded for as long as work is not being saved.
        let failures = context.save_failures().map(|failure| wording::errors::warning(&failure));
        match &mut self.screen {
            Some(screen) => screen.keep_in_view(failures.map(|text| warning(&text)).collect()),
            None if has_board && is_attended() && !has_fresh_warning => {
                failures.for_each(|text| output::warn(&text));
            }
            None => {}
        }
        Ok(())
    }

    pub(super) fn refuse_long_line(&mut self) -> Result<()> {
        let refusal = wording::errors::long_line();
        match &mut self.screen {
            Some(screen) => screen.refuse(refusal),
            None => lines::tell(&refusal)?,
        }
        Ok(())
    }

    /// Obeys a command that only shows something again. False for any other.
    pub(super) fn show_again(&mut self, command: Command) -> Result<bool> {
        match (command, &self.board, &mut self.screen) {
            (Command::Board, _, Some(screen)) => screen.repaint(),
            (Command::Board, Some(board), None) => output::board(&board.position, &board.marks)?,
            (Command::Moves, Some(board), Some(screen)) => {
                screen.show_page(&wording::board::in_words(board));
            }
            (Command::Moves, Some(board), None) => lines::tell(&wording::board::in_words(board))?,
            (Command::View, ..) => self.picture.view(),
            _ => return Ok(false),
        }
        self.show_notices().map(|()| true)
    }

    pub(super) fn show_notices(&mut self) -> Result<()> {
        self.picture.take_notices().into_iter().try_for_each(|notice| self.show_notice(notice))
    }

    pub(super) fn show_notice(&mut self, notice: Notice) -> Result<()> {
        let location = |path| format!("Live picture: {}", output::shown_path(path));
        match (&notice, &mut self.screen) {
            // A whole path would fill the narrow column beside the board.
            (Notice::WrittenTo(path), Some(screen)) => {
                let here = env::current_dir().unwrap_or_default();
                screen.note(Message::plain(location(path.strip_prefix(here).unwrap_or(path))));
            }
            (Notice::WrittenTo(path), None) => say!("{}", location(path))?,
            (Notice::Note(text), Some(screen)) => screen.note(Message::plain(printable(text))),
            (Notice::Note(text), None) => say!("{text}")?,
            (Notice::Warning(text), Some(screen)) => screen.note(warning(text)),
            (Notice::Warning(text), None) => output::warn(text),
        }
        Ok(())
    }

    fn show(&mut self, event: Event) -> Result<()> {
        let message = self.words_for(&event);
        match &mut self.screen {
            Some(screen) => screen.show(&event, message),
            None => lines::show(&event, message, &self.terminal)?,
        }
        match event {
            Event::BoardSetUp(board) => self.picture.open(live(&board)),
            Event::Board(board) => {
                self.picture.update(live(&board));
                self.board = Some(*board);
            }
            Event::BoardRefined(board) => {
                self.picture.refine(live(&board));
                self.board = Some(*board);
            }
            Event::StartJob(id, job) => self.jobs.start(id, job, Priority::Background),
            Event::StopJob(id) => self.jobs.stop(id),
            Event::Clocks(clocks, running) => {
                self.clocks = running.map(|running| RunningClocks::start(clocks, running));
            }
            Event::Warning(warning) => {
                self.show_notice(Notice::Warning(wording::errors::warning(&warning)))?;
            }
            _ => {}
        }
        // The screen cannot wait for the viewer, so it writes the picture between keys.
        if self.screen.is_none() {
            self.picture.flush();
        }
        self.show_notices()
    }

    fn words_for(&self, event: &Event) -> Option<Message> {
        match (event, self.last_answer.near_miss) {
            (Event::Export(record, form), _) => Some(export(record, form, self.board.as_ref())),
            (
                Event::Refused(refusal @ (Refusal::NotACell(_) | Refusal::NotAnOption)),
                Some(miss),
            ) => Some(wording::errors::near_miss(refusal, miss)),
            // A script written for the original waits for its last words.
            (Event::Game(GameEvent::SavedForLater | GameEvent::LeftUnplayed), _)
                if self.last_answer.was_end_of_pipe =>
            {
                let ended = wording::game::of(&GameEvent::Ended)?.text();
                Some(wording::events::of(event)?.then(Tone::Good, format!("\n\n{ended}")))
            }
            _ => wording::events::of(event),
        }
    }
}

fn warning(text: &str) -> Message {
    Message::new(Tone::Bad, "warning: ").then_plain(printable(text))
}

fn live(Board { position, marks }: &Board) -> String {
    picture::live(&picture::draw(position, marks))
}
