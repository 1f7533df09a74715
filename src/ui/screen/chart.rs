//! The chances along a game, as a band that is red from below and blue from above.

use ratatui::buffer::Buffer;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::column::Column;
use super::filled::BLOCKS;
use super::look::Look;
use crate::draw::trend::{ChartPoint, Trend};
use crate::rules::Color;
use crate::ui::message::Tone;

const WIDEST_MOVE: usize = 3;
/// A chart with no more lines than this cannot spare one for its title.
const FEWEST_LINES: usize = 4;

/// The last line of `block` marks the mistakes, and the position shown.
pub(super) fn draw(
    buffer: &mut Buffer,
    mut block: Column,
    Trend { points, current }: &Trend,
    look: Look,
) {
    if block.height() > FEWEST_LINES {
        block.put(buffer, &Line::styled("Chances by move", look.muted()));
    }
    let (width, height) = (
        usize::from(block.width()).min(WIDEST_MOVE * points.len()),
        block.height().saturating_sub(1),
    );
    // The points that a column stands for: one, or in a long game several.
    let covered = |column: usize| {
        let first = column * points.len() / width;
        first..((column + 1) * points.len() / width).max(first + 1)
    };
    for line in (0..height).rev() {
        let bar = |column| match points[covered(column)].iter().rev().find_map(|point| *point) {
            Some(point) => {
                bar(point, (point.red * height as f32 - line as f32).clamp(0.0, 1.0), look)
            }
            None => Span::styled(look.symbol("·", "."), look.muted()),
        };
        block.put(buffer, &(0..width).map(bar).collect());
    }
    let marker = |column: usize| {
        let is_first = column == 0 || covered(column - 1) != covered(column);
        match covered(column) {
            range if is_first && range.contains(current) => {
                Span::styled(look.symbol("▲", "^"), Style::new().bold())
            }
            range
                if is_first && points[range.clone()].iter().flatten().any(|point| point.is_key) =>
            {
                Span::styled("!", look.tone(Tone::Bad))
            }
            _ => Span::raw(" "),
        }
    };
    block.put(buffer, &(0..width).map(marker).collect::<Line<'_>>());
}

/// One character, of which `share` is Red's. A proven chance has the edges' deeper colours.
fn bar(point: ChartPoint, share: f32, look: Look) -> Span<'static> {
    let paint = |color| if point.is_proven { look.edge(color) } else { look.stone(color) };
    let eighths = (8.0 * share).round() as usize;
    match (look.is_filled(), BLOCKS.get(eighths)) {
        (true, Some(&block)) => {
            Span::styled(block, Style::new().fg(paint(Color::Red)).bg(paint(Color::Blue)))
        }
        (true, None) => Span::styled(" ", Style::new().bg(paint(Color::Red))),
        (false, _) if share < 0.5 => Span::styled(" ", Style::new().bg(paint(Color::Blue))),
        (false, _) => Span::styled(
            if point.is_proven { "#" } else { ":" },
            Style::new().bg(paint(Color::Red)),
        ),
    }
}
