//! What a network learns from.

use crate::rules::{Cell, CellSet, Color, Position};

/// The weight of a value that an engine gave. It is more than a game's, because it has none of a
/// result's noise.
pub(super) const OPINION_WEIGHT: f32 = 6.0;

/// A position with the answers that the network should give.
#[derive(Clone, Debug)]
pub(super) struct Sample {
    pub(super) position: Position,
    pub(super) value: f32,
    /// How much the value's loss counts, against 1 for the policy's.
    pub(super) value_weight: f32,
    /// Empty if the position is decided. What the shares lack of 1 belongs to the other moves.
    pub(super) policy: Vec<(Cell, f32)>,
    /// The policy of the next turn, if it has one.
    pub(super) reply: Vec<(Cell, f32)>,
    /// `None` for a position that no game went through.
    pub(super) ending: Option<Ending>,
}

/// How a game ended, which the side targets ask about.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ending {
    pub(super) position: Position,
    pub(super) winner: Color,
    pub(super) connection: CellSet,
}

/// The shares of the cells of `free`, scaled to sum to 1.
pub(super) fn normalised(shares: &[(Cell, f32)], free: CellSet) -> Vec<(Cell, f32)> {
    let kept = || shares.iter().filter(|&&(cell, share)| free.contains(cell) && share > 0.0);
    let total: f32 = kept().map(|share| share.1).sum();
    kept().map(|&(cell, share)| (cell, share / total)).collect()
}
