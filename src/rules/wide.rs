//! The bit set for boards that no integer holds.

use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

use super::cell::MAX_SIDE;

const CELLS: usize = MAX_SIDE * MAX_SIDE;
const WORDS: usize = CELLS.div_ceil(64);

/// One bit for each cell of the largest board, lowest word first.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct Wide([u64; WORDS]);

impl Wide {
    pub(super) const ZERO: Self = Self([0; WORDS]);

    pub(super) const fn column(column: usize) -> Self {
        let mut words = [0; WORDS];
        let mut index = column;
        while index < CELLS {
            words[index / 64] |= 1 << (index % 64);
            index += MAX_SIDE;
        }
        Self(words)
    }

    /// Zero beyond either end, which a wrapped subtraction also reaches.
    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn has(&self, index: usize) -> bool {
        self.word(index / 64) >> (index % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn with_bit(index: usize) -> Self {
        Self(from_fn(|i| u64::from(i == index / 64) << (index % 64)))
    }

    #[inline(always)]
    pub(super) fn count_ones(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Clears the lowest bit that is set, and returns its index.
    #[inline(always)]
    pub(super) fn take_lowest(&mut self) -> Option<usize> {
        let (i, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let index = i * 64 + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(index)
    }
}

// The derived comparison calls `memcmp`, which is slow in a flood fill's inner loop.
impl PartialEq for Wide {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).0.iter().fold(0, |any, word| any | word) == 0
    }
}

impl std::hash::Hash for Wide {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

macro_rules! wordwise {
    ($trait:ident::$method:ident $(, $assign_trait:ident::$assign:ident)?) => {
        impl $trait for Wide {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|i| self.0[i].$method(other.0[i])))
            }
        }
        $(impl $assign_trait for Wide {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        })?
    };
}

wordwise!(BitAnd::bitand, BitAndAssign::bitand_assign);
wordwise!(BitOr::bitor, BitOrAssign::bitor_assign);
wordwise!(BitXor::bitxor);

impl Not for Wide {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(from_fn(|i| !self.0[i]))
    }
}

impl Shl<usize> for Wide {
    type Output = Self;

    #[inline(always)]
    fn shl(self, shift: usize) -> Self {
        let (words, bits) = (shift / 64, shift % 64);
        Self(from_fn(|i| {
            let source = i.wrapping_sub(words);
            self.word(source) << bits | self.word(source.wrapping_sub(1)) >> 1 >> (63 - bits)
        }))
    }
}

impl Shr<usize> for Wide {
    type Output = Self;

    #[inline(always)]
    fn shr(self, shift: usize) -> Self {
        let (words, bits) = (shift / 64, shift % 64);
        Self(from_fn(|i| {
            self.word(i + words) >> bits | self.word(i + words + 1) << 1 << (63 - bits)
        }))
    }
}
