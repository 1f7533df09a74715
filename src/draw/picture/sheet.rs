//! A review on one sheet: the chart, and under it rows of positions.

use svg::Node;
use svg::node::element::Group;

use super::board::board;
use super::canvas::{FREE, GROUND, MUTED, WHITE, document, fitted_size, text};
use super::chart::chart;
use super::geometry::{Bounds, Point};
use crate::draw::chart::Chart;
use crate::draw::marks::Marks;
use crate::format::text::wrap;
use crate::rules::Position;

/// A position, headed by its marks' caption and note.
pub(crate) type Panel = (Position, Marks);

const WIDTH: f64 = 1280.0;
const CHART: Bounds = Bounds { corner: Point::new(120.0, 96.0), width: 1120.0, height: 240.0 };
const PANELS_TOP: f64 = 430.0;
const BOARD_HEIGHT: f64 = 380.0;
const LINE_HEIGHT: f64 = 20.0;
/// The width of a letter in a note, on the generous side.
const LETTER_WIDTH: f64 = 9.2;

pub(crate) fn draw(title: &str, chances: &Chart, rows: &[Vec<Panel>]) -> String {
    let (mut panels, mut top) = (Group::new(), PANELS_TOP);
    for row in rows {
        let width = (WIDTH - 40.0) / row.len().max(2) as f64;
        let notes: Vec<_> = (row.iter())
            .map(|(_, marks)| wrap(&marks.heading.note, (width / LETTER_WIDTH) as usize))
            .collect();
        let board_top = 40.0 + LINE_HEIGHT * notes.iter().map(Vec::len).max().unwrap_or(0) as f64;
        let height = BOARD_HEIGHT.min(0.68 * width);
        let left = (WIDTH - width * row.len() as f64) / 2.0;
        for (column, ((position, marks), note)) in row.iter().zip(&notes).enumerate() {
            let corner = Point::new(left + width * column as f64, top);
            let bounds =
                Bounds { corner: corner + Point::new(6.0, board_top), width: width - 12.0, height };
            panels.append(words(
                &marks.heading.caption,
                note,
                corner + Point::new(width / 2.0, 0.0),
            ));
            panels.append(board(position, marks, bounds));
        }
        top += board_top + height + 30.0;
    }
    let key = "Solid bars are proven, and faint bars estimated. On the boards, x was played and * is best.";
    let sheet =
        document(Bounds { corner: Point::new(0.0, 0.0), width: WIDTH, height: top }, title, GROUND)
            .add(
                text(
                    title,
                    Point::new(WIDTH / 2.0, 44.0),
                    fitted_size(title, WIDTH - 40.0, 28.0),
                    WHITE,
                )
                .set("font-weight", "bold"),
            )
            .add(chart(chances, CHART))
            .add(text(key, Point::new(WIDTH / 2.0, 392.0), 16.0, MUTED))
            .add(panels);
    sheet.to_string() + "\n"
}

/// A caption and the lines of a note, centred under `top`.
fn words(caption: &str, note: &[String], top: Point) -> Group {
    let down = |y| top + Point::new(0.0, y);
    let mut group =
        Group::new().add(text(caption, down(14.0), 21.0, FREE).set("font-weight", "bold"));
    for (index, line) in note.iter().enumerate() {
        group.append(text(line, down(42.0 + LINE_HEIGHT * index as f64), 15.0, MUTED));
    }
    group
}
