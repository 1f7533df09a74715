//! An exact solver: who wins a position with best play, and how. It never guesses.
//!
//! ```
//! use hexboard::limits::Limits;
//! use hexboard::rules::{Color, Position, Size};
//! use hexboard::solver::Solver;
//!
//! let position = Position::empty("4x4".parse::<Size>()?, Color::Red);
//! let solution = Solver::new().solve_every_move(&position, &Limits::default());
//! assert_eq!(solution.winner, Some(Color::Red));
//! assert_eq!(format!("{:?}", solution.winning_moves), "{D1, C2, B3, A4}");
//! # Ok::<(), hexboard::rules::SizeError>(())
//! ```

mod budget;
mod circuit;
mod endgame;
mod node;
mod ordering;
mod patterns;
mod prover;
mod session;
mod table;
#[cfg(test)]
mod tests;
mod worker;

use std::fmt;
use std::time::Duration;

use self::budget::Budget;
use self::prover::Prover;
use self::session::{Oracle, Question};
use crate::limits::Limits;
use crate::rules::bits::with_bits;
use crate::rules::{Cell, CellSet, Color, Position, Size};

/// What has been proven about a position. Moves are stones: the pie rule is not considered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Who wins with best play, unless a limit came first.
    pub winner: Option<Color>,
    /// If the side to move wins, a winning move that gets on with it; if it loses, its most stubborn
    /// move. `None` if the winner is unknown or the game is over.
    pub best_move: Option<Cell>,
    /// The moves proven to win.
    pub winning_moves: CellSet,
    /// The moves proven to lose.
    pub losing_moves: CellSet,
    /// The positions examined.
    pub nodes: u64,
}

/// A report from a search that is under way.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The time since it began.
    pub elapsed: Duration,
    /// What it has proven.
    pub so_far: Solution,
}

/// Proves positions, and remembers its work for as long as the board size stays the same.
///
/// It takes no memory until it is used. With one thread and no time limit, the same calls give the
/// same answers on every machine.
pub struct Solver {
    memory: usize,
    oracle: Option<(Size, Box<dyn Oracle>)>,
    report: Box<dyn FnMut(&Progress) + Send>,
}

impl Solver {
    /// The bytes that a solver may use unless told otherwise: 512 MB.
    pub const DEFAULT_MEMORY: usize = 512_000_000;

    /// A solver with [`Solver::DEFAULT_MEMORY`].
    pub fn new() -> Self {
        Self::with_memory(Self::DEFAULT_MEMORY)
    }

    /// A solver whose table grows to `bytes` at most, and then forgets what was quickest to find.
    pub fn with_memory(bytes: usize) -> Self {
        Self { memory: bytes, oracle: None, report: Box::new(|_| {}) }
    }

    /// Has long searches call `report` about ten times a second, on the calling thread.
    pub fn on_progress(&mut self, report: impl FnMut(&Progress) + Send + 'static) {
        self.report = Box::new(report);
    }

    /// Finds the winner and the best move. Whatever the limits, it examines the position itself.
    pub fn solve(&mut self, position: &Position, limits: &Limits) -> Solution {
        self.answer(Question::Winner, position, &Budget::new(limits))
    }

    /// Also sorts every move into winning and losing, the easiest first.
    pub fn solve_every_move(&mut self, position: &Position, limits: &Limits) -> Solution {
        self.answer(Question::EveryMove, position, &Budget::new(limits))
    }

    /// The best moves of both sides in turn, up to the winning stone or as far as `limits` allow.
    /// After [`Solver::solve`] has found the winner, this takes little more work.
    pub fn main_line(&mut self, position: &Position, limits: &Limits) -> Vec<Cell> {
        let (budget, mut position) = (Budget::new(limits), *position);
        let next_move = || {
            let cell = self.answer(Question::Winner, &position, &budget).best_move?;
            position = position.play(cell).ok()?;
            Some(cell)
        };
        std::iter::from_fn(next_move).collect()
    }

    fn answer(&mut self, question: Question, position: &Position, budget: &Budget<'_>) -> Solution {
        let size = position.size();
        self.oracle.take_if(|(known, _)| *known != size);
        let (_, oracle) = self.oracle.get_or_insert_with(|| {
            with_bits!(size, B => (size, Box::new(Prover::<B>::new(self.memory)) as Box<dyn Oracle>))
        });
        oracle.answer(question, position, budget, &mut self.report)
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Solver");
        fields.field("memory", &self.memory).finish_non_exhaustive()
    }
}
