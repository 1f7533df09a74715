//! The board on the screen: what each cell shows, however it is drawn, and the coordinates.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color as Paint, Style};

use super::grid::{EDGE, Grid};
use super::look::{Look, Palette};
use super::{outlined, stones};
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
    let faces = faces(board, cursor, look);
    frame(buffer, grid, look);
    match look.has_round_stones() {
        true => stones::draw(buffer, grid, &faces, look),
        false => outlined::draw(buffer, grid, &faces, look),
    }
}

/// Each edge in its side's colour, with the columns' letters and the rows' numbers on it.
fn frame(buffer: &mut Buffer, grid: Grid, look: Look) {
    let has_colour = look.palette != Palette::None;
    let style = |color| match has_colour {
        true => Style::new().fg(look.white()).bg(look.stone(color)).bold(),
        // As that side's stones are.
        false if color == Color::Red => Style::new().reversed(),
        false => Style::new(),
    };
    let (top, bottom) = (grid.area().top(), grid.area().bottom() - 1);
    for y in grid.lines() {
        let span = grid.span(y);
        if y == top || y == bottom {
            buffer.set_style(Rect::new(span.start, y, span.len() as u16, 1), style(Color::Red));
            continue;
        }
        for x in [span.start, span.end - EDGE] {
            buffer.set_string(x, y, if has_colour { "  " } else { "%%" }, style(Color::Blue));
        }
    }
    for cell in grid.size.edges(Color::Red)[0] {
        let last = Cell::at(cell.column(), grid.size.side() - 1);
        for (x, y) in [(grid.centre(cell).x, top), (grid.centre(last).x, bottom)] {
            buffer.set_string(x, y, cell.letter().to_string(), style(Color::Red));
        }
        let (y, number) = (grid.centre(cell.mirrored()).y, cell.column() + 1);
        buffer.set_string(grid.span(y).start, y, format!("{number:>2}"), style(Color::Blue));
        buffer.set_string(grid.span(y).end - EDGE, y, format!("{number:<2}"), style(Color::Blue));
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

pub(super) struct Face {
    pub(super) cell: Cell,
    pub(super) stone: Option<Color>,
    /// Whether that stone is only part of a suggested line.
    pub(super) is_suggested: bool,
    /// Only a free cell has one.
    pub(super) tint: Option<Tint>,
    pub(super) label: Option<String>,
    pub(super) highlight: Option<Highlight>,
}

impl Face {
    /// Its label, or else its name after any sign: as much of that as `columns` hold.
    pub(super) fn text(&self, columns: u16, look: Look) -> String {
        let sign = String::from_iter(self.tint.and_then(|tint| look.mark(tint)));
        match (&self.label, format!("{sign}{}", self.cell)) {
            (Some(label), _) => console::truncate_str(label, columns.into(), "").into_owned(),
            (None, named) if columns > 2 && named.len() <= columns.into() => named,
            (None, _) => sign,
        }
    }
}

fn faces(Board { position, marks }: &Board, cursor: Option<Cell>, look: Look) -> Vec<Face> {
    let chain: CellSet = position.winning_chain().into_iter().collect();
    let face = |cell| {
        let highlights = [
            (cursor == Some(cell), Highlight::Cursor),
            (chain.contains(cell), Highlight::Chain),
            (marks.last_move == Some(cell), Highlight::LastMove),
        ];
        let sign = marks.symbols.get(&cell).map(|it| it.signs()[usize::from(look.has_unicode)]);
        let stone = position.stone_at(cell);
        Face {
            cell,
            stone,
            is_suggested: marks.suggested.contains(cell),
            tint: marks.tint_at(cell).filter(|_| stone.is_none()),
            label: marks.labels.get(&cell).cloned().or(sign.map(String::from)),
            highlight: highlights.into_iter().find_map(|(applies, why)| applies.then_some(why)),
        }
    };
    position.size().cells().iter().map(face).collect()
}

/// Writes `text` around the middle of a cell.
pub(super) fn write_centred(buffer: &mut Buffer, grid: Grid, cell: Cell, text: &str, style: Style) {
    let (centre, width) = (grid.centre(cell), console::measure_text_width(text) as u16);
    buffer.set_string(centre.x - width.saturating_sub(1) / 2, centre.y, text, style);
}
