//! What an engine printed besides its replies, which often says why it failed.

use std::collections::VecDeque;
use std::fmt;

use crate::format::text::excerpt;

const LINES: usize = 3;
const COLUMNS: usize = 200;

/// Displayed as a clause to follow a fault, or as nothing if the engine was silent.
#[derive(Debug, Default)]
pub(crate) struct LastWords(VecDeque<String>);

impl LastWords {
    pub(super) fn push(&mut self, line: &str) {
        if line.trim().is_empty() {
            return;
        }
        if self.0.len() == LINES {
            self.0.pop_front();
        }
        self.0.push_back(excerpt(line.trim(), COLUMNS));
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
