//! The board on the screen: what each cell shows, however it is drawn, and the coordinates.

use ratatui::buffer::Buffer;
use ratatui::layout::Position as Place;
use ratatui::style::{Color as Paint, Style};

use super::grid::Grid;
use super::look::Look;
use super::{filled, outlined};
use crate::draw::marks::Tint;
use crate::rules::{Cell, CellSet, Color};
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

/// Why a cell stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Highlight {
    /// It is being typed, picked or pointed at.
    Cursor,
    Chain,
    LastMove,
}

impl Highlight {
    pub(super) fn paint(self, look: Look) -> Paint {
        match self {
            Self::Cursor => look.paint(87, Paint::LightCyan),
            Self::Chain => look.paint(47, Paint::Green),
            Self::LastMove => look.paint(220, Paint::Yellow),
        }
    }

    pub(super) fn style(self, look: Look) -> Style {
        Style::new().fg(look.black()).bg(self.paint(look))
    }
}

pub(super) struct Face<'a> {
    pub(super) cell: Cell,
    pub(super) stone: Option<Color>,
    /// Only a free cell has one.
    pub(super) tint: Option<Tint>,
    pub(super) label: Option<&'a str>,
    pub(super) highlight: Option<Highlight>,
}

impl Face<'_> {
    /// Its label, or else its name after any symbol: as much of that as `columns` hold whole.
    pub(super) fn text(&self, columns: u16, look: Look) -> String {
        let symbol = String::from_iter(self.tint.and_then(|tint| look.mark(tint)));
        let texts = match self.label {
            Some(label) => [label.to_owned(), symbol],
            None if columns <= 2 => return symbol,
            None => [format!("{symbol}{}", self.cell), symbol],
        };
        texts.into_iter().find(|text| text.chars().count() <= columns.into()).unwrap_or_default()
    }
}

/// The faces of a board's cells.
pub(super) struct Faces<'a> {
    board: &'a Board,
    chain: CellSet,
    cursor: Option<Cell>,
}

impl<'a> Faces<'a> {
    pub(super) fn new(board: &'a Board, cursor: Option<Cell>) -> Self {
        Self { board, chain: board.position.winning_chain().into_iter().collect(), cursor }
    }

    pub(super) fn of(&self, cell: Cell) -> Face<'a> {
        let Board { position, marks } = self.board;
        let highlights = [
            (self.cursor == Some(cell), Highlight::Cursor),
            (self.chain.contains(cell), Highlight::Chain),
            (marks.last_move == Some(cell), Highlight::LastMove),
        ];
        let stone = position.stone_at(cell);
        Face {
            cell,
            stone,
            tint: marks.tint_at(cell).filter(|_| stone.is_none()),
            label: marks.labels.get(&cell).map(String::as_str),
            highlight: highlights.into_iter().find_map(|(applies, why)| applies.then_some(why)),
        }
    }
}
