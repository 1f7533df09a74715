//! What each cell shows, however it is drawn.

use ratatui::style::{Color as Paint, Style};

use super::look::Look;
use crate::draw::marks::Tint;
use crate::rules::{Cell, CellSet, Color};
use crate::session::event::Board;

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
