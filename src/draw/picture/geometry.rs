//! Where cells and edges lie on the canvas.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use crate::draw::diagram::Shape;
use crate::rules::{Cell, Color, Region, Size};

const ROOT_3: f64 = 1.732_050_807_568_877_2;
/// The room around the cells for the edges and coordinates.
const BORDER: f64 = 40.0;
/// One canvas for every board size, because a browser keeps the first one that it loads.
pub(super) const CANVAS: Bounds =
    Bounds { corner: Point { x: 0.0, y: 0.0 }, width: 1280.0, height: 900.0 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

impl Point {
    pub(super) const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The point `share` of the way to `other`.
    pub(super) fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    pub(super) fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", rounded(self.x), rounded(self.y))
    }
}

/// A length as the file holds it. Adding zero turns `-0` into `0`.
pub(super) fn rounded(length: f64) -> f64 {
    (length * 10.0).round() / 10.0 + 0.0
}

/// A rectangle on the canvas, from its top left corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub(super) corner: Point,
    pub(super) width: f64,
    pub(super) height: f64,
}

impl Bounds {
    pub(super) fn around(centre: Point, reach: f64) -> Self {
        Self { corner: centre - Point::new(reach, reach), width: 2.0 * reach, height: 2.0 * reach }
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        let (gap, x, y) =
            (other.corner - self.corner, -other.width..self.width, -other.height..self.height);
        x.contains(&gap.x) && y.contains(&gap.y)
    }
}

/// A board, or a region of it, scaled to fill some bounds.
pub(super) struct Layout {
    size: Size,
    pub(super) region: Region,
    shape: Shape,
    first_centre: Point,
    /// From a cell's centre to its corners.
    pub(super) radius: f64,
    /// The room outside the cells.
    pub(super) border: f64,
}

impl Layout {
    /// A cell's corners at radius 1, clockwise from the top.
    const CORNERS: [Point; 6] = [
        Point::new(0.0, -1.0),
        Point::new(ROOT_3 / 2.0, -0.5),
        Point::new(ROOT_3 / 2.0, 0.5),
        Point::new(0.0, 1.0),
        Point::new(-ROOT_3 / 2.0, 0.5),
        Point::new(-ROOT_3 / 2.0, -0.5),
    ];

    pub(super) fn new(
        size: Size,
        region: Region,
        shape: Shape,
        bounds: Bounds,
        border: f64,
    ) -> Self {
        let unit =
            Self { size, region, shape, first_centre: Point::new(0.0, 0.0), radius: 1.0, border };
        let extent = Self::extent(region, shape);
        let across = (bounds.width - 2.0 * border) / extent.x;
        let radius = across.min((bounds.height - 2.0 * border) / extent.y);
        let middle = bounds.corner + Point::new(bounds.width, bounds.height) * 0.5;
        let span = unit.centre(region.first) + unit.centre(region.last);
        Self { first_centre: middle - span * (radius / 2.0), radius, ..unit }
    }

    pub(super) fn whole(size: Size, bounds: Bounds) -> Self {
        let border = BORDER.min(bounds.height / 14.0);
        Self::new(size, Region::whole(size), Shape::Flat, bounds, border)
    }

    /// The width and the height of the cells, at radius 1.
    pub(super) fn extent(region: Region, shape: Shape) -> Point {
        let [columns, rows] = [region.columns(), region.rows()].map(|it| it.count() as f64 - 1.0);
        match shape {
            Shape::Flat => Point::new(ROOT_3 * (columns + rows / 2.0 + 1.0), 1.5 * rows + 2.0),
            Shape::Diamond => {
                Point::new(1.5 * (columns + rows) + 2.0, ROOT_3 * ((columns + rows) / 2.0 + 1.0))
            }
        }
    }

    /// A step on the flat board, as it lies on this one.
    pub(super) fn turned(&self, step: Point) -> Point {
        let Point { x, y } = step;
        match self.shape {
            Shape::Flat => step,
            Shape::Diamond => Point::new(ROOT_3 * x + y, ROOT_3 * y - x) * 0.5,
        }
    }

    pub(super) fn centre(&self, cell: Cell) -> Point {
        let (column, row) = (cell.column() as f64, cell.row() as f64);
        let step = Point::new(ROOT_3 * (column + row / 2.0), 1.5 * row);
        self.first_centre + self.turned(step) * self.radius
    }

    pub(super) fn cell_at(&self, point: Point) -> Option<Cell> {
        let distance = |&cell: &Cell| (self.centre(cell) - point).length();
        let nearest = self.region.cells().iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.filter(|cell| distance(cell) <= self.radius)
    }

    /// The corners of `cell`, clockwise from the top, pulled in by `inset`.
    pub(super) fn hexagon(&self, cell: Cell, inset: f64) -> [Point; 6] {
        Self::CORNERS.map(|corner| self.centre(cell) + self.turned(corner) * (self.radius - inset))
    }

    /// The zigzags of `color`'s two edges, as far as the region has them. Colours meet in the middle
    /// of a corner cell's side at the obtuse corners, and at its tip at the acute ones.
    pub(super) fn edges(&self, color: Color) -> [Vec<Point>; 2] {
        let corners = match color {
            Color::Red => [5, 0, 1],
            Color::Blue => [5, 4, 3],
        };
        let (edge, shown) = (self.size.edges(color)[0], self.region.cells());
        let zigzag = |is_shown: &dyn Fn(&Cell) -> bool| {
            let mut points = Vec::new();
            for cell in edge.iter().filter(is_shown) {
                let hexagon = self.hexagon(cell, 0.0);
                points.pop();
                points.extend(corners.map(|corner| hexagon[corner]));
            }
            if let [.., before, last] = points.as_mut_slice()
                && edge.iter().last().is_some_and(|corner| is_shown(&corner))
            {
                *last = before.towards(*last, 0.5);
            }
            points
        };
        let opposite = self.first_centre + self.centre(self.size.last_cell());
        let far = zigzag(&|&cell| shown.contains(self.size.half_turn(cell)));
        [zigzag(&|&cell| shown.contains(cell)), far.into_iter().map(|it| opposite - it).collect()]
    }

    /// The unit step straight out through `color`'s north or west edge.
    pub(super) fn outwards(&self, color: Color) -> Point {
        self.turned(match color {
            Color::Red => Point::new(0.0, -1.0),
            Color::Blue => Point::new(-ROOT_3 / 2.0, 0.5),
        })
    }
}
