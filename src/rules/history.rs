//! The moves that led to a position.

use super::Position;

/// A position, and each move so far with the position in which it was made. It judges nothing: a
/// game, a record and the engine protocol each have their own moves and their own idea of what is legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct History<M> {
    moves: Vec<M>,
    /// One for each move.
    before: Vec<Position>,
    position: Position,
}

impl<M: Copy> History<M> {
    pub(crate) fn new(start: Position) -> Self {
        Self { moves: Vec::new(), before: Vec::new(), position: start }
    }

    /// The position in which the first move was made, or will be.
    pub(crate) fn start(&self) -> &Position {
        self.before.first().unwrap_or(&self.position)
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn moves(&self) -> &[M] {
        &self.moves
    }

    /// Each move, after the position in which it was made.
    pub(crate) fn steps(&self) -> impl DoubleEndedIterator<Item = (Position, M)> {
        self.before.iter().copied().zip(self.moves.iter().copied())
    }

    /// Adds a move that leads to `after`.
    pub(crate) fn push(&mut self, played: M, after: Position) {
        self.moves.push(played);
        self.before.push(std::mem::replace(&mut self.position, after));
    }

    /// Changes the position other than by a move, as set-up stones do.
    pub(crate) fn set_position(&mut self, position: Position) {
        self.position = position;
    }

    /// Takes back the last move, and whatever has changed since.
    pub(crate) fn undo(&mut self) -> Option<M> {
        self.position = self.before.pop()?;
        self.moves.pop()
    }
}
