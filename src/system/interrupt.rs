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
    let _ = listen();
}

#[cfg(unix)]
fn listen() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    // With any handler, a write beyond the limit on a file's size is an error like others.
    signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default())?;
    let hangup = (!is_hangup_ignored()).then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))?;
    thread::Builder::new().spawn(move || signals.forever().for_each(|_| on_signal())).map(drop)
}

#[cfg(not(unix))]
fn listen() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(on_signal)
}

/// Whether we were started to outlive the terminal, as by `nohup`. A handler would undo that.
#[cfg(unix)]
fn is_hangup_ignored() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask & (1 << (signal_hook::consts::SIGHUP - 1)) != 0,
        // Other systems have no safe way to ask, but `nohup` never leaves stdout on a terminal.
        None => !std::io::stdout().is_terminal(),
    }
}

fn on_signal() {
    let work = lock(&WORK).clone();
    match work {
        Some(stop) if !stop.is_raised() => {
            stop.raise();
            thread::spawn(|| {
                thread::sleep(GRACE);
                end_program();
            });
        }
        _ => end_program(),
    }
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
