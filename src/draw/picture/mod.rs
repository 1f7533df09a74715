//! A position as an SVG picture.

pub(crate) mod bars;
mod board;
mod canvas;
mod chart;
mod frame;
mod geometry;
pub(crate) mod png;
pub(crate) mod sheet;
pub(crate) mod tiles;

use self::board::{Look, board};
use self::canvas::{GROUND, WHITE};
use self::geometry::{Bounds, CANVAS, Layout, Point};
use super::diagram::{Diagram, Theme};
use super::marks::Marks;
use crate::rules::{Position, Region};

/// Of a cell in a diagram, and of the room around its cells.
const DIAGRAM_RADIUS: f64 = 32.0;
const DIAGRAM_BORDER: f64 = 44.0;
const BOARD: Bounds = Bounds { corner: Point { x: 24.0, y: 88.0 }, width: 1232.0, height: 744.0 };

/// A picture to keep or share.
pub(crate) fn draw(position: &Position, marks: &Marks) -> String {
    let document = canvas::document(CANVAS, "Hex", GROUND)
        .add(board(position, marks, BOARD))
        .add(frame::frame(position, marks));
    document.to_string() + "\n"
}

/// The same picture with a script that makes a browser follow the file as it changes.
pub(crate) fn live(svg: &str) -> String {
    let open = svg.trim_end().trim_end_matches("</svg>");
    format!("{open}<script><![CDATA[\n{}]]></script>\n</svg>\n", include_str!("follow.js"))
}

/// The `region` of the board alone, with no name in any cell.
pub(crate) fn draw_bare(
    position: &Position,
    marks: &Marks,
    region: Region,
    diagram: &Diagram,
) -> String {
    let extent = Layout::extent(region, diagram.shape) * DIAGRAM_RADIUS;
    let [width, height] = [extent.x, extent.y].map(|side| (side + 2.0 * DIAGRAM_BORDER).ceil());
    let bounds = Bounds { corner: Point::new(0.0, 0.0), width, height };
    let layout = Layout::new(position.size(), region, diagram.shape, bounds, DIAGRAM_BORDER);
    let look = Look { theme: diagram.theme, has_cell_names: false, cursor: None };
    let ground = if diagram.theme == Theme::Dark { GROUND } else { WHITE };
    let board = board::group(board::elements(position, marks, &layout, look));
    canvas::document(bounds, "Hex", ground).add(board).to_string() + "\n"
}
