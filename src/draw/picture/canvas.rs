//! The colours and plain shapes that every picture is made of.

use svg::Document;
use svg::node::element::{Circle, Polygon, Polyline, Rectangle, Text, Title};

use super::geometry::{Bounds, Point, rounded};
use crate::format::text::printable;
use crate::rules::Color;

/// A colour as SVG writes it.
pub(super) type Paint = &'static str;

pub(super) const GROUND: Paint = "#1a1a1a";
pub(super) const PANEL: Paint = "#262626";
pub(super) const FREE: Paint = "#e6e6e6";
pub(super) const WHITE: Paint = "#ffffff";
pub(super) const MUTED: Paint = "#a0a0a0";
pub(super) const GREEN: Paint = "#3ddc84";
pub(super) const AMBER: Paint = "#ffc933";

const FONTS: &str = "Inter, 'Segoe UI', 'Helvetica Neue', 'DejaVu Sans', sans-serif";

pub(super) fn side_paint(color: Color) -> Paint {
    match color {
        Color::Red => "#ff4d4d",
        Color::Blue => "#4d79ff",
    }
}

/// An empty picture, in which text is centred unless it says otherwise.
pub(super) fn document(canvas: Bounds, title: &str, ground: &str) -> Document {
    Document::new()
        .set("viewBox", (canvas.corner.x, canvas.corner.y, canvas.width, canvas.height))
        .set("width", canvas.width)
        .set("height", canvas.height)
        .set("font-family", FONTS)
        .set("text-anchor", "middle")
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round")
        .add(Title::new(printable(title)))
        .add(rectangle(canvas, ground))
}

pub(super) fn rectangle(bounds: Bounds, fill: &str) -> Rectangle {
    Rectangle::new()
        .set("x", rounded(bounds.corner.x))
        .set("y", rounded(bounds.corner.y))
        .set("width", rounded(bounds.width))
        .set("height", rounded(bounds.height))
        .set("fill", fill)
}

pub(super) fn circle(centre: Point, radius: f64, fill: Paint) -> Circle {
    Circle::new()
        .set("cx", rounded(centre.x))
        .set("cy", rounded(centre.y))
        .set("r", rounded(radius))
        .set("fill", fill)
}

pub(super) fn polygon(corners: &[Point], fill: Paint) -> Polygon {
    Polygon::new().set("points", listed(corners)).set("fill", fill)
}

pub(super) fn line(points: &[Point], stroke: Paint, width: f64) -> Polyline {
    Polyline::new()
        .set("points", listed(points))
        .set("fill", "none")
        .set("stroke", stroke)
        .set("stroke-width", rounded(width))
}

/// Text whose capitals are centred on the height of `at`. Viewers disagree about
/// `dominant-baseline`, so the baseline is placed by hand.
pub(super) fn text(content: &str, at: Point, font_size: f64, fill: Paint) -> Text {
    Text::new(printable(content))
        .set("x", rounded(at.x))
        .set("y", rounded(at.y + 0.36 * font_size))
        .set("font-size", rounded(font_size))
        .set("fill", fill)
}

/// The font size, up to `largest`, at which `content` in bold is no wider than `width`. The viewer
/// picks the font, so each letter is taken to be as wide as such letters come.
pub(super) fn fitted_size(content: &str, width: f64, largest: f64) -> f64 {
    let ems = |symbol: char| match symbol {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' => 0.4,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.15,
        'A'..='Z' | '#' | '&' | '+' | '<' | '=' | '>' | '^' | '~' => 0.86,
        '\u{300}'..='\u{36f}' => 0.0,
        ..='\u{7f}' => 0.72,
        ..='\u{1fff}' => 1.35,
        '\u{2e3a}' | '\u{2e3b}' | '\u{fdfa}'..='\u{fdfd}' | '\u{12000}'..='\u{1254f}' => 10.0,
        _ => 1.5,
    };
    (width / content.chars().map(ems).sum::<f64>()).min(largest)
}

fn listed(points: &[Point]) -> String {
    let points: Vec<String> = points.iter().map(Point::to_string).collect();
    points.join(" ")
}
