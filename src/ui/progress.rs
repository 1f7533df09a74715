//! Signs of long work, on stderr. Bars are drawn only when that is a terminal.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::output::note;

/// Longer than this without a word, the program seems to hang.
pub(super) const LONGEST_SILENCE: Duration = Duration::from_secs(2);

/// A bar of `steps` things called `unit`, which vanishes when it is dropped.
pub(crate) fn bar(steps: usize, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {prefix}, {eta} left  {msg}");
    ProgressBar::new(steps as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_prefix(unit)
        .with_finish(ProgressFinish::AndClear)
}

/// For work of unknown length. It first shows when it is given a message.
pub(crate) fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed}  {msg}");
    ProgressBar::new_spinner()
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
}

/// Does `work`, and says `text` if it turns out to take long.
pub(crate) fn noting_if_slow<T>(text: &str, work: impl FnOnce() -> T) -> T {
    let (is_working, wait) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            if wait.recv_timeout(LONGEST_SILENCE) == Err(RecvTimeoutError::Timeout) {
                note(text);
            }
        });
        let _is_working = is_working;
        work()
    })
}
