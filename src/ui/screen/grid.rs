//! Where the honeycomb's cells lie among the terminal's characters.
//!
//! At scale k a cell is 2k columns wide, and each row is k lines lower and k columns further right.
//! So the board and its coloured frame are a parallelogram that leans one column a line.

use std::ops::Range;

use ratatui::layout::Position as Place;

use crate::rules::{Cell, Color, Size};

#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub(super) size: Size,
    pub(super) scale: u16,
    /// The frame's top left corner.
    pub(super) origin: Place,
}

/// What covers a point of the parallelogram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Cell(Cell),
    Edge(Color),
}

impl Grid {
    fn side(self) -> u16 {
        self.size.side() as u16
    }

    /// The lines above the middle of the first row.
    fn top(self) -> u16 {
        (3 * self.scale / 4).max(1)
    }

    /// The frame's columns beside the middle of a row. At the smallest scale they hold its number.
    pub(super) fn margin(self) -> u16 {
        if self.scale == 1 { 3 } else { self.scale / 2 + 1 }
    }

    pub(super) fn height(self) -> u16 {
        (self.side() - 1) * self.scale + 2 * self.top() + 1
    }

    pub(super) fn width(self) -> u16 {
        self.span(self.origin.y).len() as u16 + self.height() - 1
    }

    pub(super) fn lines(self) -> Range<u16> {
        self.origin.y..self.origin.y + self.height()
    }

    /// The columns of the parallelogram on one of its lines.
    pub(super) fn span(self, y: u16) -> Range<u16> {
        let start = self.origin.x + (y - self.origin.y);
        start..start + 2 * (self.scale * self.side() + self.margin())
    }

    /// The first column of a cell, on its middle line.
    pub(super) fn place(self, cell: Cell) -> Place {
        let y = self.origin.y + self.top() + cell.row() as u16 * self.scale;
        Place::new(self.span(y).start + self.margin() + 2 * self.scale * cell.column() as u16, y)
    }

    pub(super) fn cell_at(self, place: Place) -> Option<Cell> {
        match self.owner(place, 0.5) {
            Owner::Cell(cell) => Some(cell),
            Owner::Edge(_) => None,
        }
    }

    /// At `depth`, from 0 to 1, down the middle of a character.
    pub(super) fn owner(self, place: Place, depth: f32) -> Owner {
        let (scale, first) = (f32::from(self.scale), self.place(Cell::at(0, 0)));
        let x = f32::from(place.x) + 0.5 - f32::from(first.x) - scale;
        let y = f32::from(place.y) + depth - f32::from(first.y) - 0.5;
        // The lines from a cell's shoulder to its tip. A true hexagon's third is too faint at 2.
        let slope = if self.scale == 1 { 0.0 } else { (scale / 3.0).max(1.0) };
        let column_in = |row: f32| ((x / scale - row) / 2.0).round();
        let above = (y / scale).floor();
        let from_middle = (x - scale * (2.0 * column_in(above) + above)).abs();
        let bottom = above * scale + (scale + slope) / 2.0 - slope * from_middle / scale;
        let row = if y < bottom { above } else { above + 1.0 };
        let last = f32::from(self.side() - 1);
        if [row, column_in(row)].iter().all(|index| (0.0..=last).contains(index)) {
            return Owner::Cell(Cell::at(column_in(row) as usize, row as usize));
        }
        let beyond = |index: f32| (-index).max(index - last);
        let is_red =
            !(0.0..=last).contains(&row) && beyond(y / scale) >= beyond((x - y) / scale / 2.0);
        Owner::Edge(if is_red { Color::Red } else { Color::Blue })
    }
}
