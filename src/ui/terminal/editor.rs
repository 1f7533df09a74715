//! Line editing that sees Ctrl+D, which dialoguer's prompts do not.

use std::io::ErrorKind;

use anyhow::Result;
use console::{Key, Term, measure_text_width};

use super::modes;
use crate::session::CommandTable;
use crate::system::interrupt;
use crate::ui::output::print;

const LONGEST: usize = 1024;
const CTRL_D: char = '\x04';
/// What a Ctrl+D becomes when it was typed before the prompt appeared.
const EARLY_CTRL_D: char = '\0';
const CTRL_K: char = '\x0b';
const CTRL_U: char = '\x15';
const CTRL_W: char = '\x17';

#[derive(Default)]
pub(super) struct Editor {
    history: Vec<String>,
}

impl Editor {
    pub(super) fn read(
        &mut self,
        prompt: &str,
        commands: Option<&CommandTable>,
    ) -> Result<Option<String>> {
        let _mode = modes::by_key();
        let term = Term::stdout();
        let room = usize::from(term.size().1).saturating_sub(measure_text_width(prompt) + 1).max(8);
        let (mut line, mut recalled) = (Line::default(), self.history.len());
        let mut shown = (String::new(), 0);
        print(prompt)?;
        loop {
            match term.read_key_raw() {
                Ok(Key::Enter) => break,
                Ok(Key::CtrlC) => interrupt::end_program(),
                Ok(Key::Char(CTRL_D | EARLY_CTRL_D)) if line.symbols.is_empty() => {
                    return say!().map(|()| None);
                }
                Ok(key @ (Key::ArrowUp | Key::ArrowDown)) => {
                    recalled = match key {
                        Key::ArrowUp => recalled.saturating_sub(1),
                        _ => self.history.len().min(recalled + 1),
                    };
                    line = Line::of(self.history.get(recalled).map_or("", String::as_str));
                }
                Ok(Key::Tab) => {
                    let typed = String::from_iter(&line.symbols);
                    match commands.and_then(|commands| commands.complete(&typed)) {
                        Some(name) => line = Line::of(&format!("{name} ")),
                        None => line.insert(' '),
                    }
                }
                Ok(key) => line.edit(&key),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(_) => return Ok(None),
            }
            let view = line.view(room);
            print(&redraw(&shown, &view))?;
            shown = view;
        }
        say!()?;
        let text = String::from_iter(line.symbols);
        if !text.is_empty() {
            self.history.push(text.clone());
        }
        Ok(Some(text))
    }
}

/// Visible text, and the cursor's column in it.
type View = (String, usize);

/// What to print to turn one view into the next. It has no escape codes, which a Windows console
/// shows as text under NO_COLOR.
fn redraw(old: &View, new: &View) -> String {
    let left = |columns: usize| "\x08".repeat(columns);
    let after_cursor = |(text, cursor): &View| measure_text_width(text).saturating_sub(*cursor);
    match new.0.strip_prefix(&old.0) {
        Some(typed) if after_cursor(old) == 0 && after_cursor(new) == 0 => typed.to_owned(),
        _ => {
            let stale = measure_text_width(&old.0).saturating_sub(measure_text_width(&new.0));
            [left(old.1), new.0.clone(), " ".repeat(stale), left(stale + after_cursor(new))]
                .concat()
        }
    }
}

#[derive(Default)]
struct Line {
    symbols: Vec<char>,
    cursor: usize,
}

impl Line {
    fn of(text: &str) -> Self {
        Self { symbols: text.chars().collect(), cursor: text.chars().count() }
    }

    fn edit(&mut self, key: &Key) {
        let (cursor, end) = (self.cursor, self.symbols.len());
        match *key {
            Key::ArrowLeft => self.cursor = cursor.saturating_sub(1),
            Key::ArrowRight => self.cursor = end.min(cursor + 1),
            Key::Home => self.cursor = 0,
            Key::End => self.cursor = end,
            Key::Backspace => self.cut(cursor.saturating_sub(1), cursor),
            Key::Del | Key::Char(CTRL_D) => self.cut(cursor, end.min(cursor + 1)),
            Key::Char(CTRL_K) => self.cut(cursor, end),
            Key::Char(CTRL_U) => self.cut(0, cursor),
            Key::Char(CTRL_W) => {
                let mut gaps = self.symbols[..cursor].windows(2);
                let word = gaps.rposition(|pair| pair[0] == ' ' && pair[1] != ' ');
                self.cut(word.map_or(0, |gap| gap + 1), cursor);
            }
            Key::Char(symbol) if !symbol.is_control() => self.insert(symbol),
            // Bytes that are no text, except on Windows, where it is a bare Ctrl or Caps Lock.
            Key::Unknown if !cfg!(windows) => self.insert(char::REPLACEMENT_CHARACTER),
            _ => {}
        }
    }

    fn insert(&mut self, symbol: char) {
        if let Some(last) = self.symbols.get_mut(LONGEST) {
            // What is left of a long paste must not pass for a move.
            *last = char::REPLACEMENT_CHARACTER;
        } else {
            self.symbols.insert(self.cursor, symbol);
            self.cursor += 1;
        }
    }

    fn cut(&mut self, start: usize, end: usize) {
        self.symbols.drain(start..end);
        self.cursor = start;
    }

    /// The part around the cursor that fits `room` columns; a long line scrolls sideways.
    fn view(&self, room: usize) -> View {
        let mut used = 0;
        let mut fits = |symbol: &&char| {
            let width = measure_text_width(symbol.encode_utf8(&mut [0; 4]));
            (used + width <= room).then(|| used += width).is_some()
        };
        let before = self.symbols[..self.cursor].iter().rev().take_while(&mut fits).count();
        let after: String = self.symbols[self.cursor..].iter().take_while(fits).collect();
        let before = String::from_iter(&self.symbols[self.cursor - before..self.cursor]);
        let cursor = measure_text_width(&before);
        (before + &after, cursor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_redrawn_without_escape_codes() {
        let (old, new) = (("save 李李".to_owned(), 4), ("sa 李".to_owned(), 2));
        let redrawn = redraw(&old, &new);
        let mut screen = vt100::Parser::default();
        screen.process((redraw(&View::default(), &old) + &redrawn).as_bytes());
        assert_eq!(screen.screen().contents().trim_end(), "sa 李");
        assert_eq!(screen.screen().cursor_position(), (0, 2));
        assert!(!redrawn.contains('\x1b'));
    }

    #[test]
    fn an_unknown_key_spoils_the_line_except_on_windows() {
        let mut line = Line::of("c3");
        line.edit(&Key::Unknown);
        assert_eq!(line.symbols == ['c', '3'], cfg!(windows));
    }
}
