//! Rows of numbers, laid out for wide vectors.

use std::ops::{Deref, DerefMut};

use crate::net::CHANNELS;
use crate::net::weights::Row;

const CACHE_LINE: usize = 64;
const SLACK: usize = CACHE_LINE / size_of::<f32>() - 1;

/// Rows that start on a cache line. In a plain `Vec`, a wide load would straddle two.
pub(super) struct Layer {
    numbers: Vec<f32>,
    start: usize,
}

impl Layer {
    pub(super) fn zeros(rows: usize) -> Self {
        let numbers = vec![0.0; rows * CHANNELS + SLACK];
        Self { start: numbers.as_ptr().align_offset(CACHE_LINE).min(SLACK), numbers }
    }

    pub(super) fn of(rows: &[Row]) -> Self {
        let mut layer = Self::zeros(rows.len());
        layer.copy_from_slice(rows);
        layer
    }
}

impl Deref for Layer {
    type Target = [Row];

    #[inline(always)]
    fn deref(&self) -> &[Row] {
        self.numbers[self.start..].as_chunks().0
    }
}

impl DerefMut for Layer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Row] {
        self.numbers[self.start..].as_chunks_mut().0
    }
}
