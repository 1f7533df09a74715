//! The questions that dialoguer asks. It reads the keyboard itself, so nothing else may be reading.

use std::io::{self, ErrorKind};

use anyhow::Result;
use console::Term;
use dialoguer::{Confirm, Input};

use crate::system::exit::Cleanup;
use crate::system::interrupt;

/// An empty line if there is no `default`.
pub(in crate::ui) fn input(prompt: &str, default: Option<&str>) -> Result<String> {
    let input = Input::<String>::new().with_prompt(prompt).allow_empty(true);
    let input = default.into_iter().fold(input, |input, default| input.default(default.into()));
    asking(|| input.interact_text_on(&Term::stdout()))
}

/// No, unless the answer is yes.
pub(crate) fn confirm(prompt: &str) -> Result<bool> {
    let confirm = Confirm::new().with_prompt(prompt).default(false).wait_for_newline(true);
    asking(|| confirm.interact_on(&Term::stdout()))
}

/// A signal may end the program while dialoguer has the terminal raw, or its cursor hidden.
fn asking<T>(ask: impl FnOnce() -> dialoguer::Result<T>) -> Result<T> {
    #[cfg(unix)]
    let modes = rustix::termios::tcgetattr(io::stdin())?;
    let _restore = Cleanup::new(move || {
        #[cfg(unix)]
        let _ =
            rustix::termios::tcsetattr(io::stdin(), rustix::termios::OptionalActions::Now, &modes);
        let _ = Term::stdout().show_cursor();
    });
    match ask().map_err(io::Error::from) {
        Err(error) if error.kind() == ErrorKind::Interrupted => interrupt::end_program(),
        answer => Ok(answer?),
    }
}
