//! The line that is being typed, in a menu or on the screen. tui-input does the editing.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use dialoguer::{BasicHistory, History};
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input, InputRequest};

use crate::session::CommandTable;

/// In bytes. The link of the longest game has about 1,100.
const LONGEST: usize = 2048;

/// An answer to a prompt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::ui) enum Typed {
    Line(String),
    /// Ctrl+D, or the end of a pipe.
    EndOfInput,
    /// Ctrl+C.
    Interrupt,
}

/// What a key asks for, beyond changing the line.
pub(in crate::ui) enum Request {
    Answer(Typed),
    Suspend,
}

#[derive(Default)]
pub(in crate::ui) struct LineInput {
    line: Input,
    is_spoiled: bool,
    history: BasicHistory,
    /// How many lines back the one shown is.
    recalled: usize,
}

impl LineInput {
    pub(in crate::ui) fn text(&self) -> &str {
        self.line.value()
    }

    pub(in crate::ui) fn set_text(&mut self, text: impl Into<String>) {
        (self.line, self.is_spoiled) = (Input::new(text.into()), false);
    }

    /// The part around the cursor that fits `columns`, and the cursor's column in it.
    pub(in crate::ui) fn view(&self, columns: usize) -> (String, usize) {
        let hidden = self.line.visual_scroll(columns);
        let mut end = 0;
        let visible = self.text().chars().filter(|symbol| {
            end += console::measure_text_width(symbol.encode_utf8(&mut [0; 4]));
            (hidden + 1..=hidden + columns).contains(&end)
        });
        (visible.collect(), self.line.visual_cursor().saturating_sub(hidden))
    }

    /// Tab completes any of `commands`.
    pub(in crate::ui) fn press(
        &mut self,
        key: KeyEvent,
        commands: Option<&CommandTable>,
    ) -> Option<Request> {
        let answer = |typed| Some(Request::Answer(typed));
        match (key.code, key.modifiers == KeyModifiers::CONTROL) {
            // What is typed before the prompt appears arrives as Ctrl+J for Enter, and as
            // Ctrl+Space for Ctrl+D.
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => return answer(self.submit()),
            (KeyCode::Char('d' | ' '), true) if self.text().is_empty() => {
                return answer(Typed::EndOfInput);
            }
            (KeyCode::Char('d'), true) => _ = self.line.handle(InputRequest::DeleteNextChar),
            (KeyCode::Char('c'), true) => return answer(Typed::Interrupt),
            (KeyCode::Char('z'), true) => return Some(Request::Suspend),
            (KeyCode::Esc, _) | (KeyCode::Char('u'), true) => self.set_text(""),
            (KeyCode::Up, _) | (KeyCode::Char('p'), true) => self.recall(self.recalled + 1),
            (KeyCode::Down, _) | (KeyCode::Char('n'), true) => {
                self.recall(self.recalled.saturating_sub(1));
            }
            (KeyCode::Tab, _) => match commands.and_then(|commands| commands.complete(self.text()))
            {
                Some(name) => self.set_text(format!("{name} ")),
                None => self.edit(InputRequest::InsertChar(' ')),
            },
            _ => to_input_request(&Event::Key(key))
                .into_iter()
                .for_each(|request| self.edit(request)),
        }
        None
    }

    /// Line breaks become spaces, so that no line of a pasted text is taken for a command.
    pub(in crate::ui) fn paste(&mut self, text: &str) {
        let words =
            text.trim().chars().map(|symbol| if symbol.is_whitespace() { ' ' } else { symbol });
        words.for_each(|symbol| self.edit(InputRequest::InsertChar(symbol)));
    }

    fn edit(&mut self, request: InputRequest) {
        match request {
            InputRequest::InsertChar(symbol) if symbol.is_control() => {}
            InputRequest::InsertChar(_) | InputRequest::Yank if self.text().len() >= LONGEST => {
                self.is_spoiled = true;
            }
            request => _ = self.line.handle(request),
        }
    }

    fn recall(&mut self, back: usize) {
        let earlier = |back: usize| History::<String>::read(&self.history, back);
        if let Some(text) = back.checked_sub(1).map_or(Some(String::new()), earlier) {
            self.set_text(text);
            self.recalled = back;
        }
    }

    fn submit(&mut self) -> Typed {
        let mut text = self.line.value_and_reset();
        // What is left of a long paste must not pass for a move.
        if std::mem::take(&mut self.is_spoiled) {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        if !text.is_empty() {
            self.history.write(&text);
        }
        self.recalled = 0;
        Typed::Line(text)
    }
}
