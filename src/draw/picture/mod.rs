//! A position as an SVG picture.

mod board;
mod canvas;
mod chart;
mod frame;
mod geometry;
pub(crate) mod png;
pub(crate) mod sheet;

use svg::Document;
use svg::node::Blob;

use self::board::board;
use self::geometry::{CANVAS, Point, Region};
use super::marks::Marks;
use crate::rules::Position;

const BOARD: Region = Region { corner: Point { x: 24.0, y: 88.0 }, width: 1232.0, height: 744.0 };

/// A picture to keep or share.
pub(crate) fn draw(position: &Position, marks: &Marks) -> String {
    document(position, marks).to_string() + "\n"
}

/// The same picture with a script that makes a browser follow the file as it changes.
pub(crate) fn draw_live(position: &Position, marks: &Marks) -> String {
    let script = format!("<script><![CDATA[\n{}]]></script>", include_str!("follow.js"));
    document(position, marks).add(Blob::new(script)).to_string() + "\n"
}

fn document(position: &Position, marks: &Marks) -> Document {
    canvas::document(CANVAS, "Hex")
        .add(board(position, marks, BOARD))
        .add(frame::frame(position, marks))
}
