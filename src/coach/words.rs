//! Cells and chances, as a sentence gives them.

use crate::rules::CellSet;

/// More things than this are counted, not listed.
pub(super) const MOST_NAMED: usize = 4;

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

/// `at C3`, `at C3 or D3`, `in one of 7 cells`.
pub(super) fn answers(cells: CellSet) -> String {
    match cells.len() {
        ..=MOST_NAMED => format!("at {}", cell_list(cells, "or")),
        many => format!("in one of {many} cells"),
    }
}

/// For the rows that templates and ladders are named after.
pub(super) fn ordinal(row: usize) -> String {
    let name = ["first", "second", "third", "fourth"].get(row.wrapping_sub(1));
    name.map_or_else(|| format!("{row}th"), |&name| name.to_owned())
}

/// An estimate never reads as 0% or 100%, which are kept for proofs.
pub(super) fn percent(chance: f32, is_proven: bool) -> String {
    let margin = if is_proven { 0.0 } else { 1.0 };
    format!("{:.0}%", (100.0 * chance).clamp(margin, 100.0 - margin))
}
