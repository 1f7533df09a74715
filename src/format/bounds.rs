//! The most that the readers take. Together these keep a reader's memory well under 1 GB.

/// The most input that [`read`](crate::format::read()) takes: 64 MB.
pub const MAX_INPUT_BYTES: usize = 64 << 20;

/// A limit on one game.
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
