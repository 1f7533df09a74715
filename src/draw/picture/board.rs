//! The board itself: edges, cells, stones and what is marked on them.

use svg::Node;
use svg::node::element::Group;

use super::canvas::{
    AMBER, FREE, GREEN, GROUND, Paint, WHITE, circle, line, polygon, side_paint, text,
};
use super::geometry::{Layout, Point, Region, rounded};
use crate::draw::marks::{Link, LinkEnd, Marks, Tint};
use crate::rules::{Cell, Color, Position};

/// The board, scaled to fill `region`.
pub(super) fn board(position: &Position, marks: &Marks, region: Region) -> Group {
    let layout = Layout::new(position.size(), region);
    let mut drawing = Drawing {
        group: Group::new().set("font-weight", "bold"),
        gap: (layout.radius * 0.06).clamp(0.7, 3.5),
        layout,
    };
    let chain = position.winning_chain();
    drawing.edges(position);
    for cell in position.size().cells() {
        drawing.cell(cell, position.stone_at(cell), marks.tint_at(cell));
    }
    for &link in &marks.links {
        drawing.link(link, position);
    }
    drawing.chain(&chain);
    if let Some(cell) = marks.last_move {
        drawing.ring(cell, chain.contains(&cell));
    }
    for cell in position.size().cells() {
        drawing.label(cell, position.stone_at(cell), marks);
    }
    drawing.group
}

/// Red and Blue are equally bright, so each stone also carries a shape: a ring or a dark diamond.
pub(super) fn emblem(color: Color, centre: Point, radius: f64) -> Box<dyn Node> {
    match color {
        Color::Red => circle(centre, 0.62 * radius, "none")
            .set("stroke", "#ffc2c2")
            .set("stroke-width", rounded(0.07 * radius))
            .into(),
        Color::Blue => {
            let tips = [(0.0, -0.7), (0.7, 0.0), (0.0, 0.7), (-0.7, 0.0)];
            polygon(&tips.map(|(x, y)| centre + Point::new(x, y) * radius), "#2445b3").into()
        }
    }
}

pub(super) fn tint_paint(tint: Tint) -> Paint {
    match tint {
        Tint::Good => "#8cf0b4",
        Tint::Bad => "#d9a3d0",
        Tint::Urgent => "#ffe07a",
        Tint::Unknown => "#c9c2a3",
        Tint::Faded => "#707070",
        Tint::Side(Color::Red) => "#ffc4c4",
        Tint::Side(Color::Blue) => "#bccdff",
        Tint::BothSides => "#dcc0f0",
        Tint::Won => "#3ddc84",
        Tint::Lost => "#9a8f99",
        Tint::Heat(fifth) => {
            ["#7fb2e5", "#bfe0f0", "#b8f0a8", "#ffd98a", "#ffa066"][usize::from(fifth.min(4))]
        }
    }
}

struct Drawing {
    group: Group,
    layout: Layout,
    /// How far each cell is pulled in from its neighbours.
    gap: f64,
}

impl Drawing {
    fn edges(&mut self, position: &Position) {
        let (size, layout) = (position.size(), &self.layout);
        let thickness = (layout.radius * 0.28).min(layout.border * 0.32);
        // The bands part at the sharp corners, and would leave a notch.
        for zigzag in layout.edges(Color::Red) {
            self.group.append(circle(zigzag[0], thickness, side_paint(Color::Red)));
        }
        for color in Color::ALL {
            for zigzag in layout.edges(color) {
                // Half of the stroke lies under the cells.
                let band = line(&zigzag, side_paint(color), 2.0 * thickness);
                self.group.append(band.set("stroke-linecap", "butt"));
            }
            let font_size = (layout.radius * 0.6).min(layout.border * 0.45);
            let reach = layout.radius + thickness + 0.85 * font_size;
            for cell in size.edges(color)[0] {
                let (name, way) = match color {
                    Color::Red => (cell.letter().to_string(), Point::new(0.0, -1.0)),
                    Color::Blue => ((cell.row() + 1).to_string(), Point::new(-1.0, 0.0)),
                };
                let last = size.side() - 1;
                let facing = match color {
                    Color::Red => Cell::at(cell.column(), last),
                    Color::Blue => Cell::at(last, cell.row()),
                };
                for at in [layout.centre(cell) + way * reach, layout.centre(facing) - way * reach] {
                    self.group.append(text(&name, at, font_size, "#8a8a8a"));
                }
            }
        }
        let [north, south] = layout.edges(Color::Red);
        let [mut west, mut east] = layout.edges(Color::Blue);
        west.reverse();
        east.reverse();
        self.group.append(polygon(&[north, east, south, west].concat(), GROUND));
    }

    fn cell(&mut self, cell: Cell, stone: Option<Color>, tint: Option<Tint>) {
        let fill = stone.map(side_paint).or(tint.map(tint_paint)).unwrap_or(FREE);
        self.group.append(polygon(&self.layout.hexagon(cell, self.gap), fill));
        if let Some(color) = stone {
            self.group.append(emblem(color, self.layout.centre(cell), self.layout.radius));
        }
    }

    fn label(&mut self, cell: Cell, stone: Option<Color>, marks: &Marks) {
        let (centre, radius) = (self.layout.centre(cell), self.layout.radius);
        let tint = marks.tint_at(cell).filter(|_| stone.is_none());
        let name = marks.labels.get(&cell).cloned().unwrap_or_else(|| cell.to_string());
        // Small cells need a larger share of their room for the label to be read.
        let font_size = (radius * 0.53).min(6.0 + radius * 0.3);
        let label = match (stone, tint) {
            (Some(_), _) => text(&name, centre, font_size, WHITE),
            (None, Some(_)) => text(&name, centre, font_size, "#262626"),
            (None, None) => text(&name, centre, font_size, "#6b6b6b").set("font-weight", "normal"),
        };
        self.group.append(label);
        // Fading shows in grey too, and needs no symbol.
        let below = centre + Point::new(0.0, 0.56 * radius);
        if stone.is_none() && marks.labels.contains_key(&cell) {
            let name = text(&cell.to_string(), below, 0.65 * font_size, "#262626");
            self.group.append(name.set("font-weight", "normal"));
        } else if let Some(tint) = tint.filter(|&tint| tint != Tint::Faded) {
            self.group.append(text(&tint.symbol().to_string(), below, font_size, "#262626"));
        }
    }

    fn stroke_width(&self) -> f64 {
        (self.layout.radius * 0.17).min(10.0)
    }

    /// Marks the last move. In the winning chain, the ring lies inside the chain's own outline.
    fn ring(&mut self, cell: Cell, is_in_chain: bool) {
        let width = self.stroke_width() * if is_in_chain { 0.6 } else { 1.0 };
        let inset = if is_in_chain { 2.3 * width } else { self.gap + 0.4 * width };
        let ring = polygon(&self.layout.hexagon(cell, inset), "none");
        self.group.append(ring.set("stroke", AMBER).set("stroke-width", rounded(width)));
    }

    /// One outline round the whole chain.
    fn chain(&mut self, chain: &[Cell]) {
        let centres: Vec<Point> = chain.iter().map(|&cell| self.layout.centre(cell)).collect();
        for &cell in chain {
            let corners = self.layout.hexagon(cell, 0.0);
            for (index, &corner) in corners.iter().enumerate() {
                let side = [corner, corners[(index + 1) % corners.len()]];
                let middle = side[0].towards(side[1], 0.5);
                let is_beside = |centre: &&Point| (**centre - middle).length() < self.layout.radius;
                if centres.iter().filter(is_beside).count() == 1 {
                    self.group.append(line(&side, GREEN, 1.2 * self.stroke_width()));
                }
            }
        }
    }

    fn link(&mut self, Link { color, from, to }: Link, position: &Position) {
        let radius = self.layout.radius;
        let start = self.layout.centre(from);
        let line_of = if color == Color::Red { from.row() } else { from.column() };
        let to_edge =
            |lines: usize| Layout::outwards(color) * ((1.5 * lines as f64 + 0.8) * radius);
        let (end, clearance) = match to {
            LinkEnd::Stone(cell) => (self.layout.centre(cell), 0.8 * radius),
            LinkEnd::NearEdge => (start + to_edge(line_of), 0.0),
            LinkEnd::FarEdge => (start - to_edge(position.size().side() - 1 - line_of), 0.0),
        };
        let length = (end - start).length().max(radius);
        let ends =
            [start.towards(end, 0.8 * radius / length), end.towards(start, clearance / length)];
        // A link to an edge runs over labels, which must stay legible.
        let opacity = if matches!(to, LinkEnd::Stone(_)) { "1" } else { "0.45" };
        self.group.append(line(&ends, side_paint(color), 0.18 * radius).set("opacity", opacity));
    }
}
