//! The board in parts, so that a terminal is sent only those that a move has changed.

use std::ops::Range;

use svg::node::Blob;

use super::board::{Look, elements};
use super::canvas::document;
use super::geometry::{Bounds, Layout, Point};
use crate::draw::diagram::{Shape, Theme};
use crate::draw::marks::Marks;
use crate::rules::{Cell, Position, Region, Size};

/// In pixels: the room for the edges and the coordinates, and the least radius that holds a name.
const BORDER: f64 = 23.0;
const SMALLEST_NAMED: f64 = 19.0;

/// A place of so many pixels for a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Canvas {
    pub(crate) size: Size,
    pub(crate) width: u32,
    pub(crate) height: u32,
}

impl Canvas {
    /// The part of it that the board needs.
    pub(crate) fn trimmed(self) -> Self {
        let layout = self.layout();
        let extent = Layout::extent(layout.region, Shape::Flat) * layout.radius;
        let [width, height] = [extent.x, extent.y].map(|side| (side + 2.0 * layout.border) as u32);
        Self { width: width.min(self.width), height: height.min(self.height), ..self }
    }

    /// The pixels from a cell's centre to its corners.
    pub(crate) fn radius(self) -> f64 {
        self.layout().radius
    }

    pub(crate) fn cell_at(self, x: f64, y: f64) -> Option<Cell> {
        self.layout().cell_at(Point::new(x, y))
    }

    fn layout(self) -> Layout {
        let (width, height) = (self.width.into(), self.height.into());
        let bounds = Bounds { corner: Point::new(0.0, 0.0), width, height };
        let within =
            |border| Layout::new(self.size, Region::whole(self.size), Shape::Flat, bounds, border);
        within((1.1 * within(BORDER).radius).clamp(BORDER, 2.0 * BORDER))
    }
}

pub(crate) struct Tiles {
    elements: Vec<(Option<Bounds>, String)>,
    ground: String,
}

impl Tiles {
    /// `ground` is the red, green and blue of the terminal's background.
    pub(crate) fn new(
        (position, marks): (&Position, &Marks),
        cursor: Option<Cell>,
        canvas: Canvas,
        (theme, [red, green, blue]): (Theme, [u8; 3]),
    ) -> Self {
        let layout = canvas.layout();
        let look = Look { theme, has_cell_names: layout.radius >= SMALLEST_NAMED, cursor };
        let elements = elements(position, marks, &layout, look).into_iter();
        let elements = elements.map(|(bounds, node)| (bounds, node.to_string())).collect();
        Self { elements, ground: format!("#{red:02x}{green:02x}{blue:02x}") }
    }

    /// The SVG of these pixels. It stays the same for as long as they do.
    pub(crate) fn tile(&self, across: Range<u32>, down: Range<u32>) -> String {
        let corner = Point::new(across.start.into(), down.start.into());
        let tile = Bounds { corner, width: across.len() as f64, height: down.len() as f64 };
        let shown = self.elements.iter().filter(|(at, _)| at.is_none_or(|at| at.overlaps(tile)));
        let markup: String = shown.map(|(_, markup)| markup.as_str()).collect();
        document(tile, "", &self.ground)
            .set("font-weight", "bold")
            .add(Blob::new(markup))
            .to_string()
    }
}
