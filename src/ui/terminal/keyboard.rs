//! Where typed lines come from: stdin, or the keyboard behind a stdin that held a game.

use std::fs::File;
use std::io::{BufReader, IsTerminal, stdin, stdout};
use std::sync::Mutex;

use super::input::Typed;
use crate::system::exit::lock;
use crate::system::input::read_whole_line;

const KEYBOARD: &str = if cfg!(windows) { "CONIN$" } else { "/dev/tty" };

/// The reclaimed keyboard, on a system where it cannot become stdin itself.
static RECLAIMED: Mutex<Option<BufReader<File>>> = Mutex::new(None);

/// Whether a person is typing and reading, rather than a script.
pub(crate) fn is_attended() -> bool {
    stdin().is_terminal() && stdout().is_terminal()
}

/// Turns to the keyboard, once a pipe on stdin has been read to its end.
pub(crate) fn reclaim_keyboard() {
    if let (true, Ok(keyboard)) = (stdout().is_terminal(), File::open(KEYBOARD)) {
        #[cfg(unix)]
        if rustix::stdio::dup2_stdin(&keyboard).is_ok() {
            return;
        }
        *lock(&RECLAIMED) = Some(BufReader::new(keyboard));
    }
}

pub(super) fn next_line() -> Typed {
    let line = match &mut *lock(&RECLAIMED) {
        Some(keyboard) => read_whole_line(keyboard),
        None => read_whole_line(&mut stdin().lock()),
    };
    line.map_or(Typed::EndOfInput, |line| line.map_or(Typed::TooLong, Typed::Line))
}

/// Whether a terminal shows each line as it is typed.
pub(super) fn echoes() -> bool {
    stdin().is_terminal() || lock(&RECLAIMED).is_some()
}
