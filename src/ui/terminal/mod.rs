//! Questions and pauses. Each has one form for a terminal and a plain twin for pipes.

mod inline;
pub(super) mod input;
mod keyboard;
pub(super) mod raw;

use std::collections::VecDeque;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use console::Term;
use dialoguer::theme::{SimpleTheme, Theme};

use self::input::{LineInput, Typed};
pub(crate) use self::keyboard::{is_attended, reclaim_keyboard};
use super::output::{HAS_FRESH_WARNING, print, stdout_error};
use crate::format::text::excerpt;
use crate::session::CommandTable;
use crate::system::interrupt;

pub(crate) struct Terminal {
    /// Present when a person is at a terminal that can move its cursor.
    editor: Option<LineInput>,
    /// What was entered on the screen while the computer thought.
    pub(super) typed_ahead: VecDeque<Typed>,
}

impl Terminal {
    pub(crate) fn new() -> Self {
        let is_capable =
            is_attended() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        Self { editor: is_capable.then(LineInput::default), typed_ahead: VecDeque::new() }
    }

    pub(super) fn is_capable(&self) -> bool {
        self.editor.is_some()
    }

    /// A trimmed line, or `None` for Ctrl+D and the end of input.
    pub(crate) fn ask(&mut self, question: &str) -> Result<Option<String>> {
        match self.ask_command(question, None, None)? {
            Some(Typed::Line(line)) => Ok(Some(line.trim().to_owned())),
            Some(Typed::Interrupt) => interrupt::end_program(),
            Some(Typed::EndOfInput) | None => Ok(None),
        }
    }

    /// Tab completes any of `commands`. `None` if `deadline` comes first, which only a capable
    /// terminal can tell.
    pub(super) fn ask_command(
        &mut self,
        question: &str,
        commands: Option<&CommandTable>,
        deadline: Option<Instant>,
    ) -> Result<Option<Typed>> {
        HAS_FRESH_WARNING.store(false, Ordering::Relaxed);
        if let Some(typed) = self.typed_ahead.pop_front() {
            return say!("{question}").map(|()| Some(typed));
        }
        match &mut self.editor {
            Some(input) => inline::ask(input, question, commands, deadline),
            None => Ok(Some(ask_plainly(question)?.map_or(Typed::EndOfInput, Typed::Line))),
        }
    }

    /// One value in a sub-menu, or `None` if the answer is to leave things as they are. dialoguer
    /// words the question but does not read the keys, since it sees neither Ctrl+D nor Ctrl+Z.
    pub(crate) fn ask_value(
        &mut self,
        prompt: &str,
        default: Option<&str>,
    ) -> Result<Option<String>> {
        let mut question = String::new();
        SimpleTheme.format_input_prompt(&mut question, prompt, default)?;
        let or_default =
            |line: String| if line.is_empty() { default.map(str::to_owned) } else { Some(line) };
        Ok(self.ask(&question)?.and_then(or_default))
    }

    /// Starts a new screen. The old one moves into the scrollback.
    pub(crate) fn clear(&self) -> Result<()> {
        if HAS_FRESH_WARNING.swap(false, Ordering::Relaxed) || self.editor.is_none() {
            return say!();
        }
        let (rows, _) = Term::stdout().size();
        print(&"\n".repeat(rows.into()))?;
        // console moves the cursor even on a Windows console that takes no escape codes.
        Term::stdout().move_cursor_up(usize::from(rows).saturating_sub(1)).map_err(stdout_error)
    }

    /// Gives a person time to read.
    pub(crate) fn pause(&self, time: Duration) {
        if is_attended() {
            thread::sleep(time);
        }
    }
}

fn ask_plainly(prompt: &str) -> Result<Option<String>> {
    print(prompt)?;
    let line = keyboard::next_line();
    // Nothing else echoes piped input, and a transcript should read like the screen.
    match &line {
        Some(line) if !keyboard::echoes() => say!("{}", excerpt(line, 24))?,
        Some(_) => {}
        None => say!()?,
    }
    Ok(line)
}
