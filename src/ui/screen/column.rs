//! A place for text whose lines may differ in width, as they do beside the slanting board.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_segmentation::UnicodeSegmentation;

use super::look::Look;
use crate::ui::message::Message;

/// The lines that are still free, from the top.
#[derive(Clone, Default)]
pub(super) struct Column(Vec<Rect>);

impl FromIterator<Rect> for Column {
    fn from_iter<I: IntoIterator<Item = Rect>>(lines: I) -> Self {
        Self(lines.into_iter().collect())
    }
}

impl Column {
    pub(super) fn height(&self) -> usize {
        self.0.len()
    }

    /// The characters that it holds.
    pub(super) fn capacity(&self) -> usize {
        self.0.iter().map(|line| usize::from(line.width)).sum()
    }

    pub(super) fn is_ragged(&self) -> bool {
        self.0.first().map(|line| line.x) != self.0.last().map(|line| line.x)
    }

    /// The width of the next line.
    pub(super) fn width(&self) -> u16 {
        self.0.first().map_or(0, |line| line.width)
    }

    /// Takes up to `count` lines from the top.
    pub(super) fn take(&mut self, count: usize) -> Self {
        Self(self.0.drain(..count.min(self.0.len())).collect())
    }

    /// Takes up to `count` lines from the top, and makes them all as narrow as the narrowest.
    pub(super) fn take_block(&mut self, count: usize) -> Self {
        let lines = self.take(count).0;
        let narrowest = lines.iter().copied().min_by_key(|line| line.width).unwrap_or_default();
        lines.into_iter().map(|line| Rect { y: line.y, ..narrowest }).collect()
    }

    /// Writes on the next line, if there is one.
    pub(super) fn put(&mut self, buffer: &mut Buffer, line: &Line<'_>) {
        if let Some(place) = self.take(1).0.first() {
            buffer.set_line(place.x, place.y, line, place.width);
        }
    }

    pub(super) fn holds(&self, messages: &[&Message], look: Look) -> bool {
        self.wrap(messages, look).len() <= self.height()
    }

    /// Breaks `messages` between words into lines for this column, which may be more than it has.
    pub(super) fn wrap(&self, messages: &[&Message], look: Look) -> Vec<Line<'static>> {
        let width = |line: usize| {
            self.0.get(line).or(self.0.last()).map_or(1, |line| usize::from(line.width).max(1))
        };
        let mut lines = Vec::new();
        for paragraph in messages.iter().flat_map(|message| paragraphs(message, look)) {
            let mut line = Line::default();
            for word in paragraph.split_inclusive(|symbol| symbol.content == " ") {
                let length: usize =
                    word.iter().filter(|symbol| symbol.content != " ").map(Span::width).sum();
                let fits_next = length <= width(lines.len() + 1);
                if line.width() > 0 && line.width() + length > width(lines.len()) && fits_next {
                    lines.push(std::mem::take(&mut line));
                }
                for symbol in word {
                    if symbol.content != " " && line.width() + symbol.width() > width(lines.len()) {
                        lines.push(std::mem::take(&mut line));
                    }
                    line.push_span(symbol.clone());
                }
            }
            lines.push(line);
        }
        lines
    }
}

/// Each paragraph as its letters, each with its marks and its style.
fn paragraphs(message: &Message, look: Look) -> Vec<Vec<Span<'static>>> {
    let styled = |style: Style, symbol: &str| match symbol {
        "\n" if message.is_prose => Span::raw(" "),
        _ => Span::styled(symbol.to_string(), style),
    };
    let symbols: Vec<_> = (message.spans.iter())
        .flat_map(|(tone, text)| {
            text.graphemes(true).map(move |symbol| styled(look.tone(*tone), symbol))
        })
        .collect();
    let start = symbols.iter().take_while(|symbol| symbol.content == " ").count();
    symbols[start..].split(|symbol| symbol.content == "\n").map(<[_]>::to_vec).collect()
}
