//! Where cells and edges lie on the canvas.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use crate::rules::{Cell, Color, Size};

const ROOT_3: f64 = 1.732_050_807_568_877_2;
/// The room around the cells for the edges and coordinates.
const BORDER: f64 = 40.0;
/// One canvas for every board size, because a browser keeps the first one that it loads.
pub(super) const CANVAS: Region =
    Region { corner: Point { x: 0.0, y: 0.0 }, width: 1280.0, height: 900.0 };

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
pub(super) struct Region {
    pub(super) corner: Point,
    pub(super) width: f64,
    pub(super) height: f64,
}

/// A board scaled to fill a region.
pub(super) struct Layout {
    size: Size,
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

    pub(super) fn new(size: Size, region: Region) -> Self {
        let border = BORDER.min(region.height / 14.0);
        let steps = size.side() as f64 - 1.0;
        let span = Point::new(1.5 * ROOT_3 * steps, 1.5 * steps);
        let across = (region.width - 2.0 * border) / (span.x + ROOT_3);
        let radius = across.min((region.height - 2.0 * border) / (span.y + 2.0));
        let middle = region.corner + Point::new(region.width, region.height) * 0.5;
        Self { size, first_centre: middle - span * (radius / 2.0), radius, border }
    }

    pub(super) fn centre(&self, cell: Cell) -> Point {
        let (column, row) = (cell.column() as f64, cell.row() as f64);
        self.first_centre + Point::new(ROOT_3 * (column + row / 2.0), 1.5 * row) * self.radius
    }

    /// The corners of `cell`, clockwise from the top, pulled in by `inset`.
    pub(super) fn hexagon(&self, cell: Cell, inset: f64) -> [Point; 6] {
        Self::CORNERS.map(|corner| self.centre(cell) + corner * (self.radius - inset))
    }

    /// The zigzags of `color`'s two edges. Colours meet in the middle of a corner cell's side at
    /// the obtuse corners, and at its tip at the acute ones.
    pub(super) fn edges(&self, color: Color) -> [Vec<Point>; 2] {
        let (cells, corners) = (
            self.size.edges(color)[0],
            match color {
                Color::Red => [5, 0, 1],
                Color::Blue => [5, 4, 3],
            },
        );
        let mut near = Vec::new();
        for cell in cells {
            let hexagon = self.hexagon(cell, 0.0);
            near.pop();
            near.extend(corners.map(|corner| hexagon[corner]));
        }
        if let [.., before, last] = near.as_mut_slice() {
            *last = before.towards(*last, 0.5);
        }
        let opposite = self.first_centre + self.centre(self.size.last_cell());
        let far = near.iter().map(|&point| opposite - point).collect();
        [near, far]
    }

    /// The unit step straight out through `color`'s north or west edge.
    pub(super) fn outwards(color: Color) -> Point {
        match color {
            Color::Red => Point::new(0.0, -1.0),
            Color::Blue => Point::new(-ROOT_3 / 2.0, 0.5),
        }
    }
}
