//! How values are written in the commands' JSON.

use crate::rules::{Cell, Color};

pub(super) fn color_name(color: Color) -> String {
    color.to_string().to_lowercase()
}

pub(super) fn cell_names(cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
    cells.into_iter().map(|cell| cell.to_string()).collect()
}

/// To three places.
pub(super) fn rounded(chance: f32) -> f64 {
    (f64::from(chance) * 1000.0).round() / 1000.0
}
