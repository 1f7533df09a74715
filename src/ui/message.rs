//! Words with their emphasis, which each front end paints in its own way.

use std::fmt::Display;

use crate::rules::Color;

#[derive(Clone, Copy)]
pub(super) enum Tone {
    Plain,
    Good,
    Bad,
    Heading,
    Faint,
    /// Where the person is.
    Current,
    Side(Color),
}

/// One line or several, without a final line break.
#[derive(Clone, Default)]
pub(super) struct Message {
    pub(super) spans: Vec<(Tone, String)>,
    /// Whether it is a paragraph, to be broken into lines that fit.
    pub(super) is_prose: bool,
}

impl Message {
    pub(super) fn plain(text: impl Display) -> Self {
        Self::new(Tone::Plain, text)
    }

    pub(super) fn new(tone: Tone, text: impl Display) -> Self {
        Self::default().then(tone, text)
    }

    pub(super) fn then(mut self, tone: Tone, text: impl Display) -> Self {
        self.spans.push((tone, text.to_string()));
        self
    }

    pub(super) fn then_plain(self, text: impl Display) -> Self {
        self.then(Tone::Plain, text)
    }

    pub(super) fn text(&self) -> String {
        self.spans.iter().map(|(_, text)| text.as_str()).collect()
    }

    pub(super) fn into_prose(self) -> Self {
        Self { is_prose: true, ..self }
    }
}
