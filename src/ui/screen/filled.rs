//! The board as areas of colour. Block characters of eight heights make the cells' sloping sides.

use ratatui::buffer::Buffer;
use ratatui::layout::Position as Place;
use ratatui::style::{Color as Paint, Style};

use super::board::{Face, Faces, Highlight};
use super::grid::{Grid, Owner};
use super::look::Look;
use crate::rules::{Cell, Color};

/// The lower part of a character, by eighths.
pub(super) const BLOCKS: [&str; 8] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇"];
/// With three shades no two neighbours are alike, so the honeycomb needs no lines.
const SHADES: [u8; 3] = [255, 253, 250];

pub(super) fn draw(buffer: &mut Buffer, grid: Grid, faces: &Faces<'_>, look: Look) {
    let paint = |owner| match owner {
        Owner::Cell(cell) => fill(&faces.of(cell), look),
        Owner::Edge(color) => look.edge(color),
    };
    for y in grid.lines() {
        for x in grid.span(y) {
            let owners: [Owner; 8] = std::array::from_fn(|eighth| {
                grid.owner(Place::new(x, y), (eighth as f32 + 0.5) / 8.0)
            });
            let lower = owners.iter().filter(|&&owner| owner != owners[0]).count();
            buffer[(x, y)]
                .set_symbol(BLOCKS[lower])
                .set_fg(paint(owners[7]))
                .set_bg(paint(owners[0]));
        }
        let span = grid.span(y);
        if grid.scale > 2 {
            for (x, symbol) in [(span.start, "▜"), (span.end - 1, "▙")] {
                let edge = paint(grid.owner(Place::new(x, y), 0.5));
                buffer[(x, y)].set_symbol(symbol).set_fg(edge).set_bg(Paint::Reset);
            }
        }
    }
    for cell in grid.size.cells() {
        write(buffer, grid, &faces.of(cell), look);
    }
}

fn fill(face: &Face<'_>, look: Look) -> Paint {
    match (face.stone, face.highlight, face.tint) {
        (Some(color), ..) => look.stone(color),
        (None, Some(highlight), _) => highlight.paint(look),
        (None, None, Some(tint)) => look.tint(tint),
        (None, None, None) => shade(face.cell),
    }
}

fn shade(cell: Cell) -> Paint {
    Paint::Indexed(SHADES[(cell.column() + 2 * cell.row()) % SHADES.len()])
}

fn write(buffer: &mut Buffer, grid: Grid, face: &Face<'_>, look: Look) {
    let columns = 2 * grid.scale;
    let (mut text, ink) =
        (face.text(columns, look), |number| Style::new().fg(Paint::Indexed(number)));
    let style = match (face.stone, face.highlight) {
        (Some(_), Some(Highlight::LastMove)) if text.is_empty() => {
            "()".clone_into(&mut text);
            Style::new().fg(look.white()).bold()
        }
        // The smallest cell has no room for a badge, and gets a core of that colour.
        (Some(_), Some(highlight)) if text.is_empty() => {
            "▐▌".clone_into(&mut text);
            Style::new().fg(highlight.paint(look))
        }
        (Some(_), Some(highlight)) => {
            text = if grid.scale > 2 { format!(" {text} ") } else { text };
            highlight.style(look).bold()
        }
        (Some(_), None) if face.label.is_some() => Style::new().fg(look.white()).bold(),
        (Some(Color::Red), None) => ink(224),
        (Some(Color::Blue), None) => ink(189),
        (None, None) if face.tint.is_none() && face.label.is_none() => ink(243),
        (None, _) => Style::new().fg(look.black()).bold(),
    };
    // In the smallest cells the figures of neighbours touch, and differ only in weight.
    let is_light = grid.scale == 1 && face.label.is_some() && face.cell.column() % 2 == 1;
    let (Place { x, y }, style) =
        (grid.place(face.cell), if is_light { style.not_bold() } else { style });
    buffer.set_string(x + (columns - text.chars().count() as u16) / 2, y, text, style);
}
