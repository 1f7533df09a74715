//! Questions and pauses. Each has one form for a terminal and a plain twin for pipes.

pub(super) mod abilities;
pub(crate) mod dialog;
mod inline;
pub(super) mod input;
mod keyboard;
pub(super) mod raw;
pub(super) mod reader;
#[cfg(unix)]
mod sequences;

use std::collections::VecDeque;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use console::Term;
use crossterm::event::Event;

use self::abilities::Abilities;
use self::inline::InlineQuestion;
use self::input::{LineInput, Typed};
pub(crate) use self::keyboard::{is_attended, reclaim_keyboard};
use super::output::{HAS_FRESH_WARNING, LINES_ON_PAGE, print, stdout_error};
use crate::format::text::excerpt;
use crate::session::CommandTable;

pub(crate) struct Terminal {
    /// Present when a person is at a terminal that can move its cursor.
    editor: Option<LineInput>,
    question: Option<InlineQuestion>,
    pub(super) abilities: Abilities,
    /// Whether the page and its question are being printed again, in place.
    is_reprinting: bool,
    /// What was entered on the screen while the computer thought.
    pub(super) typed_ahead: VecDeque<Typed>,
}

impl Terminal {
    pub(crate) fn new() -> Self {
        let is_capable =
            is_attended() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        let editor = is_capable.then(LineInput::default);
        let (abilities, is_reprinting) = Default::default();
        Self { editor, abilities, is_reprinting, question: None, typed_ahead: VecDeque::new() }
    }

    pub(super) fn is_capable(&self) -> bool {
        self.editor.is_some()
    }

    pub(super) fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    /// Returns the answer if it was typed ahead, or comes as a plain line. Otherwise the question
    /// stays open, and takes keys until it is ended.
    pub(super) fn begin_question(
        &mut self,
        question: &str,
        commands: Option<CommandTable>,
    ) -> Result<Option<Typed>> {
        HAS_FRESH_WARNING.store(false, Ordering::Relaxed);
        if let Some(typed) = self.typed_ahead.pop_front() {
            return say!("{question}").map(|()| Some(typed));
        }
        let Some(editor) = &mut self.editor else {
            return ask_plainly(question).map(Some);
        };
        if !std::mem::take(&mut self.is_reprinting) {
            editor.set_text("");
        }
        self.question = Some(InlineQuestion::open(question, commands)?);
        Ok(None)
    }

    pub(super) fn take(&mut self, event: Event) -> Result<Option<Typed>> {
        let open = self.question.as_mut().zip(self.editor.as_mut());
        open.map_or(Ok(None), |(question, editor)| question.take(event, editor))
    }

    pub(super) fn draw(&mut self) -> Result<()> {
        let open = self.question.as_mut().zip(self.editor.as_ref());
        open.map_or(Ok(()), |(question, editor)| question.draw(editor))
    }

    pub(super) fn end_question(&mut self) -> Result<()> {
        self.question.take().map_or(Ok(()), |_still_raw| print("\r\n"))
    }

    /// What has been typed at the open question.
    pub(super) fn typed_so_far(&self) -> Option<&str> {
        self.question.as_ref().and(self.editor.as_ref()).map(LineInput::text)
    }

    /// Erases the page and its question, which are to be printed again. What was typed is kept.
    pub(super) fn erase_page(&mut self) -> Result<()> {
        (self.question, self.is_reprinting) = (None, true);
        let (terminal, lines) = (Term::stdout(), LINES_ON_PAGE.swap(0, Ordering::Relaxed));
        let erased =
            terminal.move_cursor_up(lines).and_then(|()| terminal.clear_to_end_of_screen());
        erased.map_err(stdout_error)
    }

    /// Starts a new screen. The old one moves into the scrollback.
    pub(crate) fn clear(&self) -> Result<()> {
        if self.is_reprinting {
            return Ok(());
        }
        let is_cleared = !HAS_FRESH_WARNING.swap(false, Ordering::Relaxed) && self.editor.is_some();
        let rows = if is_cleared { Term::stdout().size().0 } else { 1 };
        print(&"\n".repeat(rows.into()))?;
        LINES_ON_PAGE.store(0, Ordering::Relaxed);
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

fn ask_plainly(prompt: &str) -> Result<Typed> {
    print(prompt)?;
    let typed = keyboard::next_line();
    // Nothing else echoes piped input, and a transcript should read like the screen.
    match &typed {
        Typed::Line(line) if !keyboard::echoes() => say!("{}", excerpt(line, 24))?,
        Typed::Line(_) => {}
        _ => say!()?,
    }
    Ok(typed)
}
