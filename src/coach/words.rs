//! Cells and chances, as a sentence gives them.

use crate::rules::{Cell, CellSet};

/// `A1`, `A1 or B2`, `A1, B2 or C3`.
pub(super) fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        _ => items.concat(),
    }
}

pub(super) fn cell_list(cells: CellSet, conjunction: &str) -> String {
    listed(&cells.iter().map(|cell| cell.to_string()).collect::<Vec<_>>(), conjunction)
}

/// `C3 D4 B5`.
pub(super) fn line_of_play(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

/// An estimate never reads as 0% or 100%, which are kept for proofs.
pub(super) fn percent(chance: f32, is_proven: bool) -> String {
    let margin = if is_proven { 0.0 } else { 1.0 };
    format!("{:.0}%", (100.0 * chance).clamp(margin, 100.0 - margin))
}
