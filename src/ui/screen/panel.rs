//! The words beside the board: the players, the latest moves, the key and the messages.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::column::Column;
use super::look::{Look, Palette};
use crate::draw::marks::{Area, Heading, Marks, edge_names};
use crate::format::text::excerpt;
use crate::rules::clocks::clock_face;
use crate::rules::{ByColor, Color};
use crate::ui::message::{Message, Tone};

/// With less time than this, a clock is shown as a warning.
const SHORT_OF_TIME: Duration = Duration::from_secs(20);
const NARROWEST_BLOCK: u16 = 17;

/// Who plays what, whose turn it is, and their clocks.
pub(super) fn players(
    buffer: &mut Buffer,
    column: &mut Column,
    heading: &Heading,
    clocks: Option<ByColor<Duration>>,
    has_goals: bool,
    look: Look,
) {
    let is_named = Color::ALL.iter().any(|&color| !heading.names[color].is_empty());
    let mut block = column.take_block(if is_named && has_goals { 4 } else { 2 });
    let width = usize::from(block.width()).min(32);
    for color in Color::ALL {
        let (is_to_move, goal) = (heading.turn == Some(color), edge_names(color).join(" to "));
        let marker = if is_to_move { look.symbol("▶ ", "> ") } else { "  " };
        let mut line = Line::from(vec![
            Span::styled(marker, look.tone(Tone::Side(color))),
            swatch(color, look),
        ]);
        let name_style = if is_to_move { Style::new().bold() } else { Style::new() };
        if is_named {
            let room = width.saturating_sub(if clocks.is_some() { 14 } else { 6 }).max(4);
            line.push_span(Span::styled(
                format!(" {}", excerpt(&heading.names[color], room)),
                name_style,
            ));
        } else {
            line.extend([
                Span::styled(format!(" {color:<4}"), name_style),
                Span::styled(format!(" {goal}"), look.muted()),
            ]);
        }
        if let Some(left) = clocks.map(|clocks| clocks[color]) {
            let face = format!(" {} ", clock_face(left));
            let style =
                if left < SHORT_OF_TIME { look.tone(Tone::Bad) } else { Style::new().bold() };
            line.push_span(" ".repeat(width.saturating_sub(line.width() + face.len())));
            line.push_span(Span::styled(face, if is_to_move { style.reversed() } else { style }));
        }
        block.put(buffer, &line);
        if is_named && has_goals {
            block.put(buffer, &Span::styled(format!("      {color}, {goal}"), look.muted()).into());
        }
    }
}

/// A stone as the board shows it.
fn swatch(color: Color, look: Look) -> Span<'static> {
    let letter = format!(" {} ", &color.to_string()[..1]);
    match (look.palette, color) {
        _ if look.is_filled() => Span::styled("   ", Style::new().bg(look.stone(color))),
        (Palette::None, Color::Red) => Span::styled(letter, Style::new().reversed().bold()),
        _ => Span::styled(letter, Style::new().fg(look.white()).bg(look.stone(color)).bold()),
    }
}

/// As many of the latest moves as `column` holds, two to a line.
pub(super) fn latest_moves(buffer: &mut Buffer, mut column: Column, heading: &Heading, look: Look) {
    let numbered: Vec<_> = (1..).zip(&heading.moves).collect();
    let pairs: Vec<_> = numbered.chunks(2).collect();
    for pair in &pairs[pairs.len().saturating_sub(column.height())..] {
        let spans = pair.iter().flat_map(|(number, event)| {
            let name = event
                .action
                .to_move()
                .map_or(event.action.to_string(), |played| played.to_string());
            // A corner has no room for both a number and `resign`.
            let number = if name.len() > 4 { "  ".to_owned() } else { format!("{number:>3} ") };
            [
                Span::styled(number, look.muted()),
                Span::styled(format!("{name:<4}"), look.tone(Tone::Side(event.color))),
            ]
        });
        column.put(buffer, &spans.collect());
    }
}

/// One line for each row, cut short between words.
pub(super) fn table(buffer: &mut Buffer, mut block: Column, rows: &[Message], look: Look) {
    for row in rows {
        let line = block.wrap(&[row], look).into_iter().next();
        block.put(buffer, &line.unwrap_or_default());
    }
}

/// What each tint on the board means.
pub(super) fn key(buffer: &mut Buffer, column: &mut Column, marks: &Marks, look: Look) {
    let (mut line, mut rest) = (Line::default(), column.clone().take_block(marks.areas.len()));
    let height = rest.height();
    for area @ Area { tint, meaning, .. } in &marks.areas {
        let symbol = look.mark(*tint).filter(|_| marks.shows_symbol(area));
        if symbol.is_none() && look.palette == Palette::None {
            continue;
        }
        let sample = Span::styled(
            format!(" {} ", symbol.unwrap_or(' ')),
            Style::new().fg(look.black()).bg(look.tint(*tint)),
        );
        if line.width() > 0 && line.width() + 4 + meaning.len() > rest.width().into() {
            rest.put(buffer, &std::mem::take(&mut line));
        }
        line.extend([sample, Span::raw(format!(" {meaning}  "))]);
    }
    if line.width() > 0 {
        rest.put(buffer, &line);
    }
    column.take(height - rest.height());
}

/// As many of the latest messages as fit, and a note if that is not all. Returns whether it is.
pub(super) fn messages(
    buffer: &mut Buffer,
    mut column: Column,
    messages: &[&Message],
    look: Look,
) -> bool {
    // Beside the board's slant, a straight margin reads better while the text is short enough.
    let mut blocks = (1..=column.height()).map(|height| column.clone().take_block(height));
    let is_enough =
        |block: &Column| block.width() >= NARROWEST_BLOCK && block.holds(messages, look);
    column = blocks.find(is_enough).unwrap_or(column.clone());
    let mut lines = column.wrap(messages, look);
    let is_all = lines.len() <= column.height();
    if !is_all {
        let room = column.height().saturating_sub(1);
        let mut latest = (1..messages.len()).map(|first| column.wrap(&messages[first..], look));
        let last = column.wrap(&messages[messages.len() - 1..], look);
        lines = latest.find(|lines| lines.len() <= room).unwrap_or(last);
        if column.height() > 1 {
            lines.truncate(room);
            lines.push(Line::styled("PgUp: more", look.muted()));
        }
    }
    lines.iter().for_each(|line| column.put(buffer, line));
    is_all
}
