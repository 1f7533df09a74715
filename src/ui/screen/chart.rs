//! The chances along a game, as a band that is red from below and blue from above.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::column::Column;
use super::look::Look;
use super::panel::Target;
use super::stones::BLOCKS;
use crate::draw::chart::{Chart, ChartColumn, ChartPoint};
use crate::rules::Color;
use crate::ui::message::Tone;

/// A chart with no more lines than this cannot spare one for its title.
const FEWEST_LINES: usize = 4;

/// The last line of `block` marks the mistakes, and the position shown. A click goes to a move.
pub(super) fn draw(
    buffer: &mut Buffer,
    mut block: Column,
    (title, chart): (&str, &Chart),
    look: Look,
) -> Vec<Target> {
    if block.height() > FEWEST_LINES {
        block.put(buffer, &Line::styled(title, look.muted()));
    }
    let area = block.0;
    let (columns, height) = (chart.columns(block.width()), block.height().saturating_sub(1));
    for line in (0..height).rev() {
        let bar = |column: &ChartColumn| match column.point {
            Some(point) => {
                bar(point, (point.red * height as f32 - line as f32).clamp(0.0, 1.0), look)
            }
            None => Span::styled(look.symbol("·", "."), look.muted()),
        };
        block.put(buffer, &columns.iter().map(bar).collect());
    }
    let marker = |column: &ChartColumn| match column {
        ChartColumn { is_first: true, has_current: true, .. } => {
            Span::styled(look.symbol("▲", "^"), Style::new().bold())
        }
        ChartColumn { is_first: true, has_key: true, .. } => {
            Span::styled("!", look.tone(Tone::Bad))
        }
        _ => Span::raw(" "),
    };
    block.put(buffer, &columns.iter().map(marker).collect::<Line<'_>>());
    let target = |(x, column): (u16, &ChartColumn)| Target {
        area: Rect { x, width: 1, ..area },
        command: column.first_move.to_string(),
    };
    (area.x..).zip(&columns).map(target).collect()
}

/// One character, of which `share` is Red's. A proven chance has deeper colours.
fn bar(point: ChartPoint, share: f32, look: Look) -> Span<'static> {
    let paint = |color| if point.is_proven { look.stone(color) } else { look.estimate(color) };
    let eighths = (8.0 * share).round() as usize;
    match (look.has_round_stones(), BLOCKS.get(eighths)) {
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
