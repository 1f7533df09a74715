//! The board as outlines, for a terminal with few colours or none, or without Unicode.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Place, Rect};
use ratatui::style::Style;

use super::board::{Face, Faces, Highlight};
use super::grid::{Grid, Owner};
use super::look::{Look, Palette};
use crate::rules::Color;

pub(super) fn draw(buffer: &mut Buffer, grid: Grid, faces: &Faces<'_>, look: Look) {
    for y in grid.lines() {
        for x in grid.span(y) {
            if let Owner::Edge(color) = grid.owner(Place::new(x, y), 0.5) {
                buffer[(x, y)].set_bg(look.edge(color));
            }
        }
    }
    let top = grid.origin.y;
    for y in [top, top + grid.height() - 1] {
        let span = grid.span(y);
        let line = Rect::new(span.start + 2, y, span.len() as u16 - 4, 1);
        buffer.set_style(line, Style::new().bg(look.edge(Color::Red)));
    }
    for cell in grid.size.cells() {
        if grid.scale > 1 {
            outline(buffer, grid.place(cell), grid.scale, look);
        }
        write(buffer, grid, &faces.of(cell), look);
    }
}

/// The lines between a cell's upper and lower zigzags.
fn body(place: Place, scale: u16) -> Rect {
    match scale {
        1 => Rect::new(place.x, place.y, 2, 1),
        _ => Rect::new(place.x + 1, place.y - (scale - 1) / 2, 2 * scale - 1, scale - 1),
    }
}

fn outline(buffer: &mut Buffer, place: Place, scale: u16, look: Look) {
    let (body, style) = (body(place, scale), look.muted());
    for y in body.top()..body.bottom() {
        for x in [body.left() - 1, body.right()] {
            buffer.set_string(x, y, look.symbol("│", "|"), style);
        }
    }
    let [rising, falling] = [look.symbol("╱", "/"), look.symbol("╲", "\\")];
    for step in 1..2 * scale {
        let by_height =
            |height: u16| [".", "-", "'"][usize::from((2 * height + scale / 2) / scale)];
        let [upper, lower] = match (scale, step) {
            (2, 1) => [rising, falling],
            (2, 2) => [" "; 2],
            (2, _) => [falling, rising],
            _ => [by_height(scale - step.abs_diff(scale)), by_height(step.abs_diff(scale))],
        };
        buffer.set_string(place.x + step, body.top() - 1, upper, style);
        buffer.set_string(place.x + step, body.bottom(), lower, style);
    }
}

fn write(buffer: &mut Buffer, grid: Grid, face: &Face<'_>, look: Look) {
    let place = grid.place(face.cell);
    let body = body(place, grid.scale);
    let core = match (face.stone, face.label) {
        (Some(color), None) => color.to_string()[..1].to_owned(),
        _ => face.text(body.width, look),
    };
    let core = if core.is_empty() { look.symbol("·", ".").to_owned() } else { core };
    let [left, right] = match face.highlight {
        Some(Highlight::Cursor) => ['>', '<'],
        Some(Highlight::Chain) => ['#', '#'],
        Some(Highlight::LastMove) => ['(', ')'],
        // With no colour, Red's stones are in reverse, and Blue's need some weight too.
        None if look.palette == Palette::None && face.stone == Some(Color::Blue) => ['%', '%'],
        None => [' ', ' '],
    };
    let texts = [format!("{left}{core}{right}"), format!("{core}{right}"), core];
    let text = texts
        .into_iter()
        .find(|text| text.chars().count() <= body.width.into())
        .unwrap_or_default();
    buffer.set_style(body, Style::reset().patch(style(face, look)));
    buffer.set_string(
        body.x + (body.width - text.chars().count() as u16) / 2,
        place.y,
        text,
        Style::new(),
    );
}

fn style(face: &Face<'_>, look: Look) -> Style {
    let on = |paint, ink| Style::new().bg(paint).fg(ink);
    match (look.palette, face.stone, face.highlight, face.tint) {
        (_, None, None, None) if face.label.is_none() => look.muted(),
        (Palette::None, Some(Color::Red), ..) => Style::new().reversed().bold(),
        (Palette::None, _, Some(Highlight::Cursor), _) => Style::new().underlined().bold(),
        (Palette::None, ..) => Style::new().bold(),
        (_, _, Some(highlight @ (Highlight::Cursor | Highlight::Chain)), _) => {
            highlight.style(look)
        }
        (_, Some(color), ..) => on(look.stone(color), look.white()).bold(),
        (_, None, _, Some(tint)) => on(look.tint(tint), look.black()),
        (_, None, _, None) => Style::new().bold(),
    }
}
