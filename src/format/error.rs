//! Why a text cannot be read, and the most that the readers take.

use std::fmt;

use crate::rules::Size;

/// Why input is no game that can be played. Its message gives the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ReadError {
    message: String,
    /// For a move list that was played on too small a board, the smallest that holds it.
    size_needed: Option<Size>,
    pub(crate) flaw: Flaw,
}

/// The kind of a [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Flaw {
    OtherGame,
    BoardSize,
    IllegalMove,
    Unreadable,
}

impl ReadError {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self::of(Flaw::Unreadable, cause)
    }

    pub(super) fn of(flaw: Flaw, cause: impl fmt::Display) -> Self {
        Self { message: cause.to_string(), size_needed: None, flaw }
    }

    /// For a command that has `--size`.
    pub(crate) fn with_size_advice(&self) -> String {
        let advice = |size: Size| {
            format!("; give the board's size, which is at least --size {}", size.side())
        };
        format!("{self}{}", self.size_needed.map(advice).unwrap_or_default())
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

/// The most input that [`read`](crate::format::read()) takes: 64 MB.
pub(crate) const MAX_INPUT_BYTES: usize = 64 << 20;

/// A limit on one game. Together these keep a reader's memory well under 1 GB.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum Bound {
    #[error("the game has more moves and other values than the limit of 1 million")]
    Values,
    #[error("this value is longer than the limit of 10 MB")]
    ValueBytes,
    /// A rectangle names many stones in a few bytes.
    #[error("it sets up more than the limit of 10 million stones")]
    SetupStones,
    #[error("variations are nested deeper than the limit of 10,000")]
    Depth,
}

impl Bound {
    pub(super) fn check(self, count: usize) -> Result<(), Self> {
        let most = match self {
            Self::Values => 1_000_000,
            Self::ValueBytes | Self::SetupStones => 10_000_000,
            Self::Depth => 10_000,
        };
        if count <= most { Ok(()) } else { Err(self) }
    }
}
