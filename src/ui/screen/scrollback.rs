//! The board that stays in the terminal when the screen has closed.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position as Place, Rect};

use super::display::style_of;
use super::grid::Grid;
use super::look::Look;
use crate::session::event::Board;

/// The lines that are left for the result and the shell's prompt.
const LINES_AFTER: u16 = 6;

/// With names in its cells if `window` holds that above the result. Each line ends in a line break.
pub(super) fn board(board: &Board, window: Rect, look: Look) -> String {
    let grid = |scale| Grid { size: board.position.size(), scale, origin: Place::ORIGIN };
    let is_roomy =
        grid(2).width() < window.width && grid(2).height() + LINES_AFTER <= window.height;
    let grid = grid(if is_roomy { 2 } else { 1 });
    let mut buffer = Buffer::empty(Rect::new(0, 0, grid.width(), grid.height()));
    super::board::draw(&mut buffer, grid, board, None, look);
    let mut text = String::new();
    for (y, line) in grid.lines().zip(buffer.content.chunks(grid.width().into())) {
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
