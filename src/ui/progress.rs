//! Signs of long work, on stderr. Bars are drawn only when that is a terminal.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::output::note;
use crate::coach::adviser::Adviser;
use crate::format::text::counted;
use crate::store::library::import::Tally;

/// Longer than this without a word, the program seems to hang.
pub(super) const LONGEST_SILENCE: Duration = Duration::from_secs(2);

pub(crate) const ENGINE_LOADING: &str = "Your engine is loading...";

/// A bar for work whose steps are not known beforehand.
pub(crate) fn share() -> ProgressBar {
    styled(100, "{bar:30} {percent}%  {msg}")
}

/// `share` is from 0 to 1.
pub(crate) fn set_share(bar: &ProgressBar, share: f32) {
    bar.set_position((100.0 * share) as u64);
}

pub(crate) fn set_imported(bar: &ProgressBar, tally: &Tally) {
    bar.set_message(counted(tally.added + tally.updated + tally.known, "game"));
    set_share(bar, tally.share);
}

/// A bar of `steps` things called `unit`, which vanishes when it is dropped.
pub(crate) fn bar(steps: usize, unit: &'static str) -> ProgressBar {
    styled(steps, "{bar:30} {pos}/{len} {prefix}, {eta} left  {msg}").with_prefix(unit)
}

fn styled(steps: usize, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template);
    ProgressBar::new(steps as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}

/// For work of unknown length. It first shows when it is given a message.
pub(crate) fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed}  {msg}");
    ProgressBar::new_spinner()
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
}

pub(super) fn waiting(work: &'static str) -> ProgressBar {
    let spinner = spinner().with_finish(ProgressFinish::AndClear).with_message(work);
    spinner.enable_steady_tick(Duration::from_millis(200));
    spinner
}

/// Does `work`, and says so if the adviser's engine turns out to take long to load.
pub(crate) fn noting_if_loading<T>(adviser: &Adviser, work: impl FnOnce() -> T) -> T {
    noting_if_slow(|| adviser.name().is_none().then_some(ENGINE_LOADING), work)
}

/// Does `work`, and says any `text` if it turns out to take long.
pub(crate) fn noting_if_slow<'a, T>(
    text: impl FnOnce() -> Option<&'a str> + Send,
    work: impl FnOnce() -> T,
) -> T {
    let (is_working, wait) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            if wait.recv_timeout(LONGEST_SILENCE) == Err(RecvTimeoutError::Timeout) {
                text().into_iter().for_each(note);
            }
        });
        let _is_working = is_working;
        work()
    })
}
