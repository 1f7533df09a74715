//! Why input is no game.

use std::fmt;

/// Why input is no game that can be played. Its message gives the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(String);

impl ReadError {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }

    pub(super) fn at(self, place: impl fmt::Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }

    pub(super) fn at_move(self, number: usize) -> Self {
        self.at(format_args!("move {number}"))
    }
}
