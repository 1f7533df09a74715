//! The board on the screen: its cells, and its coordinates where the cells do not show them.

use ratatui::buffer::Buffer;
use ratatui::layout::Position as Place;
use ratatui::style::Style;

use super::face::Faces;
use super::grid::Grid;
use super::look::Look;
use super::{filled, outlined};
use crate::rules::{Cell, Color};
use crate::session::event::Board;

pub(super) fn draw(
    buffer: &mut Buffer,
    grid: Grid,
    board: &Board,
    cursor: Option<Cell>,
    look: Look,
) {
    let faces = Faces::new(board, cursor);
    match look.is_filled() {
        true => filled::draw(buffer, grid, &faces, look),
        false => outlined::draw(buffer, grid, &faces, look),
    }
    let is_mostly_labelled = 2 * board.marks.labels.len() > grid.size.area();
    if grid.scale == 1 || is_mostly_labelled {
        coordinates(buffer, grid, look);
    }
}

/// Writes the columns' letters and the rows' numbers on the frame.
fn coordinates(buffer: &mut Buffer, grid: Grid, look: Look) {
    let style = |color| Style::reset().fg(look.white()).bg(look.edge(color));
    let last = grid.size.side() - 1;
    for cell in grid.size.edges(Color::Red)[0] {
        let (letter, number) = (cell.letter().to_string(), cell.column() + 1);
        let Place { x, y } = grid.place(cell.mirrored());
        buffer.set_string(grid.place(cell).x, grid.origin.y, &letter, style(Color::Red));
        buffer.set_string(x - grid.margin(), y, format!("{number:>2}"), style(Color::Blue));
        // Larger cells have their outlines in the far sides of the frame.
        if grid.scale == 1 {
            let bottom = grid.place(Cell::at(cell.column(), last));
            buffer.set_string(bottom.x + 1, bottom.y + 1, &letter, style(Color::Red));
            buffer.set_string(grid.span(y).end - 2, y, number.to_string(), style(Color::Blue));
        }
    }
}
