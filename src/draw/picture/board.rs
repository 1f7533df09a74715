//! The board itself: edges, cells, stones and what is marked on them.

use svg::Node;
use svg::node::element::Group;

use super::canvas::{
    AMBER, FREE, GREEN, GROUND, Paint, WHITE, circle, line, polygon, side_paint, text,
};
use super::geometry::{Bounds, Layout, Point, rounded};
use crate::draw::diagram::Theme;
use crate::draw::marks::{Link, LinkEnd, Marks, Tint};
use crate::format::record::markup::Symbol;
use crate::rules::{Cell, Color, Position, Region};

const DARK_INK: Paint = "#262626";
const CURSOR: Paint = "#00c2d1";

/// How a board is drawn, apart from its layout.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub(super) theme: Theme,
    pub(super) has_cell_names: bool,
    pub(super) cursor: Option<Cell>,
}

/// One element of a picture. `None` bounds may reach anywhere.
pub(super) type Element = (Option<Bounds>, Box<dyn Node>);

/// The whole board as the live picture has it, scaled to fill `bounds`.
pub(super) fn board(position: &Position, marks: &Marks, bounds: Bounds) -> Group {
    let look = Look { theme: Theme::Dark, has_cell_names: true, cursor: None };
    group(elements(position, marks, &Layout::whole(position.size(), bounds), look))
}

pub(super) fn group(elements: Vec<Element>) -> Group {
    let group = Group::new().set("font-weight", "bold");
    elements.into_iter().fold(group, |group, (_, node)| group.add(node))
}

/// The lowest first.
pub(super) fn elements(
    position: &Position,
    marks: &Marks,
    layout: &Layout,
    look: Look,
) -> Vec<Element> {
    let gap = (layout.radius * 0.06).clamp(0.7, 3.5);
    let mut drawing = Drawing { elements: Vec::new(), layout, look, position, marks, gap };
    let (chain, cells) = (position.winning_chain(), layout.region.cells());
    drawing.edges();
    cells.iter().for_each(|cell| drawing.cell(cell));
    marks.links.iter().for_each(|&link| drawing.link(link));
    drawing.chain(&chain);
    if let Some(cell) = marks.last_move.filter(|&cell| cells.contains(cell)) {
        drawing.ring(cell, AMBER, chain.contains(&cell));
    }
    look.cursor.into_iter().for_each(|cell| drawing.ring(cell, CURSOR, false));
    cells.iter().for_each(|cell| drawing.label(cell));
    drawing.elements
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

struct Drawing<'a> {
    elements: Vec<Element>,
    layout: &'a Layout,
    look: Look,
    position: &'a Position,
    marks: &'a Marks,
    /// How far each cell is pulled in from its neighbours.
    gap: f64,
}

impl Drawing<'_> {
    fn add(&mut self, node: impl Into<Box<dyn Node>>) {
        self.elements.push((None, node.into()));
    }

    fn add_at(&mut self, cell: Cell, node: impl Into<Box<dyn Node>>) {
        let bounds = Bounds::around(self.layout.centre(cell), 1.15 * self.layout.radius);
        self.elements.push((Some(bounds), node.into()));
    }

    fn by_theme(&self, dark: Paint, light: Paint) -> Paint {
        if self.look.theme == Theme::Dark { dark } else { light }
    }

    /// A stone that is only suggested is none.
    fn played_stone(&self, cell: Cell) -> Option<Color> {
        self.position.stone_at(cell).filter(|_| !self.marks.suggested.contains(cell))
    }

    fn edges(&mut self) {
        let (layout, grout) = (self.layout, self.by_theme(GROUND, "#5c5c5c"));
        let is_whole = layout.region == Region::whole(self.position.size());
        let thickness = (layout.radius * 0.28).min(layout.border * 0.32);
        // The bands part at the sharp corners, and would leave a notch.
        for zigzag in layout.edges(Color::Red).into_iter().filter(|_| is_whole) {
            self.add(circle(zigzag[0], thickness, side_paint(Color::Red)));
        }
        for color in Color::ALL {
            for zigzag in layout.edges(color).into_iter().filter(|zigzag| !zigzag.is_empty()) {
                // Half of the stroke lies under the cells.
                let band = line(&zigzag, side_paint(color), 2.0 * thickness);
                self.add(band.set("stroke-linecap", "butt"));
            }
            self.coordinates(color, thickness);
        }
        if !is_whole {
            let under = |cell| polygon(&layout.hexagon(cell, -0.5), grout);
            return layout.region.cells().iter().map(under).for_each(|node| self.add(node));
        }
        let [north, south] = layout.edges(Color::Red);
        let [mut west, mut east] = layout.edges(Color::Blue);
        west.reverse();
        east.reverse();
        self.add(polygon(&[north, east, south, west].concat(), grout));
    }

    /// The letters beside Red's edges, or the numbers beside Blue's.
    fn coordinates(&mut self, color: Color, thickness: f64) {
        let (layout, Region { first, last }) = (self.layout, self.layout.region);
        let font_size = (layout.radius * 0.6).max(10.0).min(layout.border * 0.45);
        let reach = layout.radius + thickness + 0.85 * font_size;
        let (lines, way) = match color {
            Color::Red => (layout.region.columns(), Point::new(0.0, -1.0)),
            Color::Blue => (layout.region.rows(), Point::new(-1.0, 0.0)),
        };
        for index in lines {
            let (name, [near, far]) = match color {
                Color::Red => {
                    let ends = [first, last].map(|end| Cell::at(index, end.row()));
                    (ends[0].letter().to_string(), ends)
                }
                Color::Blue => (
                    (index + 1).to_string(),
                    [first, last].map(|end| Cell::at(end.column(), index)),
                ),
            };
            let step = layout.turned(way) * reach;
            for at in [layout.centre(near) + step, layout.centre(far) - step] {
                let label = text(&name, at, font_size, self.by_theme("#8a8a8a", "#555555"));
                self.elements.push((Some(Bounds::around(at, font_size)), label.into()));
            }
        }
    }

    fn cell(&mut self, cell: Cell) {
        let (centre, radius) = (self.layout.centre(cell), self.layout.radius);
        let (stone, free) = (self.played_stone(cell), self.by_theme(FREE, WHITE));
        let suggested = self.position.stone_at(cell).filter(|_| stone.is_none());
        let tint = self.marks.tint_at(cell).filter(|_| suggested.is_none());
        let fill = stone.map(side_paint).or(tint.map(tint_paint)).unwrap_or(free);
        self.add_at(cell, polygon(&self.layout.hexagon(cell, self.gap), fill));
        if let Some(color) = stone.filter(|_| !self.marks.symbols.contains_key(&cell)) {
            self.add_at(cell, emblem(color, centre, radius));
        }
        if let Some(color) = suggested {
            let ring = circle(centre, 0.64 * radius, tint_paint(Tint::Side(color)))
                .set("stroke", side_paint(color))
                .set("stroke-width", rounded(0.14 * radius));
            self.add_at(cell, ring);
        }
    }

    fn label(&mut self, cell: Cell) {
        let (centre, radius) = (self.layout.centre(cell), self.layout.radius);
        let (is_free, is_played) =
            (self.position.stone_at(cell).is_none(), self.played_stone(cell).is_some());
        let (tint, label) =
            (self.marks.tint_at(cell).filter(|_| is_free), self.marks.labels.get(&cell));
        let ink = if is_played { WHITE } else { DARK_INK };
        if let (Some(&symbol), None) = (self.marks.symbols.get(&cell), label) {
            return self.add_at(cell, drawn_symbol(symbol, centre, radius, ink));
        }
        // Fading shows in grey too, and needs no sign.
        let sign = tint.filter(|&tint| tint != Tint::Faded).map(|tint| tint.symbol().to_string());
        let ink = if tint == Some(Tint::Faded) && label.is_some() { FREE } else { ink };
        if !self.look.has_cell_names {
            if let Some(label) = label.or(sign.as_ref()) {
                let share = if label.chars().count() > 2 { 0.68 } else { 0.95 };
                self.add_at(cell, text(label, centre, share * radius, ink));
            }
            return;
        }
        // Small cells need a larger share of their room for the label to be read.
        let (name, font_size) = (cell.to_string(), (radius * 0.53).min(6.0 + radius * 0.3));
        let main = match label.is_some() || tint.is_some() || !is_free {
            true => text(label.unwrap_or(&name), centre, font_size, ink),
            false => text(&name, centre, font_size, "#6b6b6b").set("font-weight", "normal"),
        };
        self.add_at(cell, main);
        let below = centre + Point::new(0.0, 0.56 * radius);
        if is_free && label.is_some() {
            self.add_at(
                cell,
                text(&name, below, 0.65 * font_size, ink).set("font-weight", "normal"),
            );
        } else if let Some(sign) = sign {
            self.add_at(cell, text(&sign, below, font_size, ink));
        }
    }

    fn stroke_width(&self) -> f64 {
        (self.layout.radius * 0.17).clamp(2.0, 10.0)
    }

    /// In the winning chain, the ring lies inside the chain's own outline.
    fn ring(&mut self, cell: Cell, paint: Paint, is_in_chain: bool) {
        let width = self.stroke_width() * if is_in_chain { 0.6 } else { 1.0 };
        let inset = if is_in_chain { 2.3 * width } else { self.gap + 0.4 * width };
        let ring = polygon(&self.layout.hexagon(cell, inset), "none");
        self.add_at(cell, ring.set("stroke", paint).set("stroke-width", rounded(width)));
    }

    /// One outline round the whole chain.
    fn chain(&mut self, chain: &[Cell]) {
        let (layout, shown) = (self.layout, self.layout.region.cells());
        let centres: Vec<Point> = chain.iter().map(|&cell| layout.centre(cell)).collect();
        for &cell in chain.iter().filter(|&&cell| shown.contains(cell)) {
            let corners = layout.hexagon(cell, 0.0);
            for (index, &corner) in corners.iter().enumerate() {
                let side = [corner, corners[(index + 1) % corners.len()]];
                let middle = side[0].towards(side[1], 0.5);
                let is_beside = |centre: &&Point| (**centre - middle).length() < layout.radius;
                if centres.iter().filter(is_beside).count() == 1 {
                    self.add_at(cell, line(&side, GREEN, 1.2 * self.stroke_width()));
                }
            }
        }
    }

    fn link(&mut self, Link { color, from, to }: Link) {
        let (layout, size) = (self.layout, self.position.size());
        let (radius, start, shown) = (layout.radius, layout.centre(from), layout.region.cells());
        let line_of = if color == Color::Red { from.row() } else { from.column() };
        let to_edge = |lines: usize| layout.outwards(color) * ((1.5 * lines as f64 + 0.8) * radius);
        let [near, far] = size.edges(color);
        let (end, clearance, target) = match to {
            LinkEnd::Stone(cell) => (layout.centre(cell), 0.8 * radius, cell.into()),
            LinkEnd::NearEdge => (start + to_edge(line_of), 0.0, near),
            LinkEnd::FarEdge => (start - to_edge(size.side() - 1 - line_of), 0.0, far),
        };
        if !shown.contains(from) || (shown & target).is_empty() {
            return;
        }
        let length = (end - start).length().max(radius);
        let ends =
            [start.towards(end, 0.8 * radius / length), end.towards(start, clearance / length)];
        // A link to an edge runs over labels, which must stay legible.
        let opacity = if matches!(to, LinkEnd::Stone(_)) { "1" } else { "0.45" };
        let link = line(&ends, side_paint(color), 0.18 * radius).set("opacity", opacity);
        let bounds = Bounds::around(start.towards(end, 0.5), length / 2.0 + radius);
        self.elements.push((Some(bounds), link.into()));
    }
}

fn drawn_symbol(symbol: Symbol, centre: Point, radius: f64, ink: Paint) -> Box<dyn Node> {
    let width = 0.11 * radius;
    let path: &[(f64, f64)] = match symbol {
        Symbol::Triangle => &[(0.0, -0.55), (0.48, 0.28), (-0.48, 0.28), (0.0, -0.55)],
        Symbol::Square => {
            &[(-0.37, -0.37), (0.37, -0.37), (0.37, 0.37), (-0.37, 0.37), (-0.37, -0.37)]
        }
        Symbol::Cross => &[(-0.35, -0.35), (0.35, 0.35), (0.0, 0.0), (0.35, -0.35), (-0.35, 0.35)],
        Symbol::Circle => {
            let ring = circle(centre, 0.42 * radius, "none").set("stroke", ink);
            return ring.set("stroke-width", rounded(width)).into();
        }
    };
    line(&Vec::from_iter(path.iter().map(|&(x, y)| centre + Point::new(x, y) * radius)), ink, width)
        .into()
}
