//! The edge templates that the AND and OR rules cannot find. `hex bench templates` derives them.
//!
//! In the file, each is drawn as it stands on Red's south edge, with an empty line after it.

use super::templates::{End, Template};
use crate::rules::bits::Bits;
use crate::rules::{Cell, CellSet, Color, Size};

const DRAWINGS: &str = include_str!("edge_templates.txt");

/// A stone, and the free cells that join it to Red's south edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EdgeTemplate {
    pub(crate) stone: Cell,
    pub(crate) carrier: CellSet,
}

impl EdgeTemplate {
    /// Each stored template and its mirror image, in every place where it fits on `size`.
    pub(crate) fn all_on(size: Size) -> Vec<Self> {
        let mut placed = Vec::new();
        for drawing in DRAWINGS.split_terminator("\n\n") {
            for (column, way) in (0..size.side()).flat_map(|column| [(column, 1), (column, -1)]) {
                placed.extend(
                    Self::place(drawing, size, column, way).filter(|new| !placed.contains(new)),
                );
            }
        }
        placed
    }

    /// With its stone in `column`, and mirrored if `way` is -1.
    fn place(drawing: &str, size: Size, column: usize, way: isize) -> Option<Self> {
        let (top, centre) = (size.side().checked_sub(drawing.lines().count())?, drawing.find('R')?);
        let mut carrier = CellSet::EMPTY;
        for (down, line) in drawing.lines().enumerate() {
            for (place, _) in line.match_indices('.') {
                // A character is half a cell wide, and each row begins half a cell further right.
                let across = (way * (place as isize - centre as isize) - down as isize) / 2;
                let cell = Cell::new(column.checked_add_signed(across)?, top + down)?;
                carrier.insert(Some(cell).filter(|&cell| size.contains(cell))?);
            }
        }
        Some(Self { stone: Cell::new(column, top)?, carrier })
    }

    /// As the file holds it.
    pub(crate) fn drawing(&self) -> String {
        let cells = self.carrier | self.stone.into();
        let place = |cell: Cell| 2 * cell.column() + cell.row();
        let left = cells.iter().map(place).min().unwrap_or(0);
        let mut lines: Vec<String> = Vec::new();
        for cell in cells {
            lines.resize(1 + cell.row() - self.stone.row(), String::new());
            if let Some(line) = lines.last_mut() {
                let symbol = if cell == self.stone { 'R' } else { '.' };
                *line = format!("{line:<0$}{symbol}", place(cell) - left);
            }
        }
        lines.join("\n") + "\n"
    }
}

/// The stored templates on both edges of `color`.
pub(super) fn of_color<B: Bits>(size: Size, color: Color) -> Vec<Template<B>> {
    let on_edge = |template: EdgeTemplate, edge: usize| {
        let moved = |cell: Cell| {
            let cell = if edge == 0 { size.half_turn(cell) } else { cell };
            B::of(if color == Color::Red { cell } else { cell.mirrored() })
        };
        let stones = moved(template.stone);
        let cells = template.carrier.iter().map(moved).fold(stones, B::bitor);
        Template { stones, cells, ends: [End::Chain(stones), End::Edge(edge)] }
    };
    let templates = EdgeTemplate::all_on(size).into_iter();
    templates.flat_map(|template| [0, 1].map(|edge| on_edge(template, edge))).collect()
}
