//! The network's parameters as the trainer leaves them, and their file.

use std::ops::Range;

use super::layer::GROUP;
use super::shape::{Pooling, Shape};

const MAGIC: &[u8; 8] = b"hexnet03";
/// These files state no pooling. Each of their blocks begins with chains.
const SECOND_MAGIC: &[u8; 8] = b"hexnet02";
/// These files state no shape. They are one group wide, and their length gives their depth.
const FIRST_MAGIC: &[u8; 8] = b"hexnet01";
const MOST_GAMES: u64 = u32::MAX as u64;
/// A file gives a block's pooling as its place here.
const POOLINGS: [Pooling; 2] = [Pooling::Chains, Pooling::Rays];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Weights {
    pub(crate) shape: Shape,
    /// In the order that [`Shape`] gives.
    pub(crate) numbers: Vec<f32>,
    /// The self-play games behind these weights.
    pub(crate) games: u64,
}

/// Why some bytes are no network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadNetwork {
    #[error("it is not a file that `hex train` wrote")]
    Foreign,
    #[error("it was written by a later version of hex")]
    TooNew,
    #[error("it is cut short or damaged")]
    Damaged,
}

impl Weights {
    /// Reads a file of any version.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, BadNetwork> {
        let weights = match bytes.split_first_chunk() {
            Some((MAGIC, rest)) => Self::with_stated_poolings(rest),
            Some((SECOND_MAGIC, rest)) => Self::with_stated_shape(rest),
            Some((FIRST_MAGIC, rest)) => Self::with_implied_shape(rest),
            _ if bytes.starts_with(b"hexnet") => return Err(BadNetwork::TooNew),
            _ => return Err(BadNetwork::Foreign),
        };
        weights.filter(Self::is_sound).ok_or(BadNetwork::Damaged)
    }

    fn with_stated_poolings(bytes: &[u8]) -> Option<Self> {
        let (games, bytes) = bytes.split_first_chunk()?;
        let (shape, bytes) = split_shape(bytes)?;
        let (codes, numbers) = bytes.split_at_checked(shape.blocks())?;
        let poolings = codes.iter().map(|&code| POOLINGS.get(usize::from(code)).copied());
        Self::decode(shape.with_poolings(poolings.collect::<Option<Vec<_>>>()?), games, numbers)
    }

    fn with_stated_shape(bytes: &[u8]) -> Option<Self> {
        let (games, bytes) = bytes.split_first_chunk()?;
        let (shape, numbers) = split_shape(bytes)?;
        Self::decode(shape, games, numbers)
    }

    fn with_implied_shape(bytes: &[u8]) -> Option<Self> {
        let (games, numbers) = bytes.split_first_chunk()?;
        let mut shapes = (0..).map_while(|blocks| Shape::new(GROUP, blocks));
        shapes.find_map(|shape| Self::decode(shape, games, numbers))
    }

    fn decode(shape: Shape, games: &[u8; 8], numbers: &[u8]) -> Option<Self> {
        (numbers.len() == shape.len() * size_of::<f32>()).then(|| Self {
            shape,
            numbers: numbers.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect(),
            games: u64::from_le_bytes(*games),
        })
    }

    /// Whether training could have left these numbers, and can go on from them.
    pub(crate) fn is_sound(&self) -> bool {
        self.games <= MOST_GAMES && self.numbers.iter().all(|number| number.is_finite())
    }

    #[cfg(any(test, feature = "train"))]
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [*MAGIC, self.games.to_le_bytes()].concat();
        for count in [self.shape.width(), self.shape.blocks()] {
            bytes.extend((count as u32).to_le_bytes());
        }
        bytes.extend(self.shape.poolings().map(|pooling| u8::from(pooling == POOLINGS[1])));
        bytes.extend(self.numbers.iter().flat_map(|number| number.to_le_bytes()));
        bytes
    }

    #[inline]
    pub(crate) fn rows(&self, rows: Range<usize>) -> &[f32] {
        &self.numbers[self.shape.span(rows)]
    }

    #[inline]
    pub(crate) fn row(&self, row: usize) -> &[f32] {
        self.rows(row..row + 1)
    }

    /// Random weights between `-bound` and `bound`.
    #[cfg(any(test, feature = "train"))]
    pub(crate) fn random(shape: Shape, bound: f32, rng: &mut crate::rng::Rng) -> Self {
        let numbers = (0..shape.len()).map(|_| (2.0 * rng.fraction() as f32 - 1.0) * bound);
        Self { shape, numbers: numbers.collect(), games: 0 }
    }
}

/// The width and depth that `bytes` begin with, and the bytes after them.
fn split_shape(bytes: &[u8]) -> Option<(Shape, &[u8])> {
    let (width, bytes) = bytes.split_first_chunk()?;
    let (blocks, bytes) = bytes.split_first_chunk()?;
    let [width, blocks] = [width, blocks].map(|count| u32::from_le_bytes(*count) as usize);
    Some((Shape::new(width, blocks)?, bytes))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::{Rng, Seed};

    #[test]
    fn a_file_states_its_shape() {
        for (width, blocks) in [(32, 0), (64, 3), (96, 1)] {
            let poolings = [Pooling::Rays, Pooling::Chains, Pooling::Rays];
            let shape = Shape::new(width, blocks).unwrap().with_poolings(poolings);
            assert!(shape.poolings().eq(poolings.into_iter().take(blocks)));
            let weights =
                Weights { games: 7, ..Weights::random(shape, 1.0, &mut Rng::new(Seed(1))) };
            assert_eq!(Weights::from_bytes(&weights.to_bytes()), Ok(weights));
        }
    }

    #[test]
    fn a_file_of_the_first_version_opens() {
        let bytes = include_bytes!("small.net");
        assert!(bytes.starts_with(FIRST_MAGIC));
        let weights = Weights::from_bytes(bytes).unwrap();
        assert_eq!((weights.shape, weights.games), (Shape::new(32, 8).unwrap(), 41_728));
    }

    #[test]
    fn a_file_of_the_second_version_opens() {
        let weights = Weights::random(Shape::new(64, 2).unwrap(), 1.0, &mut Rng::new(Seed(1)));
        let bytes = weights.to_bytes();
        let without_poolings = [SECOND_MAGIC, &bytes[8..24], &bytes[26..]].concat();
        assert_eq!(Weights::from_bytes(&without_poolings), Ok(weights));
    }

    #[test]
    fn other_files_are_refused_with_the_cause() {
        let sound = Weights::random(Shape::new(32, 1).unwrap(), 1.0, &mut Rng::new(Seed(1)));
        let bytes = sound.to_bytes();
        let changed =
            |at: usize, new: &[u8]| [&bytes[..at], new, &bytes[at + new.len()..]].concat();
        for (bytes, cause) in [
            (Vec::new(), BadNetwork::Foreign),
            (b"(;GM[11]SZ[5])".to_vec(), BadNetwork::Foreign),
            (changed(6, b"04"), BadNetwork::TooNew),
            (bytes[..20].to_vec(), BadNetwork::Damaged),
            (bytes[..bytes.len() - 1].to_vec(), BadNetwork::Damaged),
            (changed(8, &u64::MAX.to_le_bytes()), BadNetwork::Damaged),
            (changed(16, &33u32.to_le_bytes()), BadNetwork::Damaged),
            (changed(20, &u32::MAX.to_le_bytes()), BadNetwork::Damaged),
            (changed(24, &[2]), BadNetwork::Damaged),
            (changed(25, &f32::NAN.to_le_bytes()), BadNetwork::Damaged),
        ] {
            assert_eq!(Weights::from_bytes(&bytes), Err(cause));
        }
    }
}
