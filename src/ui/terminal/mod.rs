//! Questions and pauses. Each has one form for a terminal and a plain twin for pipes.

mod editor;
mod keyboard;
mod modes;

use std::io;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use console::Term;
use dialoguer::Input;

use self::editor::Editor;
pub(crate) use self::keyboard::{is_attended, reclaim_keyboard};
use super::output::{HAS_FRESH_WARNING, print, stdout_error};
use crate::format::text::excerpt;
use crate::session::CommandTable;
use crate::system::exit::Cleanup;
use crate::system::interrupt;

pub(crate) struct Terminal {
    /// Present when a person is at a terminal that can move its cursor.
    editor: Option<Editor>,
    _restore: Option<Cleanup>,
}

impl Terminal {
    pub(crate) fn new() -> Self {
        let is_capable =
            is_attended() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        Self { editor: is_capable.then(Editor::default), _restore: modes::preserve() }
    }

    /// A trimmed line, or `None` for Ctrl+D and the end of input.
    pub(crate) fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        self.ask_command(prompt, None)
    }

    /// As [`Self::ask`], and Tab completes any of `commands`.
    pub(crate) fn ask_command(
        &mut self,
        prompt: &str,
        commands: Option<&CommandTable>,
    ) -> Result<Option<String>> {
        HAS_FRESH_WARNING.store(false, Ordering::Relaxed);
        let line = match &mut self.editor {
            Some(editor) => editor.read(prompt, commands)?,
            None => ask_plainly(prompt)?,
        };
        Ok(line.map(|line| line.trim().to_owned()))
    }

    /// One value in a sub-menu, or `None` if the answer is to leave things as they are.
    pub(crate) fn ask_value(&mut self, prompt: &str) -> Result<Option<String>> {
        let answer = if self.editor.is_some() {
            let input = Input::<String>::new().with_prompt(prompt).allow_empty(true);
            match input.interact_text_on(&Term::stdout()).map_err(io::Error::from) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {
                    interrupt::end_program()
                }
                answer => answer.ok(),
            }
        } else {
            ask_plainly(&format!("{prompt}: "))?
        };
        Ok(answer.map(|line| line.trim().to_owned()).filter(|line| !line.is_empty()))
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
