//! The chances along a game: bars up for Red and down for Blue.

use svg::Node;
use svg::node::element::Group;

use super::canvas::{
    AMBER, GROUND, MUTED, PANEL, WHITE, circle, line, rectangle, side_paint, text,
};
use super::geometry::{Bounds, Point};
use crate::draw::chart::Chart;
use crate::rules::Color;

/// A narrower chart has no room for numbers and labels.
const NARROWEST_LABELLED: f64 = 600.0;

pub(super) fn chart(Chart { points, current }: &Chart, area: Bounds) -> Group {
    let (step, is_labelled) =
        (area.width / points.len().max(1) as f64, area.width >= NARROWEST_LABELLED);
    let at = |number: usize, across: f64, red: f64| {
        area.corner + Point::new(step * (number as f64 + across), area.height * (1.0 - red))
    };
    let known =
        || points.iter().enumerate().filter_map(|(number, point)| Some((number, (*point)?)));
    let mut group = Group::new().add(rectangle(area, PANEL));
    for (number, point) in known() {
        let (red, gap) = (f64::from(point.red), if is_labelled { 0.08 } else { 0.0 });
        let (width, height) = ((1.0 - 2.0 * gap) * step, area.height * (red - 0.5).abs());
        let bar = Bounds { corner: at(number, gap, red.max(0.5)), width, height };
        let paint = side_paint(if red > 0.5 { Color::Red } else { Color::Blue });
        group.append(
            rectangle(bar, paint).set("opacity", if point.is_proven { "1" } else { "0.5" }),
        );
    }
    group.append(line(&[at(0, 0.0, 0.5), at(points.len(), 0.0, 0.5)], MUTED, 1.0));
    for (number, point) in known().filter(|(_, point)| point.is_key) {
        let centre = at(number, 0.5, point.red.into());
        group.append(circle(centre, if is_labelled { 13.0 } else { 4.0 }, AMBER));
        if is_labelled {
            group
                .append(text(&number.to_string(), centre, 13.0, GROUND).set("font-weight", "bold"));
        }
    }
    if let &Some(number) = current {
        group.append(line(&[at(number, 0.5, 0.0), at(number, 0.5, 1.0)], WHITE, 1.5));
    }
    if is_labelled {
        for (label, red) in [("Red wins", 0.97), ("even", 0.5), ("Blue wins", 0.03)] {
            let place = at(0, 0.0, red) - Point::new(12.0, 0.0);
            group.append(text(label, place, 15.0, MUTED).set("text-anchor", "end"));
        }
        for number in (0..points.len()).step_by(5 * points.len().div_ceil(100).max(1)) {
            group.append(text(&number.to_string(), at(number, 0.5, -0.08), 14.0, MUTED));
        }
    }
    group
}
