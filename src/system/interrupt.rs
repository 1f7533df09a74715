//! Ctrl+C, and the signals that ask the program to end.

use std::io::{IsTerminal, Write, stderr};
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use super::exit::{self, lock};
use crate::limits::StopFlag;

/// How long stopped work has to report before the program ends anyway.
const GRACE: Duration = Duration::from_secs(3);

static WORK: Mutex<Option<StopFlag>> = Mutex::new(None);

/// Work was stopped by a signal and has reported; the exit status says so.
#[derive(Debug, thiserror::Error)]
#[error("stopped")]
pub(crate) struct Stopped;

pub(crate) fn install() {
    // Without a handler the program still works; it only cannot tidy up.
    let _ = ctrlc::set_handler(|| match lock(&WORK).clone() {
        Some(stop) if !stop.is_raised() => {
            stop.raise();
            thread::spawn(|| {
                thread::sleep(GRACE);
                end_program();
            });
        }
        _ => end_program(),
    });
}

pub(crate) fn end_program() -> ! {
    if stderr().is_terminal() {
        let _ = writeln!(stderr());
    }
    exit::interrupted()
}

/// From now on the first signal raises this flag, so that a command can report what it has.
pub(crate) fn stop_flag() -> StopFlag {
    lock(&WORK).get_or_insert_default().clone()
}
