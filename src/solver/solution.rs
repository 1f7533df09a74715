//! What the solver reports.

use std::time::Duration;

use crate::rules::{Cell, CellSet, Color};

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
