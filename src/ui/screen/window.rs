//! The scene on the real terminal, and what keys and clicks do to it.

use std::io::{BufWriter, Stdout, Write, stdout};
use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::cursor::MoveTo;
use crossterm::event::{
    DisableMouseCapture, EnableMouseCapture, Event as Input, KeyCode, KeyEvent, KeyModifiers,
    MouseButton, MouseEvent, MouseEventKind,
};
use crossterm::style::Print;
use crossterm::terminal::{Clear, ClearType};
use crossterm::{execute, queue};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::{Position as Place, Rect};
use ratatui::style::Style;

use super::grid::Grid;
use super::keys::{cell_towards, study_command};
use super::look::Look;
use super::scene::{Scene, last_line};
use super::scrollback;
use crate::format::text::wrap;
use crate::rules::{ByColor, Cell};
use crate::session::Prompt;
use crate::session::event::{Board, Event, Export, GameEvent};
use crate::ui::lines;
use crate::ui::message::Message;
use crate::ui::output::print;
use crate::ui::terminal::input::{LineInput, Request, Typed};
use crate::ui::terminal::raw::{Extent, RawMode};

type Display = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

pub(in crate::ui) struct Screen {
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
    /// Warnings, and where the picture is. They are printed again when the screen closes.
    notes: Vec<Message>,
}

/// Text that takes the whole window until the next key. The mouse is left free to select it.
struct Page {
    text: String,
    is_drawn: bool,
}

impl Screen {
    pub(in crate::ui) fn open() -> Result<Self> {
        let mode = RawMode::enter(Extent::Screen)?;
        Ok(Self {
            display: blank_display()?,
            mode,
            look: Look::of_terminal(),
            scene: Scene::default(),
            grid: None,
            input: LineInput::default(),
            is_picked: false,
            pointed_at: None,
            page: None,
            notes: Vec::new(),
        })
    }

    /// Leaves the last board, and what was said of it, in the scrollback.
    pub(in crate::ui) fn close(mut self) -> Result<()> {
        let window = self.display.get_frame().area();
        drop((self.display, self.mode));
        self.notes.iter().try_for_each(lines::tell)?;
        if let Some(board) = &self.scene.board {
            print(&scrollback::board(board, window, self.look))?;
        }
        self.scene.last_words.iter().try_for_each(lines::tell)
    }

    pub(in crate::ui) fn show(&mut self, event: &Event, message: Option<Message>) {
        if let Event::Game(GameEvent::Decided(_)) = event {
            self.input.set_text("");
        }
        match (event, message) {
            (Event::Help(_) | Event::Export(_, Export::Link | Export::Sgf), Some(message)) => {
                self.show_page(&message);
            }
            (event, message) => self.scene.take(event, message),
        }
    }

    pub(in crate::ui) fn note(&mut self, message: Message) {
        if !self.notes.iter().any(|said| said.text() == message.text()) {
            self.notes.push(message.clone());
            self.scene.messages.push(message);
        } else if self.scene.messages.is_empty() && self.scene.prompt.is_some() {
            self.scene.messages.push(message);
        }
    }

    pub(in crate::ui) fn show_page(&mut self, message: &Message) {
        self.page = Some(Page { text: message.text(), is_drawn: false });
    }

    pub(in crate::ui) fn ask(&mut self, prompt: &Prompt, question: Message) {
        (self.scene.prompt, self.scene.question) = (Some(prompt.clone()), question);
    }

    pub(in crate::ui) fn stop_asking(&mut self) {
        self.scene.prompt = None;
    }

    /// After an answer, so that what is said next stands alone.
    pub(in crate::ui) fn clear_messages(&mut self) {
        self.scene.messages.clear();
        self.scene.question = Message::plain("Thinking... ");
    }

    /// Has the next drawing start from a blank window.
    pub(in crate::ui) fn repaint(&mut self) -> Result<()> {
        self.display = blank_display()?;
        self.page.iter_mut().for_each(|page| page.is_drawn = false);
        Ok(())
    }

    /// Sends the terminal only what has changed.
    pub(in crate::ui) fn draw(&mut self, running_clocks: Option<ByColor<Duration>>) -> Result<()> {
        if !self.mode.is_held() {
            return Ok(());
        }
        self.scene.clocks = running_clocks.or(self.scene.clocks);
        self.scene.cursor = self.typed_cell().or(self.pointed_at.filter(|_| self.takes_cells()));
        if let Some(Page { is_drawn: false, .. }) = self.page {
            self.draw_page()?;
        }
        self.display.draw(|frame| {
            let (window, buffer) = (frame.area(), frame.buffer_mut());
            let prompt;
            (prompt, self.grid) = match self.page {
                Some(_) => (last_line(window), None),
                None => self.scene.draw(buffer, self.look),
            };
            if !prompt.is_empty() {
                let place = self.scene.draw_question(buffer, prompt, self.look);
                let (text, cursor) = self.input.view(usize::from(place.width).saturating_sub(1));
                buffer.set_stringn(place.x, place.y, text, place.width.into(), Style::new());
                frame.set_cursor_position((place.x + cursor as u16, place.y));
            }
        })?;
        Ok(())
    }

    /// Printed past ratatui, so that the terminal itself breaks a long link and can copy it whole.
    fn draw_page(&mut self) -> Result<()> {
        self.repaint()?;
        let (Rect { width, height, .. }, Some(page)) =
            (self.display.get_frame().area(), &mut self.page)
        else {
            return Ok(());
        };
        page.is_drawn = true;
        let (width, mut room) = (usize::from(width).max(1), usize::from(height).saturating_sub(2));
        let mut out = stdout().lock();
        queue!(out, DisableMouseCapture, MoveTo(0, 0))?;
        let fitted = |line: &str| {
            if line.len() <= width { vec![line.to_owned()] } else { wrap(line, width) }
        };
        for line in page.text.lines().flat_map(fitted) {
            let Some(left) =
                room.checked_sub(console::measure_text_width(&line).div_ceil(width).max(1))
            else {
                break;
            };
            room = left;
            queue!(out, Print(line), Print("\r\n"))?;
        }
        let advice: String = "Press any key to see the board again.".chars().take(width).collect();
        queue!(out, MoveTo(0, height.saturating_sub(2)), Print(advice))?;
        Ok(out.flush()?)
    }

    /// Takes in what happens until there is an answer, something to draw, or `until`.
    pub(in crate::ui) fn wait(&mut self, until: Option<Instant>) -> Result<Option<Typed>> {
        let mut patience = until.map(|until| until.saturating_duration_since(Instant::now()));
        while let Some(event) = self.mode.next_event(patience)? {
            let answer = match event {
                Input::Key(key) if key.is_press() => self.press(key)?,
                Input::Mouse(mouse) => self.point(mouse),
                Input::Paste(text) => {
                    self.input.paste(&text);
                    None
                }
                Input::Resize(..) => self.repaint().map(|()| None)?,
                _ => None,
            };
            if answer.is_some() {
                return Ok(answer);
            }
            // A paste is taken in whole before it is drawn.
            patience = Some(Duration::ZERO);
        }
        Ok(None)
    }

    fn press(&mut self, key: KeyEvent) -> Result<Option<Typed>> {
        if self.page.take().is_some() {
            execute!(stdout(), EnableMouseCapture)?;
            self.repaint()?;
            // Any other key begins the next answer.
            if !matches!(key.code, KeyCode::Char(symbol) if symbol != ' ') {
                return Ok(None);
            }
        }
        self.pointed_at = None;
        match (key.code, key.modifiers) {
            (KeyCode::PageUp | KeyCode::PageDown, _) => self.show_all_messages(),
            (KeyCode::Char('l'), KeyModifiers::CONTROL) => self.repaint()?,
            (code, KeyModifiers::NONE) if self.has_shortcuts() && study_command(code).is_some() => {
                return Ok(study_command(code).map(|word| Typed::Line(word.to_owned())));
            }
            (code, KeyModifiers::NONE | KeyModifiers::SHIFT) if self.pick(code) => {}
            (code, modifiers) => {
                let is_typing =
                    matches!(code, KeyCode::Char(_)) && modifiers != KeyModifiers::CONTROL;
                if std::mem::take(&mut self.is_picked) && is_typing {
                    self.input.set_text("");
                }
                match self
                    .input
                    .press(key, self.scene.prompt.as_ref().map(Prompt::commands).as_ref())
                {
                    Some(Request::Answer(typed)) => return Ok(Some(typed)),
                    Some(Request::Suspend) => {
                        self.display.show_cursor()?;
                        self.mode.suspend()?;
                        self.repaint()?;
                    }
                    None => {}
                }
            }
        }
        Ok(None)
    }

    fn show_all_messages(&mut self) {
        let text = |message: &Message| {
            if message.is_prose { message.text().replace('\n', " ") } else { message.text() }
        };
        let texts: Vec<String> = self.scene.all_messages().iter().map(text).collect();
        self.show_page(&Message::plain(texts.join("\n")));
    }

    /// An arrow key writes the name of the next cell that way. False if it is to edit other text.
    fn pick(&mut self, code: KeyCode) -> bool {
        let Some(Board { position, marks }) = &self.scene.board else {
            return false;
        };
        let (size, is_blank) =
            (position.size(), self.input.text().is_empty() && self.takes_cells());
        let first = marks.last_move.unwrap_or(Cell::at(size.side() / 2, size.side() / 2));
        let cell =
            match (self.typed_cell(), cell_towards(code, self.typed_cell().unwrap_or(first), size))
            {
                (Some(_), Some(next)) => next,
                (None, Some(_)) if is_blank => first,
                _ => return false,
            };
        self.input.set_text(cell.to_string());
        self.is_picked = true;
        true
    }

    /// Whether a key may stand for one of the analysis board's commands.
    fn has_shortcuts(&self) -> bool {
        matches!(self.scene.prompt, Some(Prompt::Study { .. })) && self.input.text().is_empty()
    }

    fn point(&mut self, mouse: MouseEvent) -> Option<Typed> {
        match mouse.kind {
            MouseEventKind::ScrollUp if self.has_shortcuts() => {
                return Some(Typed::Line("back".to_owned()));
            }
            MouseEventKind::ScrollDown if self.has_shortcuts() => {
                return Some(Typed::Line("next".to_owned()));
            }
            _ => {}
        }
        self.pointed_at =
            self.grid.and_then(|grid| grid.cell_at(Place::new(mouse.column, mouse.row)));
        let is_click = mouse.kind == MouseEventKind::Down(MouseButton::Left) && self.takes_cells();
        let cell = self.pointed_at.take_if(|_| is_click)?;
        self.input.set_text("");
        Some(Typed::Line(cell.to_string()))
    }

    fn takes_cells(&self) -> bool {
        self.scene.prompt.as_ref().is_some_and(Prompt::takes_cells)
    }

    fn typed_cell(&self) -> Option<Cell> {
        let size = self.scene.board.as_ref()?.position.size();
        self.input.text().trim().parse().ok().filter(|&cell| size.contains(cell))
    }
}

/// ratatui's own clearing asks the terminal for its cursor, and not every terminal answers.
fn blank_display() -> Result<Display> {
    let mut out = BufWriter::with_capacity(1 << 16, stdout());
    execute!(out, Clear(ClearType::All))?;
    Ok(Display::new(CrosstermBackend::new(out))?)
}
