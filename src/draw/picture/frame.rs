//! The words around the board: the status, the players and the key.

use svg::Node;
use svg::node::element::Group;

use super::board::{emblem, tint_paint};
use super::canvas::{
    AMBER, FREE, GREEN, GROUND, MUTED, PANEL, WHITE, circle, fitted_size, polygon, rectangle,
    side_paint, text,
};
use super::chart::chart;
use super::geometry::{Bounds, CANVAS, Point};
use crate::draw::marks::{Heading, Marks, edge_names};
use crate::format::text::{excerpt, wrap};
use crate::rules::clocks::clock_face;
use crate::rules::{Color, Position};

const MARGIN: f64 = 28.0;
const CARD: Point = Point::new(226.0, 72.0);
/// Under Red's card.
const CHART: Bounds = Bounds {
    corner: Point::new(CANVAS.width - MARGIN - CARD.x, 192.0),
    width: CARD.x,
    height: 96.0,
};

pub(super) fn frame(position: &Position, marks: &Marks) -> Group {
    let heading = &marks.heading;
    let middle = CANVAS.width / 2.0;
    let title = format!("HEX {}", position.size());
    let caption_paint = if heading.turn.is_some() { WHITE } else { GREEN };
    let caption =
        text(&excerpt(&heading.caption, 44), Point::new(middle, 46.0), 32.0, caption_paint);
    let mut group = Group::new()
        .add(text(&title, Point::new(MARGIN, 46.0), 18.0, MUTED).set("text-anchor", "start"))
        .add(caption.set("font-weight", "bold"))
        // The cards sit in the two corners that the slanted board leaves empty.
        .add(card(Color::Red, heading, Point::new(CANVAS.width - MARGIN - CARD.x, 104.0)))
        .add(card(Color::Blue, heading, Point::new(MARGIN, 744.0)))
        .add(key(marks));
    if let Some(chances) = &heading.chart {
        group.append(chart(chances, CHART));
    }
    let words = if heading.remark.is_empty() { &heading.note } else { &heading.remark };
    let lines = wrap(&excerpt(words, 350), 124);
    for (index, line) in lines.iter().enumerate() {
        let y = 872.0 + 21.0 * (index as f64 - lines.len() as f64 / 2.0);
        group.append(text(line, Point::new(middle, y), 17.0, MUTED));
    }
    group
}

fn card(color: Color, heading: &Heading, corner: Point) -> Group {
    let bounds = Bounds { corner, width: CARD.x, height: CARD.y };
    let mut panel = rectangle(bounds, PANEL).set("rx", 12);
    if heading.turn == Some(color) {
        panel = panel.set("stroke", AMBER).set("stroke-width", 3);
    }
    let name = match heading.names[color].trim() {
        "" => color.to_string(),
        name => excerpt(name, 16),
    };
    let name_size = fitted_size(&name, CARD.x - 78.0, 20.0);
    let goal = edge_names(color).join(" to ");
    let centre = corner + Point::new(36.0, CARD.y / 2.0);
    let corners = [(0, -24), (21, -12), (21, 12), (0, 24), (-21, 12), (-21, -12)];
    let stone = corners.map(|(x, y)| centre + Point::new(x.into(), y.into()));
    let group = Group::new()
        .set("text-anchor", "start")
        .add(panel)
        .add(polygon(&stone, side_paint(color)))
        .add(emblem(color, centre, 24.0))
        .add(
            text(&name, corner + Point::new(70.0, 25.0), name_size, FREE)
                .set("font-weight", "bold"),
        )
        .add(text(&goal, corner + Point::new(70.0, 50.0), 15.0, MUTED));
    let Some(clocks) = heading.clocks else {
        return group;
    };
    // Towards the canvas's side, where the board is furthest away.
    let (place, anchor) = match color {
        Color::Red => (Point::new(CARD.x - 8.0, CARD.y + 30.0), "end"),
        Color::Blue => (Point::new(8.0, -28.0), "start"),
    };
    let paint = if heading.turn == Some(color) { AMBER } else { FREE };
    let face = text(&clock_face(clocks[color]), corner + place, 34.0, paint);
    group.add(face.set("text-anchor", anchor).set("font-weight", "bold"))
}

/// Rises from Blue's card, in the corner's narrowing room.
fn key(marks: &Marks) -> Group {
    let mut group = Group::new();
    let lowest = if marks.heading.clocks.is_some() { 672.0 } else { 718.0 };
    for (row, area) in marks.areas.iter().rev().enumerate() {
        let at = Point::new(MARGIN + 14.0, lowest - 30.0 * row as f64);
        group.append(circle(at, 11.0, tint_paint(area.tint)));
        if marks.shows_symbol(area) {
            group.append(
                text(&area.tint.symbol().to_string(), at, 14.0, GROUND).set("font-weight", "bold"),
            );
        }
        let meaning = text(&area.meaning, at + Point::new(20.0, 0.0), 15.0, FREE);
        group.append(meaning.set("text-anchor", "start"));
    }
    group
}
