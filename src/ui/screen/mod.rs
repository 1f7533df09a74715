//! The screen front end: one steady picture of the board, with the players and messages beside it.

mod board;
mod chart;
mod column;
mod display;
mod filled;
mod grid;
mod keys;
mod layout;
mod look;
mod outlined;
mod page;
mod panel;
mod scene;
mod scrollback;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::Result;
use ratatui::buffer::Buffer;
use ratatui::layout::Position as Place;
use ratatui::style::Style;

use self::display::Display;
use self::grid::Grid;
use self::look::Look;
use self::page::Page;
use self::scene::{Scene, last_line};
use super::lines;
use super::message::Message;
use super::output::print;
use super::terminal::input::LineInput;
use super::terminal::raw::{Extent, RawMode};
use crate::rules::{ByColor, Cell};
use crate::session::Prompt;
use crate::session::event::{Event, Export, GameEvent, ReviewEvent};

pub(super) struct Screen {
    display: Display,
    mode: RawMode,
    look: Look,
    scene: Scene,
    /// Where the board was last drawn.
    grid: Option<Grid>,
    input: LineInput,
    /// Whether the arrow keys wrote the line, so that typing starts a new one.
    is_picked: bool,
    pointed_at: Option<Cell>,
    page: Option<Page>,
    is_page_printed: bool,
    /// Warnings, and where the picture is. They are printed again when the screen closes.
    notes: Vec<Message>,
}

impl Screen {
    pub(super) fn open() -> Result<Self> {
        Ok(Self {
            display: Display::default(),
            mode: RawMode::enter(Extent::Screen)?,
            look: Look::of_terminal(),
            scene: Scene::default(),
            grid: None,
            input: LineInput::default(),
            is_picked: false,
            pointed_at: None,
            page: None,
            is_page_printed: false,
            notes: Vec::new(),
        })
    }

    /// Leaves the last board, and what was said of it, in the scrollback.
    pub(super) fn close(mut self) -> Result<()> {
        self.close_page()?;
        drop(self.mode);
        self.notes.iter().try_for_each(lines::tell)?;
        if let Some(board) = &self.scene.board {
            print(&scrollback::board(board, Display::window(), self.look))?;
        }
        self.scene.last_words.iter().try_for_each(lines::tell)
    }

    pub(super) fn show(&mut self, event: &Event, message: Option<Message>) {
        if let Event::Game(GameEvent::Decided(_)) = event {
            self.input.set_text("");
        }
        match (event, message) {
            (Event::Help(_) | Event::Review(ReviewEvent::Moves(_)), Some(message)) => {
                self.show_page(&message);
            }
            (Event::Export(_, Export::Link | Export::Sgf), Some(message)) => {
                self.open_page(Page::new(&message, true));
            }
            (event, message) => self.scene.take(event, message),
        }
    }

    pub(super) fn note(&mut self, message: Message) {
        if !self.notes.iter().any(|said| said.text() == message.text()) {
            self.notes.push(message.clone());
            self.scene.messages.push(message);
        } else if self.scene.messages.is_empty() && self.scene.prompt.is_some() {
            self.scene.messages.push(message);
        }
    }

    pub(super) fn refuse(&mut self, refusal: Message) {
        self.scene.messages.push(refusal);
    }

    /// Shows `warnings` whatever is typed, in place of those that it was last given.
    pub(super) fn keep_in_view(&mut self, warnings: Vec<Message>) {
        self.scene.messages.retain(|said| warnings.iter().all(|kept| kept.text() != said.text()));
        self.scene.warnings = warnings;
    }

    pub(super) fn show_page(&mut self, message: &Message) {
        self.open_page(Page::new(message, false));
    }

    fn open_page(&mut self, page: Page) {
        let _ = self.close_page();
        self.page = Some(page);
        self.repaint();
    }

    /// Returns whether one was open.
    fn close_page(&mut self) -> Result<bool> {
        let Some(page) = self.page.take() else {
            return Ok(false);
        };
        self.repaint();
        Ok(page.close().map(|()| true)?)
    }

    pub(super) fn ask(&mut self, prompt: &Prompt, question: Message) {
        (self.scene.prompt, self.scene.question) = (Some(prompt.clone()), question);
    }

    pub(super) fn stop_asking(&mut self) {
        self.scene.prompt = None;
    }

    /// After an answer, so that what is said next stands alone.
    pub(super) fn clear_messages(&mut self) {
        self.scene.messages.clear();
        self.scene.question = Message::plain("Thinking... ");
    }

    /// Has the next drawing start from a blank window.
    pub(super) fn repaint(&mut self) {
        self.display.forget();
        self.is_page_printed = false;
    }

    pub(super) fn draw(&mut self, running_clocks: Option<ByColor<Duration>>) -> Result<()> {
        if !self.mode.is_held() || self.page.as_ref().is_some_and(|page| page.is_in_scrollback) {
            return Ok(());
        }
        self.scene.clocks = running_clocks.or(self.scene.clocks);
        self.scene.cursor = self.typed_cell().or(self.pointed_at.filter(|_| self.takes_cells()));
        let (mut buffer, mut cursor) = (Buffer::empty(Display::window()), Place::ORIGIN);
        if let (Some(page), false) = (&mut self.page, self.is_page_printed) {
            self.is_page_printed = true;
            self.display.show(buffer.clone(), cursor)?;
            page.print(buffer.area)?;
            return self.draw(running_clocks);
        }
        let prompt;
        (prompt, self.grid) = match self.page {
            Some(_) => (last_line(buffer.area), None),
            None => self.scene.draw(&mut buffer, self.look),
        };
        if !prompt.is_empty() {
            let place = self.scene.draw_question(&mut buffer, prompt, self.look);
            let (text, column) = self.input.view(usize::from(place.width).saturating_sub(1));
            buffer.set_stringn(place.x, place.y, text, place.width.into(), Style::new());
            cursor = Place::new(place.x + column as u16, place.y);
        }
        Ok(self.display.show(buffer, cursor)?)
    }
}
