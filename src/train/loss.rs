//! How wrong the network is.

use std::iter::Sum;

/// Cross-entropies, in nats.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Loss {
    pub(crate) policy: f32,
    pub(crate) value: f32,
    /// The weighted sum of these two and the side targets, which training lowers.
    pub(crate) total: f32,
    /// The share of the quads of activations that are not zero.
    pub(crate) density: f32,
}

impl Loss {
    pub(super) fn divided_by(self, count: usize) -> Self {
        let count = count.max(1) as f32;
        Self {
            policy: self.policy / count,
            value: self.value / count,
            total: self.total / count,
            density: self.density / count,
        }
    }
}

impl Sum for Loss {
    fn sum<I: Iterator<Item = Self>>(losses: I) -> Self {
        losses.fold(Self::default(), |sum, loss| Self {
            policy: sum.policy + loss.policy,
            value: sum.value + loss.value,
            total: sum.total + loss.total,
            density: sum.density + loss.density,
        })
    }
}
