//! The board as outlines, for a terminal with few colours or none, or without Unicode.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Place, Rect};
use ratatui::style::Style;

use super::board::{Face, Highlight, write_centred};
use super::grid::Grid;
use super::look::{Look, Palette};
use crate::rules::Color;
use crate::ui::message::Tone;

pub(super) fn draw(buffer: &mut Buffer, grid: Grid, faces: &[Face], look: Look) {
    for face in faces {
        if grid.scale > 1 {
            outline(buffer, grid.centre(face.cell), grid.scale, look);
        }
        write(buffer, grid, face, look);
    }
}

/// The lines between a cell's upper and lower zigzags.
fn body(centre: Place, scale: u16) -> Rect {
    match scale {
        1 => Rect::new(centre.x, centre.y, 2, 1),
        _ => Rect::new(centre.x + 1 - scale, centre.y - (scale - 1) / 2, 2 * scale - 1, scale - 1),
    }
}

fn outline(buffer: &mut Buffer, centre: Place, scale: u16, look: Look) {
    let (body, style) = (body(centre, scale), look.muted());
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
        buffer.set_string(centre.x - scale + step, body.top() - 1, upper, style);
        buffer.set_string(centre.x - scale + step, body.bottom(), lower, style);
    }
}

fn write(buffer: &mut Buffer, grid: Grid, face: &Face, look: Look) {
    let body = body(grid.centre(face.cell), grid.scale);
    let core = match (face.stone, &face.label) {
        (Some(color), None) => color.to_string()[..1].to_owned(),
        _ => face.text(body.width, look),
    };
    let core = if core.is_empty() { look.symbol("·", ".").to_owned() } else { core };
    let [left, right] = match (face.highlight, face.stone) {
        (Some(Highlight::Cursor), _) => [">", "<"],
        // With no fill, the number needs its side's letter.
        (_, Some(color)) if face.is_suggested => ["", if color == Color::Red { "r" } else { "b" }],
        (Some(Highlight::Chain), _) => ["#", "#"],
        (Some(Highlight::LastMove), _) => ["(", ")"],
        // With no colour, Red's stones are in reverse, and Blue's need some weight too.
        (None, Some(Color::Blue)) if look.palette == Palette::None => ["%", "%"],
        (None, _) => ["", ""],
    };
    let texts = [format!("{left}{core}{right}"), format!("{core}{right}"), core];
    let fits = |text: &String| console::measure_text_width(text) <= body.width.into();
    buffer.set_style(body, Style::reset().patch(style(face, look)));
    let text = texts.into_iter().find(fits).unwrap_or_default();
    write_centred(buffer, grid, face.cell, &text, Style::new());
}

fn style(face: &Face, look: Look) -> Style {
    let on = |paint, ink| Style::new().bg(paint).fg(ink);
    match (look.palette, face.stone, face.highlight, face.tint) {
        (_, None, None, None) if face.label.is_none() => look.muted(),
        (_, Some(color), ..) if face.is_suggested => look.tone(Tone::Side(color)).underlined(),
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
