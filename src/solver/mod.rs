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

mod checkpoint;
mod endgame;
#[cfg(feature = "train")]
pub(crate) mod findings;
pub(crate) mod local;
mod node;
mod ordering;
mod patterns;
mod prover;
mod query;
mod selection;
mod table;
#[cfg(test)]
mod tests;
mod worker;

use std::fmt;

pub(crate) use self::checkpoint::{Resumable, SolverOn};
use self::prover::Prover;
pub(crate) use self::query::Progress;
pub use self::query::Solution;
use self::query::{AnyProver, Scope};
use crate::budget::Budget;
use crate::limits::Limits;
use crate::net::Net;
use crate::rules::bits::with_bits;
use crate::rules::{Cell, Position, Size};

type Reporter = Box<dyn FnMut(&Progress) + Send>;

/// Proves positions, and remembers its work for as long as the board size stays the same.
///
/// It takes no memory until it is used. With one thread and no time limit, the same calls give the
/// same answers on every machine.
pub struct Solver {
    memory: usize,
    net: Net,
    prover: Option<(Size, Box<dyn AnyProver>)>,
    report: Reporter,
}

impl Solver {
    const DEFAULT_MEMORY: usize = 512_000_000;

    /// A solver that may use 512 MB.
    pub fn new() -> Self {
        Self::with_memory(Self::DEFAULT_MEMORY)
    }

    /// A solver whose table grows to `bytes` at most, and then forgets what was quickest to find.
    pub fn with_memory(bytes: usize) -> Self {
        Self { memory: bytes, net: Net::Solver, prover: None, report: Box::new(|_| {}) }
    }

    /// This solver, ordering its moves by `net` if the user gave that one.
    pub(crate) fn guided_by(self, net: &Net) -> Self {
        Self { net: net.or(Net::Solver), prover: None, ..self }
    }

    /// Has long searches call `report` about ten times a second, on the calling thread.
    pub(crate) fn on_progress(&mut self, report: impl FnMut(&Progress) + Send + 'static) {
        self.report = Box::new(report);
    }

    /// Finds the winner and the best move. Whatever the limits, it examines the position itself.
    pub fn solve(&mut self, position: &Position, limits: &Limits) -> Solution {
        self.answer(Scope::Winner, position, &Budget::new(limits))
    }

    /// Also sorts every move into winning and losing, the easiest first.
    pub fn solve_every_move(&mut self, position: &Position, limits: &Limits) -> Solution {
        self.answer(Scope::EveryMove, position, &Budget::new(limits))
    }

    /// The best moves of both sides in turn, up to the winning stone or as far as `limits` allow.
    /// After [`Solver::solve`] has found the winner, this takes little more work.
    pub fn main_line(&mut self, position: &Position, limits: &Limits) -> Vec<Cell> {
        let budget = Budget::new(limits);
        let mut line = self.line(position, &budget);
        std::iter::from_fn(|| if budget.is_out_of_time() { None } else { line.next() }).collect()
    }

    /// The same, a move at a time. Once `budget` is spent, it goes on for as long as the theory and
    /// the table know the way, which on a large board takes milliseconds a move.
    pub(crate) fn line(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> impl Iterator<Item = Cell> {
        let mut position = *position;
        std::iter::from_fn(move || {
            let cell = self.answer(Scope::Winner, &position, budget).best_move?;
            position = position.play(cell).ok()?;
            Some(cell)
        })
    }

    fn answer(&mut self, scope: Scope, position: &Position, budget: &Budget) -> Solution {
        let (prover, report) = self.prover(position.size());
        prover.answer(scope, position, budget, report)
    }

    fn prover(&mut self, size: Size) -> (&mut dyn AnyProver, &mut Reporter) {
        self.prover.take_if(|(known, _)| *known != size);
        let (_, prover) = self.prover.get_or_insert_with(|| {
            with_bits!(size, B => (size, Box::new(Prover::<B>::new(self.memory, size, &self.net)) as Box<dyn AnyProver>))
        });
        (&mut **prover, &mut self.report)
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
