//! The line that is being typed, in a menu or on the screen. tui-input does the editing.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use dialoguer::{BasicHistory, History};
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input, InputRequest};

use crate::session::CommandTable;
use crate::system::input::LONGEST_LINE;

/// Stands for a line break that was pasted, until the line is entered.
const LINE_BREAK: char = '␤';

/// An answer to a prompt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::ui) enum Typed {
    Line(String),
    /// None of it is taken, since a part might mean something else.
    TooLong,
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
    is_too_long: bool,
    history: BasicHistory,
    /// How many lines back the one shown is.
    recalled: usize,
}

impl LineInput {
    pub(in crate::ui) fn text(&self) -> &str {
        self.line.value()
    }

    pub(in crate::ui) fn set_text(&mut self, text: impl Into<String>) {
        (self.line, self.is_too_long) = (Input::new(text.into()), false);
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
            (KeyCode::Up | KeyCode::Down, _) if key.modifiers.contains(KeyModifiers::ALT) => {}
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
            _ => edit_for(key).into_iter().for_each(|request| self.edit(request)),
        }
        None
    }

    /// No line of a pasted text is taken for a command: all of it becomes part of this one.
    pub(in crate::ui) fn paste(&mut self, text: &str) {
        let lines =
            text.trim().replace("\r\n", "\n").replace(['\r', '\n'], &LINE_BREAK.to_string());
        let pasted: Vec<char> =
            lines.replace('\t', " ").chars().filter(|it| !it.is_control()).collect();
        if self.text().len() + text.len() > LONGEST_LINE {
            self.is_too_long = true;
        }
        let (cursor, shown) = (self.line.cursor(), &pasted[..pasted.len().min(LONGEST_LINE)]);
        if self.text().len() < LONGEST_LINE {
            let (before, after) =
                (self.text().chars().take(cursor), self.text().chars().skip(cursor));
            let whole = before.chain(shown.iter().copied()).chain(after).collect();
            self.line = Input::new(whole).with_cursor(cursor + shown.len());
        }
    }

    fn edit(&mut self, request: InputRequest) {
        match request {
            InputRequest::InsertChar(symbol) if symbol.is_control() => {}
            InputRequest::InsertChar(_) | InputRequest::Yank
                if self.text().len() >= LONGEST_LINE =>
            {
                self.is_too_long = true;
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
        let text = self.line.value_and_reset();
        self.recalled = 0;
        if std::mem::take(&mut self.is_too_long) {
            return Typed::TooLong;
        }
        if !text.is_empty() {
            self.history.write(&text);
        }
        Typed::Line(text.replace(LINE_BREAK, "\n"))
    }
}

/// tui-input's edit for `key`, and the keys of a shell that it lacks.
fn edit_for(key: KeyEvent) -> Option<InputRequest> {
    let is_alt_gr = key.modifiers.contains(KeyModifiers::CONTROL | KeyModifiers::ALT);
    match (key.code, key.modifiers) {
        // Windows sends AltGr as Ctrl and Alt, with the symbol that it makes.
        (KeyCode::Char(symbol), _) if is_alt_gr => {
            cfg!(windows).then_some(InputRequest::InsertChar(symbol))
        }
        (KeyCode::Char('b') | KeyCode::Left, KeyModifiers::ALT) => Some(InputRequest::GoToPrevWord),
        (KeyCode::Char('f') | KeyCode::Right, KeyModifiers::ALT) => {
            Some(InputRequest::GoToNextWord)
        }
        (KeyCode::Char('d'), KeyModifiers::ALT) => Some(InputRequest::DeleteNextWord),
        _ => to_input_request(&Event::Key(key)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entered(input: &mut LineInput) -> Option<Typed> {
        match input.press(KeyCode::Enter.into(), None)? {
            Request::Answer(typed) => Some(typed),
            Request::Suspend => None,
        }
    }

    #[test]
    fn a_paste_is_taken_whole_with_its_lines_or_not_at_all() {
        let (mut input, long) = (LineInput::default(), "x".repeat(3000));
        input.paste(&format!("f6 # first\r\n{long}\r"));
        assert_eq!(entered(&mut input), Some(Typed::Line(format!("f6 # first\n{long}"))));
        input.paste(&long.repeat(6));
        assert_eq!(entered(&mut input), Some(Typed::TooLong));
    }

    #[test]
    fn alt_moves_and_deletes_by_words_and_types_nothing() {
        let mut input = LineInput::default();
        input.set_text("save old game");
        for code in
            [KeyCode::Char('b'), KeyCode::Left, KeyCode::Char('d'), KeyCode::Char('x'), KeyCode::Up]
        {
            input.press(KeyEvent::new(code, KeyModifiers::ALT), None);
        }
        assert_eq!(input.text(), "save game");
    }
}
