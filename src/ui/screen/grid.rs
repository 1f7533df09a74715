//! Where the text board's cells lie among the terminal's characters.
//!
//! At scale k a cell is 2k columns wide, and each row is k lines lower and k columns further right.
//! So the board and its coloured frame are a parallelogram that leans one column a line.

use std::ops::Range;

use ratatui::layout::{Position as Place, Rect};

use crate::rules::{Cell, Size};

/// The columns of Blue's edges, which hold the rows' numbers.
pub(super) const EDGE: u16 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Grid {
    pub(super) size: Size,
    pub(super) scale: u16,
    /// The frame's top left corner.
    pub(super) origin: Place,
}

impl Grid {
    pub(super) fn new(size: Size, scale: u16) -> Self {
        Self { size, scale, origin: Place::ORIGIN }
    }

    fn side(self) -> u16 {
        self.size.side() as u16
    }

    /// The lines above the middle of the first row, Red's edge among them.
    fn top(self) -> u16 {
        1 + (2 * self.scale + 1) / 3 - u16::from(self.scale == 1)
    }

    /// The columns between Blue's edge and the side of a cell, on its middle line.
    fn margin(self) -> u16 {
        self.scale / 2
    }

    pub(super) fn area(self) -> Rect {
        let height = (self.side() - 1) * self.scale + 2 * self.top() + 1;
        Rect::new(self.origin.x, self.origin.y, self.span_width() + height - 3, height)
    }

    fn span_width(self) -> u16 {
        2 * (self.scale * self.side() + self.margin() + EDGE) + 1
    }

    pub(super) fn lines(self) -> Range<u16> {
        self.area().top()..self.area().bottom()
    }

    /// The columns of the parallelogram on one of its lines. Red's edges do not lean.
    pub(super) fn span(self, y: u16) -> Range<u16> {
        let shift = (y - self.origin.y).clamp(1, self.area().height - 2) - 1;
        self.origin.x + shift..self.origin.x + shift + self.span_width()
    }

    /// The character in the middle of a cell.
    pub(super) fn centre(self, cell: Cell) -> Place {
        let y = self.origin.y + self.top() + cell.row() as u16 * self.scale;
        let first = self.span(y).start + EDGE + self.margin() + self.scale;
        Place::new(first + 2 * self.scale * cell.column() as u16, y)
    }

    /// The smallest cell is its middle character and the next.
    pub(super) fn cell_at(self, place: Place) -> Option<Cell> {
        // In quarters of a column. A line is two columns high.
        let distance = |&cell: &Cell| {
            let centre = self.centre(cell);
            let across = 4 * (i32::from(place.x) - i32::from(centre.x)) - 1;
            across.pow(2) + (8 * (i32::from(place.y) - i32::from(centre.y))).pow(2)
        };
        let reach = (5 * i32::from(self.scale)).pow(2);
        let is_inside = self.area().contains(place);
        self.size
            .cells()
            .iter()
            .filter(|_| is_inside)
            .min_by_key(distance)
            .filter(|it| distance(it) <= reach)
    }
}
