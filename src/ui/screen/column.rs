//! A place for text, which is filled from the top.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::look::Look;
use crate::ui::message::Message;

/// The lines that are still free.
#[derive(Clone, Copy, Default)]
pub(super) struct Column(pub(super) Rect);

impl Column {
    pub(super) fn height(self) -> usize {
        self.0.height.into()
    }

    pub(super) fn width(self) -> usize {
        self.0.width.into()
    }

    /// Takes up to `count` lines from the top.
    pub(super) fn take(&mut self, count: usize) -> Self {
        let taken = Rect { height: count.min(self.height()) as u16, ..self.0 };
        self.0 = Rect { y: taken.bottom(), height: self.0.height - taken.height, ..self.0 };
        Self(taken)
    }

    /// Writes on the next line, if there is one.
    pub(super) fn put(&mut self, buffer: &mut Buffer, line: &Line<'_>) {
        if let Self(place @ Rect { height: 1, .. }) = self.take(1) {
            buffer.set_line(place.x, place.y, line, place.width);
        }
    }

    /// Breaks `messages` between words into lines for this column, which may be more than it has.
    pub(super) fn wrap(self, messages: &[Message], look: Look) -> Vec<Line<'static>> {
        messages.iter().flat_map(|message| wrap(message, self.width().max(1), look)).collect()
    }
}

fn wrap(message: &Message, width: usize, look: Look) -> Vec<Line<'static>> {
    let text = if message.is_prose { message.text().replace('\n', " ") } else { message.text() };
    let mut position = 0;
    let line = |piece: &str| {
        let start = position + text[position..].find(piece).unwrap_or(0);
        position = start + piece.len();
        let mut offset = 0;
        let spans = message.spans.iter().filter_map(|(tone, part)| {
            let own = offset..offset + part.len();
            offset = own.end;
            let shared = text.get(own.start.max(start)..own.end.min(position))?;
            Some(Span::styled(shared.to_owned(), look.tone(*tone)))
        });
        spans.collect()
    };
    let options =
        textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text.trim_start_matches(' '), options)
        .iter()
        .map(|piece| &**piece)
        .map(line)
        .collect()
}
