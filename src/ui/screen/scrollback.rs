//! The board that stays in the terminal when the screen has closed.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;

use super::display::style_of;
use super::grid::Grid;
use super::look::Look;
use crate::session::event::Board;

/// The lines that are left for the result and the shell's prompt.
const LINES_AFTER: u16 = 6;

/// With names in its cells if `window` holds that above the result. Each line ends in a line break.
pub(super) fn board(board: &Board, window: Rect, look: Look) -> String {
    let large = Grid::new(board.position.size(), 2);
    let is_roomy =
        large.area().width < window.width && large.area().height + LINES_AFTER <= window.height;
    let grid = if is_roomy { large } else { Grid { scale: 1, ..large } };
    let mut buffer = Buffer::empty(grid.area());
    super::board::draw(&mut buffer, grid, board, None, look);
    let mut text = String::new();
    for (y, line) in grid.lines().zip(buffer.content.chunks(grid.area().width.into())) {
        for run in line[..grid.span(y).end.into()].chunk_by(|one, next| one.style() == next.style())
        {
            let (style, symbols) =
                (style_of(&run[0]), String::from_iter(run.iter().map(Cell::symbol)));
            text += &format!("{style}{symbols}{style:#}");
        }
        text.push('\n');
    }
    text
}
