//! The questions that menus ask.

use anyhow::Result;
use dialoguer::theme::{SimpleTheme, Theme};

use super::FrontEnd;
use super::event_loop::{Answer, Reprint};
use crate::system::interrupt;
use crate::ui::terminal::dialog;
use crate::ui::terminal::input::Typed;

impl FrontEnd {
    /// A trimmed line, or `None` for Ctrl+D and the end of input.
    pub(crate) fn ask(&mut self, question: &str) -> Result<Option<String>> {
        self.ask_under(|| Ok(()), question, Reprint::Never)
    }

    /// The same on a new page, which `print` prints.
    pub(crate) fn ask_on_page(
        &mut self,
        print: impl Fn() -> Result<()>,
        question: &str,
    ) -> Result<Option<String>> {
        self.terminal.clear()?;
        self.ask_under(print, question, Reprint::ForColours)
    }

    fn ask_under(
        &mut self,
        print: impl Fn() -> Result<()>,
        question: &str,
        reprint: Reprint,
    ) -> Result<Option<String>> {
        loop {
            print()?;
            match self.ask_below(question, None, reprint)? {
                Answer::Typed(Typed::Line(line)) => return Ok(Some(line.trim().to_owned())),
                Answer::Typed(Typed::Interrupt) => interrupt::end_program(),
                Answer::Typed(Typed::TooLong) => self.refuse_long_line()?,
                Answer::Stale(_) => {}
                _ => return Ok(None),
            }
        }
    }

    /// One value in a sub-menu, or `None` if the answer is to leave things as they are.
    pub(in crate::ui) fn ask_value(
        &mut self,
        prompt: &str,
        default: Option<&str>,
    ) -> Result<Option<String>> {
        // dialoguer would not see the keys that were typed ahead, and read already.
        let is_typed_ahead = self.inbox.holds_keyboard() || !self.terminal.typed_ahead.is_empty();
        let line = if self.terminal.is_capable() && !is_typed_ahead {
            Some(dialog::input(prompt, default)?.trim().to_owned())
        } else {
            let mut question = String::new();
            SimpleTheme.format_input_prompt(&mut question, prompt, default)?;
            self.ask(&question)?
        };
        Ok(line
            .and_then(|line| if line.is_empty() { default.map(str::to_owned) } else { Some(line) }))
    }
}
