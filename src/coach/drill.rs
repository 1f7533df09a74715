//! A won position, which the learner must really win against the solver's best resistance.

use super::words::line_of_play;
use crate::limits::Limits;
use crate::rules::{Cell, CellSet, IllegalMove, Position};
use crate::solver::Solver;

pub(crate) struct Drill {
    position: Position,
    last_move: Option<Cell>,
    solver: Solver,
}

/// Why a move loses.
pub(crate) struct Refutation {
    /// The position after that move.
    pub(crate) position: Position,
    /// The winning reply, then best play to the end.
    pub(crate) line: Vec<Cell>,
}

impl Refutation {
    pub(crate) fn describe(&self, tried: Cell) -> String {
        let winner = self.position.to_move();
        match &self.line[..] {
            [reply, rest @ ..] if !rest.is_empty() => {
                format!(
                    "{tried} loses: {winner} answers {reply}, and wins after {}.",
                    line_of_play(rest)
                )
            }
            line => format!("{tried} loses: {winner} wins with {}.", line_of_play(line)),
        }
    }
}

impl Drill {
    /// The side to move must be winning, on a board small enough to solve at once.
    pub(crate) fn new(position: Position) -> Self {
        Self { position, last_move: None, solver: Solver::new() }
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn last_move(&self) -> Option<Cell> {
        self.last_move
    }

    pub(crate) fn winning_moves(&mut self) -> CellSet {
        self.solver.solve_every_move(&self.position, &Limits::default()).winning_moves
    }

    /// Plays `cell` if it keeps the win. Otherwise nothing changes, and the refutation is returned.
    pub(crate) fn attempt(&mut self, cell: Cell) -> Result<Option<Refutation>, IllegalMove> {
        let position = self.position.play(cell)?;
        if self.solver.solve(&position, &Limits::default()).winner == Some(position.to_move()) {
            let line = self.solver.main_line(&position, &Limits::default());
            return Ok(Some(Refutation { position, line }));
        }
        (self.position, self.last_move) = (position, Some(cell));
        Ok(None)
    }

    /// Plays the loser's most stubborn move. `None` once the learner's chain is complete.
    pub(crate) fn resist(&mut self) -> Option<Cell> {
        let cell = self.solver.solve(&self.position, &Limits::default()).best_move?;
        (self.position, self.last_move) = (self.position.play(cell).ok()?, Some(cell));
        Some(cell)
    }
}
