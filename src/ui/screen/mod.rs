//! The screen front end: one steady picture of the board, with the players and messages beside it.

mod arrangement;
mod board;
mod chart;
mod column;
mod display;
mod grid;
mod keys;
mod layout;
mod look;
mod outlined;
mod page;
mod panel;
mod picture;
mod scene;
mod scrollback;
mod stones;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::Result;
use ratatui::buffer::Buffer;
use ratatui::layout::Position as Place;
use ratatui::style::Style;

use self::arrangement::{Drawn, last_line};
use self::display::Display;
use self::layout::BoardPlace;
use self::look::Look;
use self::page::Page;
use self::picture::Picture;
use self::scene::Scene;
use super::message::Message;
use super::output::print;
use super::terminal::abilities::Graphics;
use super::terminal::input::LineInput;
use super::terminal::raw::{Extent, RawMode};
use super::{lines, tree};
use crate::rules::{ByColor, Cell};
use crate::session::Prompt;
use crate::session::analysis_board::event::AnalysisEvent;
use crate::session::event::{Event, Export, GameEvent, ReviewEvent};

pub(super) struct Screen {
    display: Display,
    mode: RawMode,
    look: Look,
    scene: Scene,
    drawn: Drawn,
    picture: Picture,
    /// The revision of the board that the picture has, and its cursor.
    pictured: Option<(u64, Option<Cell>)>,
    graphics: Option<Graphics>,
    /// The cell of the last click, unless anything has happened since.
    clicked: Option<Cell>,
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
            drawn: Drawn::default(),
            picture: Picture::new(),
            pictured: None,
            graphics: None,
            clicked: None,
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
            (Event::Analysis(AnalysisEvent::Tree(moves)), _) => {
                let window = Display::window();
                let room = (window.width.into(), usize::from(window.height).saturating_sub(3));
                let lines = tree::draw(moves, room, self.look.has_unicode).lines;
                let text = Vec::from_iter(lines.iter().map(lines::painted)).join("\n");
                self.open_page(Page::new(&Message::plain(text), true));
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
        self.picture.forget();
        self.pictured = None;
        self.is_page_printed = false;
    }

    /// Returns whether all is drawn, or it must be called again for the rest of a picture.
    pub(super) fn draw(
        &mut self,
        running_clocks: Option<ByColor<Duration>>,
        graphics: Option<Graphics>,
    ) -> Result<bool> {
        if !self.mode.is_held() || self.page.as_ref().is_some_and(|page| page.is_in_scrollback) {
            return Ok(true);
        }
        self.scene.clocks = running_clocks.or(self.scene.clocks);
        self.scene.cursor = self.typed_cell().or(self.pointed_at.filter(|_| self.takes_cells()));
        let (mut buffer, mut cursor) = (Buffer::empty(Display::window()), Place::ORIGIN);
        if let (Some(page), false) = (&mut self.page, self.is_page_printed) {
            self.is_page_printed = true;
            self.display.show(buffer.clone(), cursor)?;
            page.print(buffer.area)?;
            return self.draw(running_clocks, graphics);
        }
        let drawn = match self.page {
            Some(_) => Drawn { prompt: last_line(buffer.area), ..Drawn::default() },
            None => self.scene.draw(&mut buffer, self.look, graphics.map(|it| it.character)),
        };
        // Only clearing the window is sure to remove a picture.
        let has_moved = drawn.board != self.drawn.board || graphics != self.graphics;
        if self.page.is_none()
            && graphics.is_some()
            && (has_moved || !self.display.has_size_of(&buffer))
        {
            self.repaint();
        }
        (self.drawn, self.graphics) = (drawn, graphics);
        if !self.drawn.prompt.is_empty() {
            let place = self.scene.draw_question(&mut buffer, self.drawn.prompt, self.look);
            let (text, column) = self.input.view(usize::from(place.width).saturating_sub(1));
            buffer.set_stringn(place.x, place.y, text, place.width.into(), Style::new());
            cursor = Place::new(place.x + column as u16, place.y);
        }
        self.display.show(buffer, cursor)?;
        self.draw_picture()
    }

    fn draw_picture(&mut self) -> Result<bool> {
        let (Some(BoardPlace::Picture(area, canvas)), Some(board), Some(graphics)) =
            (self.drawn.board, &self.scene.board, self.graphics)
        else {
            return Ok(true);
        };
        let wanted = (self.scene.revision, self.scene.cursor);
        if self.pictured.replace(wanted) != Some(wanted) {
            self.picture.update((board, self.scene.cursor), (area, canvas), graphics);
        }
        self.picture.send(graphics.protocol)
    }
}
