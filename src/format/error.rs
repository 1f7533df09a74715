//! Why input is no game.

use std::fmt;

use super::bounds::Bound;
use crate::rules::Size;

/// Why input is no game that can be played. Its message gives the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ReadError {
    message: String,
    /// For a move list that was played on too small a board, the smallest that holds it.
    pub(crate) size_needed: Option<Size>,
}

impl ReadError {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self { message: cause.to_string(), size_needed: None }
    }

    pub(super) fn at(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    pub(super) fn at_move(self, number: usize) -> Self {
        self.at(format_args!("move {number}"))
    }

    pub(super) fn needing(self, size_needed: Option<Size>) -> Self {
        Self { size_needed, ..self }
    }
}

impl From<Bound> for ReadError {
    fn from(bound: Bound) -> Self {
        Self::new(bound)
    }
}
