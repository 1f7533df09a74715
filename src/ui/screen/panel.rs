//! The words beside the board: the players, the latest moves, the key and the messages.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::column::Column;
use super::look::{Look, Palette};
use crate::draw::marks::{Area, Heading, Marks, edge_names};
use crate::format::text::excerpt;
use crate::rules::clocks::clock_face;
use crate::rules::{ByColor, Color};
use crate::ui::message::{Message, Tone};
use crate::ui::wording::analysis_board::Row;

/// With less time than this, a clock is shown as a warning.
const SHORT_OF_TIME: Duration = Duration::from_secs(20);

/// A part of the screen, and the command that a click on it gives.
pub(super) struct Target {
    pub(super) area: Rect,
    pub(super) command: String,
}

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
    let mut block = column.take(if is_named && has_goals { 4 } else { 2 });
    let width = block.width().min(32);
    for color in Color::ALL {
        let (is_to_move, goal) = (heading.turn == Some(color), edge_names(color).join(" to "));
        let marker = if is_to_move { look.symbol("▶ ", "> ") } else { "  " };
        let mut line = Line::from(vec![
            Span::styled(marker, look.tone(Tone::Side(color))),
            swatch(color, look),
        ]);
        let name_style = if is_to_move { Style::new().bold() } else { Style::new() };
        if is_named || clocks.is_some() {
            let name = Some(heading.names[color].clone()).filter(|name| !name.is_empty());
            let room = width.saturating_sub(if clocks.is_some() { 14 } else { 6 }).max(4);
            line.push_span(Span::styled(
                format!(" {}", excerpt(&name.unwrap_or(color.to_string()), room)),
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
            block.put(buffer, &Span::styled(format!("    {color}, {goal}"), look.muted()).into());
        }
    }
}

/// A stone as the board shows it.
fn swatch(color: Color, look: Look) -> Span<'static> {
    let letter = format!(" {} ", &color.to_string()[..1]);
    match (look.palette, color) {
        _ if look.has_round_stones() => Span::styled("●", look.tone(Tone::Side(color))),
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
                .as_move()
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

/// A row's line of play goes on below it, for as many of the `spare` lines as it can have.
pub(super) fn table(
    buffer: &mut Buffer,
    block: &mut Column,
    rows: &[Row],
    mut spare: usize,
    look: Look,
) {
    for Row { figures, line } in rows {
        let indent = figures.text().chars().count() + 1;
        let (first, mut rest) = (block.width().saturating_sub(indent), line.as_str());
        let mut start = look.line(figures);
        for width in
            [first].into_iter().chain(std::iter::repeat_n(block.width().saturating_sub(3), spare))
        {
            let is_last = spare == 0;
            let room = if is_last && rest.len() > width { width.saturating_sub(1) } else { width };
            let end =
                if rest.len() <= room { rest.len() } else { rest[..=room].rfind(' ').unwrap_or(0) };
            let more = if is_last && end < rest.len() { look.symbol("…", ">") } else { "" };
            start.push_span(Span::styled(format!(" {}{more}", &rest[..end]), look.muted()));
            block.put(buffer, &std::mem::replace(&mut start, Line::from("  ")));
            rest = rest[end..].trim_start();
            if rest.is_empty() || is_last {
                break;
            }
            spare -= 1;
        }
    }
}

/// What each tint on the board means.
pub(super) fn key(marks: &Marks, width: usize, look: Look) -> Vec<Line<'static>> {
    let mut lines = Vec::<Line>::new();
    for area @ Area { tint, meaning, .. } in &marks.areas {
        let symbol = look.mark(*tint).filter(|_| marks.shows_symbol(area));
        if symbol.is_none() && look.palette == Palette::None {
            continue;
        }
        let sample = Span::styled(
            format!("{} ", symbol.unwrap_or(' ')),
            Style::new().fg(look.black()).bg(look.tint(*tint)),
        );
        let entry = [sample, Span::styled(format!(" {meaning} "), look.muted())];
        match lines.last_mut().filter(|line| line.width() + 3 + meaning.len() <= width) {
            Some(line) => line.extend(entry),
            None => lines.push(Line::from_iter(entry)),
        }
    }
    lines
}

/// As many of the latest messages as fit, and a note if that is not all.
pub(super) fn messages(buffer: &mut Buffer, column: &mut Column, messages: &[Message], look: Look) {
    let mut lines = column.wrap(messages, look);
    if lines.len() > column.height() {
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
}
