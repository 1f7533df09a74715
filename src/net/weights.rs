//! The network's parameters as the trainer leaves them, and their file.

use std::ops::Range;

use super::CHANNELS;
use super::grid::TAPS;

/// One number for each channel.
pub(crate) type Row = [f32; CHANNELS];

/// A convolution: a row for each tap of each input channel, then the bias.
pub(crate) type Filter = [Row; FILTER_ROWS];
pub(crate) const BIAS: usize = CHANNELS * TAPS;
pub(crate) const FILTER_ROWS: usize = BIAS + 1;

/// The row that turns a cell's last layer into its move's logit.
pub(crate) const POLICY: usize = 0;
/// Rows like [`POLICY`], for targets that only the trainer asks about.
pub(crate) const SIDE_TARGETS: Range<usize> = 1..5;
/// The value's hidden layer: a row for each channel's mean, each channel's maximum, then the bias.
pub(crate) const VALUE_HIDDEN: Range<usize> = SIDE_TARGETS.end..SIDE_TARGETS.end + 2 * CHANNELS + 1;
/// The row that turns that layer into the logit of a win.
pub(crate) const VALUE: usize = VALUE_HIDDEN.end;
/// The convolutions follow the heads, so that a network grows by appending rows.
pub(crate) const HEAD_ROWS: usize = VALUE + 1;

/// Changes whenever the inputs or the layout do.
const MAGIC: &[u8; 8] = b"hexnet01";
const MOST_GAMES: u64 = u32::MAX as u64;

/// The heads, a first convolution, and two more for each residual block.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Weights {
    pub(crate) rows: Vec<Row>,
    /// The self-play games behind these weights.
    pub(crate) games: u64,
}

impl Weights {
    #[expect(clippy::expect_used, reason = "the file is built in, and the tests read it")]
    pub(crate) fn shipped() -> Self {
        Self::from_bytes(include_bytes!("shipped.net")).expect("the built-in network is damaged")
    }

    /// `None` unless `bytes` are a whole file of this version.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (games, numbers) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
        let (rows, rest) = numbers.as_chunks::<{ size_of::<Row>() }>();
        let block_rows = rows.len().checked_sub(HEAD_ROWS + FILTER_ROWS)?;
        let row =
            |bytes: &[u8]| std::array::from_fn(|i| f32::from_le_bytes(bytes.as_chunks().0[i]));
        let weights = Self {
            rows: rows.iter().map(|bytes| row(bytes)).collect(),
            games: u64::from_le_bytes(*games),
        };
        let is_whole = rest.is_empty() && block_rows % (2 * FILTER_ROWS) == 0;
        (is_whole && weights.is_sound()).then_some(weights)
    }

    /// Whether training could have left these numbers, and can go on from them.
    pub(crate) fn is_sound(&self) -> bool {
        self.games <= MOST_GAMES && self.rows.as_flattened().iter().all(|x| x.is_finite())
    }

    #[cfg(feature = "train")]
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let header = MAGIC.iter().copied().chain(self.games.to_le_bytes());
        let numbers = self.rows.as_flattened().iter();
        header.chain(numbers.flat_map(|x| x.to_le_bytes())).collect()
    }

    #[cfg(feature = "train")]
    pub(crate) fn blocks(&self) -> usize {
        self.filters().len() / 2
    }

    /// The convolutions, first to last.
    pub(crate) fn filters(&self) -> &[Filter] {
        self.rows[HEAD_ROWS..].as_chunks().0
    }
}
