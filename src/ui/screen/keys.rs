//! What keys and clicks do on the screen.

use anyhow::Result;
use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position as Place;

use super::Screen;
use crate::rules::{Cell, Size};
use crate::session::Prompt;
use crate::session::event::Board;
use crate::ui::message::Message;
use crate::ui::terminal::input::{Request, Typed};

impl Screen {
    /// Returns the answer that `event` completes, if it does.
    pub(in crate::ui) fn take(&mut self, event: Event) -> Result<Option<Typed>> {
        match event {
            Event::Key(key) if key.is_press() => return self.press(key),
            Event::Mouse(mouse) => return Ok(self.point(mouse)),
            Event::Paste(text) => {
                self.close_page()?;
                self.input.paste(&text);
            }
            Event::Resize(..) => self.repaint(),
            // The click that brings the focus back must not be a second one.
            Event::FocusLost => self.clicked = None,
            _ => {}
        }
        Ok(None)
    }

    fn press(&mut self, key: KeyEvent) -> Result<Option<Typed>> {
        // Any other key begins the next answer.
        if self.close_page()? && !matches!(key.code, KeyCode::Char(symbol) if symbol != ' ') {
            return Ok(None);
        }
        (self.pointed_at, self.clicked) = (None, None);
        match (key.code, key.modifiers) {
            (KeyCode::PageUp | KeyCode::PageDown, _) => self.show_all_messages(),
            (KeyCode::Char('l'), KeyModifiers::CONTROL) => self.repaint(),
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
                let commands = self.scene.prompt.as_ref().map(Prompt::commands);
                match self.input.press(key, commands.as_ref()) {
                    Some(Request::Answer(typed)) => return Ok(Some(typed)),
                    Some(Request::Suspend) => {
                        self.mode.suspend()?;
                        self.repaint();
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
        matches!(self.scene.prompt, Some(Prompt::AnalysisBoard { .. }))
            && self.input.text().is_empty()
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
        let place = Place::new(mouse.column, mouse.row);
        self.pointed_at = self.drawn.board.and_then(|board| board.cell_at(place));
        if mouse.kind != MouseEventKind::Down(MouseButton::Left) || !self.takes_cells() {
            return None;
        }
        // A first click only selects a cell.
        let earlier = std::mem::replace(&mut self.clicked, self.pointed_at);
        let target = self.drawn.targets.iter().find(|target| target.area.contains(place));
        let command = match (self.pointed_at, target) {
            (Some(cell), _) if earlier != Some(cell) => {
                self.input.set_text(cell.to_string());
                self.is_picked = true;
                return None;
            }
            (Some(cell), _) => cell.to_string(),
            (None, target) => target?.command.clone(),
        };
        (self.pointed_at, self.clicked, self.is_picked) = (None, None, false);
        self.input.set_text("");
        Some(Typed::Line(command))
    }

    pub(super) fn takes_cells(&self) -> bool {
        self.scene.prompt.as_ref().is_some_and(Prompt::takes_cells)
    }

    pub(super) fn typed_cell(&self) -> Option<Cell> {
        let size = self.scene.board.as_ref()?.position.size();
        self.input.text().trim().parse().ok().filter(|&cell| size.contains(cell))
    }
}

/// The cell that an arrow key leads to from `cell`, which is itself at the board's edge.
fn cell_towards(code: KeyCode, cell: Cell, size: Size) -> Option<Cell> {
    let (east, south) = match code {
        KeyCode::Left => (-1, 0),
        KeyCode::Right => (1, 0),
        KeyCode::Up => (0, -1),
        KeyCode::Down => (0, 1),
        _ => return None,
    };
    let step = |index: usize, way| index.saturating_add_signed(way).min(size.side() - 1);
    Some(Cell::at(step(cell.column(), east), step(cell.row(), south)))
}

/// What a key means on the analysis board, while nothing is typed.
fn study_command(code: KeyCode) -> Option<&'static str> {
    Some(match code {
        KeyCode::Left => "back",
        KeyCode::Right => "next",
        KeyCode::Up => "up",
        KeyCode::Down => "down",
        KeyCode::Home => "start",
        KeyCode::End => "end",
        KeyCode::Tab => "mistake",
        KeyCode::Char(' ') => "pause",
        _ => return None,
    })
}
