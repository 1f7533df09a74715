//! A question on the line below whatever the terminal shows.

use anyhow::Result;
use console::{Term, measure_text_width};
use crossterm::event::{Event, KeyCode, KeyModifiers};

use super::input::{LineInput, Request, Typed};
use super::raw::{Extent, RawMode};
use crate::session::CommandTable;
use crate::ui::output::print;

pub(super) struct InlineQuestion {
    mode: RawMode,
    question: String,
    commands: Option<CommandTable>,
    /// The columns that are left for the answer.
    room: usize,
    shown: View,
}

impl InlineQuestion {
    pub(super) fn open(question: &str, commands: Option<CommandTable>) -> Result<Self> {
        let mode = RawMode::enter(Extent::Keyboard)?;
        let columns = usize::from(Term::stdout().size().1);
        let room = columns.saturating_sub(measure_text_width(question) + 1).max(8);
        print(question)?;
        Ok(Self { mode, question: question.to_owned(), commands, room, shown: View::default() })
    }

    pub(super) fn take(&mut self, event: Event, input: &mut LineInput) -> Result<Option<Typed>> {
        let key = match event {
            Event::Key(key) if key.is_press() => key,
            Event::Paste(text) => {
                input.paste(&text);
                return Ok(None);
            }
            _ => return Ok(None),
        };
        // The key may end the question, and what was typed just before it must be seen.
        if key.code == KeyCode::Enter || key.modifiers.contains(KeyModifiers::CONTROL) {
            self.draw(input)?;
        }
        match input.press(key, self.commands.as_ref()) {
            Some(Request::Answer(typed)) => return Ok(Some(typed)),
            Some(Request::Suspend) => {
                self.mode.suspend()?;
                print(&format!("\r{}", self.question))?;
                self.shown = View::default();
            }
            None => {}
        }
        Ok(None)
    }

    pub(super) fn draw(&mut self, input: &LineInput) -> Result<()> {
        let view = input.view(self.room);
        if view != self.shown {
            print(&redraw(&self.shown, &view))?;
            self.shown = view;
        }
        Ok(())
    }
}

/// Visible text, and the cursor's column in it.
type View = (String, usize);

/// What to print to turn one view into the next. A screen reader hears only what was added, and
/// there are no escape codes, which a Windows console shows as text under NO_COLOR.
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
}
