//! Random numbers that a seed repeats on every machine.

use std::hash::{BuildHasher, RandomState};

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{RngCore, SeedableRng};

/// What a run of random numbers grows from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u64);

impl Seed {
    /// A seed that differs on every call, and is short enough to type.
    pub fn fresh() -> Self {
        Self(RandomState::new().hash_one(()) >> 32)
    }

    /// The seed of the part with this `number`, such as one game of a match.
    pub(crate) fn branch(self, number: usize) -> Self {
        Self(Rng::new(self).0.next_u64().wrapping_add(number as u64))
    }
}

impl std::fmt::Display for Seed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl std::str::FromStr for Seed {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

/// A random generator. The draws are made here, not by `rand`, whose sampling may change between
/// versions and would then change what a stored seed means.
#[derive(Clone, Debug)]
pub struct Rng(Pcg64Mcg);

impl Rng {
    /// The generator for `seed`.
    pub fn new(seed: Seed) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed.0))
    }

    /// Draws a seed for another generator.
    pub(crate) fn seed(&mut self) -> Seed {
        Seed(self.0.next_u64() >> 32)
    }

    /// Draws evenly from `0..bound`; 0 if that range is empty.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Draws evenly from `0.0..1.0`.
    pub(crate) fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// True with the given probability.
    pub(crate) fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    /// Draws one of `items` evenly.
    pub(crate) fn pick<I: ExactSizeIterator>(&mut self, mut items: I) -> Option<I::Item> {
        items.nth(self.below(items.len()))
    }

    /// Draws an index, each as often as its weight says. `None` if there are no weights.
    pub(crate) fn weighted(&mut self, weights: impl Iterator<Item = f32> + Clone) -> Option<usize> {
        let total = weights.clone().fold(0.0, |sum, weight| sum + f64::from(weight));
        let (drawn, mut passed) = (total * self.fraction(), 0.0);
        weights.into_iter().position(|weight| {
            passed += f64::from(weight);
            drawn < passed
        })
    }

    /// One of the two whole numbers around `mean`, drawn so that it is their mean.
    pub(crate) fn round(&mut self, mean: f32) -> usize {
        (f64::from(mean) + self.fraction()) as usize
    }

    /// Puts `items` in a random order.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
