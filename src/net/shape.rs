//! How wide and how deep a network is, and where each of its weights lies.
//!
//! The weights form rows as long as the network is wide: first the heads, then each convolution.

use std::fmt;
use std::ops::Range;

use super::grid::TAPS;
use super::layer::GROUP;

/// The channels that describe a position.
pub(crate) const INPUT_PLANES: usize = GROUP;

/// The row that turns a cell's last layer into its move's logit.
pub(crate) const POLICY_ROW: usize = 0;
/// Rows like [`POLICY_ROW`], for targets that only the trainer asks about.
pub(crate) const SIDE_TARGET_ROWS: Range<usize> = 1..5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    width: usize,
    blocks: usize,
    /// A bit for each block whose first group of channels pools along rays.
    ray_blocks: u64,
}

/// How a group of channels carries news further than a convolution reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pooling {
    /// Over each chain, and over the whole board.
    Chains,
    /// Through free cells, parallel to an edge, as a ladder runs.
    Rays,
}

/// A matrix of weights, with its bias in the row after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Affine {
    pub(crate) matrix: Range<usize>,
}

impl Affine {
    pub(crate) fn bias(&self) -> usize {
        self.matrix.end
    }

    /// The matrix and the bias.
    pub(crate) fn rows(&self) -> Range<usize> {
        self.matrix.start..self.bias() + 1
    }
}

impl Shape {
    /// Within this shape no sum can overflow, whatever the weights and the position.
    pub(crate) const LARGEST: Self = Self { width: 256, blocks: 48, ray_blocks: 0 };

    /// `None` unless `width` is a multiple of [`GROUP`], and the shape within [`Self::LARGEST`].
    pub(crate) fn new(width: usize, blocks: usize) -> Option<Self> {
        let fits = (GROUP..=Self::LARGEST.width).contains(&width) && blocks <= Self::LARGEST.blocks;
        (fits && width.is_multiple_of(GROUP)).then_some(Self { width, blocks, ray_blocks: 0 })
    }

    /// The same shape, with this pooling for the first group of each block.
    pub(crate) fn with_poolings(self, poolings: impl IntoIterator<Item = Pooling>) -> Self {
        let bit = |(block, pooling)| u64::from(pooling == Pooling::Rays) << block;
        Self { ray_blocks: (0..self.blocks).zip(poolings).map(bit).sum(), ..self }
    }

    /// The least shape that is as wide and as deep as both. Each block begins with chains.
    #[cfg(feature = "train")]
    pub(crate) fn covering(self, other: Self) -> Self {
        let (width, blocks) = (self.width.max(other.width), self.blocks.max(other.blocks));
        Self { width, blocks, ray_blocks: 0 }
    }

    /// The channels of each layer.
    pub(crate) const fn width(self) -> usize {
        self.width
    }

    /// The residual blocks, of two convolutions each.
    pub(crate) const fn blocks(self) -> usize {
        self.blocks
    }

    /// The pooling of each block's first group of channels. The later groups take turns.
    pub(crate) fn poolings(self) -> impl Iterator<Item = Pooling> {
        (0..self.blocks).map(move |block| match self.ray_blocks >> block & 1 {
            0 => Pooling::Chains,
            _ => Pooling::Rays,
        })
    }

    /// The value's hidden layer: a row for each channel's mean, then one for each maximum.
    pub(crate) fn value_hidden(self) -> Affine {
        Affine { matrix: SIDE_TARGET_ROWS.end..SIDE_TARGET_ROWS.end + 2 * self.width }
    }

    /// The row that turns that layer into the logit of a win. It is the last of the heads.
    pub(crate) fn value_row(self) -> usize {
        self.value_hidden().rows().end
    }

    /// The convolutions, first to last. Each has a row for each tap of each channel that it reads.
    pub(crate) fn filters(self) -> impl Iterator<Item = Affine> {
        let sources = [INPUT_PLANES].into_iter().chain(vec![self.width; 2 * self.blocks]);
        sources.scan(self.value_row() + 1, |start, channels| {
            let filter = Affine { matrix: *start..*start + channels * TAPS };
            *start = filter.rows().end;
            Some(filter)
        })
    }

    /// The number of weights.
    pub(crate) fn len(self) -> usize {
        self.filters().last().map_or(0, |filter| filter.rows().end) * self.width
    }

    /// Where the weights of `rows` lie among all the weights.
    pub(crate) fn span(self, rows: Range<usize>) -> Range<usize> {
        rows.start * self.width..rows.end * self.width
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} blocks of {} channels", self.blocks, self.width)
    }
}
