//! The text board with round stones. Braille dots make the hexagons, and block characters of eight
//! heights the stones.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Place, Rect};
use ratatui::style::{Color as Paint, Style};

use super::board::{Face, Highlight, write_centred};
use super::grid::{EDGE, Grid};
use super::look::Look;
use crate::draw::marks::Tint;

/// The lower part of a character, by eighths.
pub(super) const BLOCKS: [&str; 8] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇"];
/// The board is pale on any background, as in the picture.
const BOARD: Paint = Paint::Indexed(255);
const LINES: Paint = Paint::Indexed(241);
const NAMES: Paint = Paint::Indexed(245);
const NO_DOTS: u32 = 0x2800;
/// The bit of each dot of a character, by its column and its row.
const DOTS: [[u32; 4]; 2] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]];

pub(super) fn draw(buffer: &mut Buffer, grid: Grid, faces: &[Face], look: Look) {
    for y in grid.lines().skip(1).take(grid.lines().len() - 2) {
        let span = grid.span(y);
        let line = Rect::new(span.start + EDGE, y, span.len() as u16 - 2 * EDGE, 1);
        buffer.set_style(line, Style::new().fg(LINES).bg(BOARD));
    }
    if grid.scale == 1 {
        return faces.iter().for_each(|face| smallest(buffer, grid, face, look));
    }
    faces.iter().for_each(|face| hexagon(buffer, grid.centre(face.cell), grid.scale));
    faces.iter().for_each(|face| large(buffer, grid, face, look));
}

/// A stone is one round letter, and a marked cell two letters wide.
fn smallest(buffer: &mut Buffer, grid: Grid, face: &Face, look: Look) {
    let (Place { x, y }, text) = (grid.centre(face.cell), face.text(2, look));
    let on = |ink, paint| Style::new().fg(ink).bg(paint).bold();
    let (text, style) = match (face.stone, face.tint) {
        (Some(color), _) if face.is_suggested => {
            (text, on(look.edge(color), look.tint(Tint::Side(color))))
        }
        (Some(color), _) if face.label.is_some() => (text, on(look.white(), look.stone(color))),
        (Some(color), _) => {
            let stone = if face.highlight == Some(Highlight::Chain) { "◉" } else { "●" };
            (stone.to_owned(), Style::new().fg(look.stone(color)))
        }
        (None, Some(tint)) => (format!("{text:1}"), on(look.black(), look.tint(tint))),
        (None, None) if face.label.is_some() => (text, on(look.black(), BOARD)),
        (None, None) => ("·".to_owned(), Style::new().fg(LINES)),
    };
    // Figures that touch differ only in weight.
    let is_light = face.cell.column() % 2 == 1 && face.label.is_some() && face.stone.is_none();
    buffer.set_string(x, y, text, if is_light { style.not_bold() } else { style });
    let brackets = match face.highlight.filter(|_| !face.is_suggested) {
        Some(Highlight::Cursor) => ["[", "]"],
        Some(Highlight::LastMove) => ["(", ")"],
        Some(Highlight::Chain) => [" ", " "],
        None => return,
    };
    let style = face.highlight.map_or(Style::new(), |highlight| highlight.style(look));
    for (x, bracket) in [x - 1, x + 1].into_iter().zip(brackets) {
        if buffer[(x, y)].symbol() == " " {
            buffer.set_string(x, y, bracket, style);
        }
    }
    if face.label.is_none() || face.stone.is_none() {
        buffer[(x, y)].set_bg(style.bg.unwrap_or(BOARD));
    }
}

/// A character has two columns of dots, and four rows.
fn hexagon(buffer: &mut Buffer, centre: Place, scale: u16) {
    let (half_width, shoulder) = (2 * i32::from(scale), 4.0 * f32::from(scale) / 3.0);
    let mut dot = |across: i32, down: f32| {
        let x = (2 * i32::from(centre.x) + across) as usize;
        let y = (4.0 * f32::from(centre.y) + 2.0 + down) as usize;
        let character = &mut buffer[(x as u16 / 2, y as u16 / 4)];
        let earlier = character.symbol().chars().next().map_or(0, u32::from).max(NO_DOTS);
        character.set_char(char::from_u32(earlier | DOTS[x % 2][y % 4]).unwrap_or(' '));
    };
    for across in -half_width..=half_width {
        let height = shoulder * (2.0 - across.abs() as f32 / half_width as f32);
        [-height, height].into_iter().for_each(|down| dot(across, down));
    }
    for down in -(shoulder as i32)..shoulder as i32 {
        [-half_width, half_width].into_iter().for_each(|across| dot(across, down as f32));
    }
}

fn large(buffer: &mut Buffer, grid: Grid, face: &Face, look: Look) {
    let (text, bold) = (face.text(2 * grid.scale - 1, look), |ink| Style::new().fg(ink).bold());
    let (paint, text, style) = match (face.stone, face.highlight, face.tint) {
        (Some(color), ..) if face.is_suggested => {
            (Some(look.tint(Tint::Side(color))), text, bold(look.edge(color)))
        }
        (Some(color), highlight, _) => {
            let badge = highlight.map_or("", |it| if it == Highlight::Chain { "◆" } else { "●" });
            let ink = highlight.filter(|&it| it != Highlight::Chain).map(|it| it.paint(look));
            let text = if face.label.is_some() { text } else { badge.to_owned() };
            (Some(look.stone(color)), text, bold(ink.unwrap_or(look.white())))
        }
        (None, Some(highlight), _) => (Some(highlight.paint(look)), text, bold(look.black())),
        // A disc in a side's colour would pass for a stone.
        (None, None, Some(tint @ (Tint::Side(_) | Tint::BothSides))) if face.label.is_none() => {
            (None, format!("{text:^3}"), Style::new().fg(look.black()).bg(look.tint(tint)))
        }
        (None, None, Some(tint)) => (Some(look.tint(tint)), text, bold(look.black())),
        (None, None, None) if face.label.is_some() => (None, text, bold(look.black())),
        (None, None, None) => (None, text, Style::new().fg(NAMES)),
    };
    paint.into_iter().for_each(|paint| disc(buffer, grid.centre(face.cell), grid.scale, paint));
    write_centred(buffer, grid, face.cell, &text, style);
}

fn disc(buffer: &mut Buffer, centre: Place, scale: u16, paint: Paint) {
    let radius = f32::from(scale) - if scale == 2 { 0.2 } else { 0.45 };
    for x in centre.x + 1 - scale..centre.x + scale {
        // In eighths of a line, above the middle one. A line is two columns high.
        let across = f32::from(x.abs_diff(centre.x));
        let height = (4.0 * (radius * radius - across * across).sqrt() - 4.0).round() as usize;
        buffer[(x, centre.y)].set_char(' ').set_bg(paint);
        for (lines, eighths) in (1..).zip((1..=height).rev().step_by(8)) {
            let (top, bottom) = ((x, centre.y - lines), (x, centre.y + lines));
            if eighths >= 8 {
                [top, bottom].into_iter().for_each(|at| _ = buffer[at].set_char(' ').set_bg(paint));
            } else if eighths > 1 {
                // A character has two colours, so where it holds parts of two stones they touch.
                let height = if buffer[top].bg == BOARD { eighths } else { 4 };
                buffer[top].set_symbol(BLOCKS[height]).set_fg(paint);
                buffer[bottom].set_symbol(BLOCKS[8 - eighths]).set_fg(BOARD).set_bg(paint);
            }
        }
    }
}
