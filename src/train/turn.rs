//! One move of a self-play game, with what its search thought.

use crate::rules::Cell;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Turn {
    pub(super) cell: Cell,
    /// The mover's opinion before the move, from -1 to 1.
    pub(super) value: f32,
    /// What the search made of the policy. Empty if there was no search.
    pub(super) policy: Vec<(Cell, f32)>,
}
