//! The keys that stand for cells, and those that stand for the analysis board's commands.

use crossterm::event::KeyCode;

use crate::rules::{Cell, Size};

/// The cell that an arrow key leads to from `cell`, which is itself at the board's edge.
pub(super) fn cell_towards(code: KeyCode, cell: Cell, size: Size) -> Option<Cell> {
    let (east, south) = match code {
        KeyCode::Left => (-1, 0),
        KeyCode::Right => (1, 0),
        KeyCode::Up => (0, -1),
        KeyCode::Down => (0, 1),
        _ => return None,
    };
    let step = |index: usize, way| index.saturating_add_signed(way).min(size.side() - 1);
    Some(Cell::at(step(cell.column(), east), step(cell.row(), south)))
}

/// What a key means on the analysis board, while nothing is typed.
pub(super) fn study_command(code: KeyCode) -> Option<&'static str> {
    Some(match code {
        KeyCode::Left => "back",
        KeyCode::Right => "next",
        KeyCode::Up => "up",
        KeyCode::Down => "down",
        KeyCode::Home => "start",
        KeyCode::End => "end",
        KeyCode::Tab => "mistake",
        KeyCode::Char(' ') => "pause",
        _ => return None,
    })
}
