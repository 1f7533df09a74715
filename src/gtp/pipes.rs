//! What another engine prints.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::io::{self, BufReader};
use std::process::{ChildStderr, ChildStdout};
use std::sync::mpsc::{Receiver, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::{fmt, thread};

use crate::format::text::excerpt;
use crate::system::exit::lock;
use crate::system::input::{read_line, read_long_line};

/// One line of an analysis holds every move that was tried, each with its line of play.
const LONGEST_LINE: usize = 1 << 20;
const LAST_LINES: usize = 3;
const LONGEST_QUOTE: usize = 200;

/// Reads on another thread, so that a wait for a line can time out.
pub(super) fn forward_lines(output: ChildStdout) -> io::Result<Receiver<String>> {
    let (sender, lines) = sync_channel(64);
    thread::Builder::new().spawn(move || {
        let mut output = BufReader::new(output);
        let mut next = || read_long_line(&mut output, LONGEST_LINE);
        while next().is_some_and(|line| sender.send(line).is_ok()) {}
    })?;
    Ok(lines)
}

/// Drains an engine's stderr, so that it never blocks on a full pipe. The receiver that is returned
/// disconnects at the stream's end.
pub(super) fn drain_stderr(
    errors: ChildStderr,
    last_words: Arc<Mutex<LastWords>>,
) -> io::Result<Receiver<Infallible>> {
    let (sender, is_open) = channel();
    thread::Builder::new().spawn(move || {
        let mut errors = BufReader::new(errors);
        while let Some(line) = read_line(&mut errors) {
            lock(&last_words).push(&line);
        }
        drop(sender);
    })?;
    Ok(is_open)
}

/// Displayed as a clause to follow a fault, or as nothing if the engine was silent.
#[derive(Debug, Default)]
pub(crate) struct LastWords(VecDeque<String>);

impl LastWords {
    pub(super) fn push(&mut self, line: &str) {
        if line.trim().is_empty() {
            return;
        }
        if self.0.len() == LAST_LINES {
            self.0.pop_front();
        }
        self.0.push_back(excerpt(line.trim(), LONGEST_QUOTE));
    }
}

impl fmt::Display for LastWords {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "; its last words: ";
        for line in &self.0 {
            write!(f, "{separator}{line}")?;
            separator = " | ";
        }
        Ok(())
    }
}
