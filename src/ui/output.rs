//! Writing to stdout and stderr without panicking when nobody is reading.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use anyhow::Result;
use console::StyledObject;

use crate::draw::hues::{Hue, Ink};
use crate::draw::marks::Marks;
use crate::draw::text_board;
use crate::format::text::{printable, wrap};
use crate::rules::Position;

/// `println!` that returns an error instead of panicking.
macro_rules! say {
    () => { $crate::ui::output::print("\n") };
    ($($format:tt)*) => { $crate::ui::output::print(&(format!($($format)*) + "\n")) };
}

/// Stdout was closed, which ends the program quietly.
#[derive(Debug, thiserror::Error)]
#[error("stdout is closed")]
pub(crate) struct ReaderGone;

/// Those printed since the page was last cleared, so that it can be printed again in place.
pub(super) static LINES_ON_PAGE: AtomicUsize = AtomicUsize::new(0);
/// Whether the terminal's background is known, or for the menu taken, to be dark.
pub(super) static IS_DARK: AtomicBool = AtomicBool::new(false);

pub(crate) fn print(text: &str) -> Result<()> {
    LINES_ON_PAGE.fetch_add(text.matches('\n').count(), Ordering::Relaxed);
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    written.map_err(stdout_error)
}

pub(crate) fn stdout_error(error: io::Error) -> anyhow::Error {
    match error.kind() {
        io::ErrorKind::BrokenPipe => ReaderGone.into(),
        _ => anyhow::Error::new(error).context("cannot write to stdout"),
    }
}

/// Prints `text` in lines that fit 80 columns.
pub(crate) fn paragraph(text: &str) -> Result<()> {
    say!("{}", wrap(text, 79).join("\n"))
}

/// A line on stderr.
pub(crate) fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Set by a warning and reset by the next answer, so that no new screen hides it unread.
pub(crate) static HAS_FRESH_WARNING: AtomicBool = AtomicBool::new(false);

pub(crate) fn warn(text: &str) {
    HAS_FRESH_WARNING.store(true, Ordering::Relaxed);
    note(&format!("{} {}", bold(Hue::Yellow, "warning:").for_stderr(), printable(text)));
}

/// `NO_COLOR` turns colour off only if it is not empty, which console overlooks.
pub(crate) fn choose_colours() {
    let is = |name, wanted: &str| std::env::var_os(name).is_some_and(|value| value == wanted);
    if is("NO_COLOR", "") && !is("TERM", "dumb") && !is("CLICOLOR", "0") {
        console::set_colors_enabled(console::colors_enabled() || io::stdout().is_terminal());
        console::set_colors_enabled_stderr(
            console::colors_enabled_stderr() || io::stderr().is_terminal(),
        );
    }
}

pub(crate) fn ink() -> Ink {
    if console::colors_enabled() { colour_ink() } else { Ink::Plain }
}

fn colour_ink() -> Ink {
    if IS_DARK.load(Ordering::Relaxed) { Ink::Bright } else { Ink::Muted }
}

/// Prints a board after a blank line.
pub(crate) fn board(position: &Position, marks: &Marks) -> Result<()> {
    say!("\n{}", text_board::draw(position, marks, ink()))
}

pub(crate) fn shown_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

pub(crate) fn green<T: fmt::Display>(text: T) -> StyledObject<T> {
    bold(Hue::Green, text)
}

pub(crate) fn yellow<T: fmt::Display>(text: T) -> StyledObject<T> {
    bold(Hue::Yellow, text)
}

pub(crate) fn red<T: fmt::Display>(text: T) -> StyledObject<T> {
    bold(Hue::Red, text)
}

pub(crate) fn cyan<T: fmt::Display>(text: T) -> StyledObject<T> {
    bold(Hue::Cyan, text)
}

pub(super) fn bold<T: fmt::Display>(hue: impl Into<Hue>, text: T) -> StyledObject<T> {
    colour_ink().style(hue).bold().apply_to(text)
}
