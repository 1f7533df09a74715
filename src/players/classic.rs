//! What the original's three opponents share. docs/reference/heuristics.md describes it, quirks included.

use std::cmp::Reverse;

use crate::rules::bits::Bits;
use crate::rules::board::Board;
use crate::rules::{Cell, Color, Position};
use crate::theory::distance::{Distance, distance};

/// A position's worth to one side; more is better.
pub(super) type Score = i32;

/// The worth of a finished chain, at any depth.
pub(super) const WON: Score = 9_999_999;
const CUT_OFF: Score = 999_999;

/// The first cell on which `color` would win at once.
pub(super) fn winning_cell(position: &Position, color: Color) -> Option<Cell> {
    position.winning_cells(color).first()
}

/// The cell that wins at once, else the one that stops the other side doing so.
pub(super) fn urgent_cell(position: &Position) -> Option<Cell> {
    let mover = position.to_move();
    winning_cell(position, mover).or_else(|| winning_cell(position, !mover))
}

/// The cell that Medium and Hard take without searching, if there is one.
pub(super) fn reflex_cell(position: &Position) -> Option<Cell> {
    urgent_cell(position).or_else(|| match position.occupied().len() {
        ..=2 => centre_order(position).first().copied(),
        _ => None,
    })
}

/// The free cells, nearest the centre first, measured as if the board were a square grid. Among
/// equals the later cell in reading order comes first.
pub(super) fn centre_order(position: &Position) -> Vec<Cell> {
    let last = position.size().side() - 1;
    let off_centre = |line: usize| (2 * line).abs_diff(last).pow(2);
    let mut cells: Vec<Cell> = position.free().iter().collect();
    cells.sort_unstable_by_key(|&cell| {
        (off_centre(cell.row()) + off_centre(cell.column()), Reverse(cell))
    });
    cells
}

/// A distance as the one number that the original compares.
#[inline]
pub(super) fn figure(distance: Option<Distance>) -> Score {
    distance.map_or(CUT_OFF, |distance| {
        1000 * Score::from(distance.least) + Score::from(distance.total)
    })
}

/// How much nearer `color` is to connecting than the other side.
#[inline]
pub(super) fn score<B: Bits>(board: &Board<B>, color: Color) -> Score {
    figure(distance(board, !color)) - figure(distance(board, color))
}
