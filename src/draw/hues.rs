//! The colours of printed text.

use console::Style;

use crate::rules::Color;

/// What the reader's screen can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    /// ASCII alone.
    Plain,
    /// The original's bright colours, which need a dark background.
    Bright,
    /// Middle tones, which can be read on any background.
    Muted,
}

#[derive(Clone, Copy)]
pub(crate) enum Hue {
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
}

impl From<Color> for Hue {
    fn from(color: Color) -> Self {
        if color == Color::Red { Self::Red } else { Self::Blue }
    }
}

impl Ink {
    pub(crate) fn style(self, hue: impl Into<Hue>) -> Style {
        let (bright, muted) = match hue.into() {
            Hue::Red => (console::Color::Red, 160),
            Hue::Green => (console::Color::Green, 28),
            Hue::Yellow => (console::Color::Yellow, 130),
            Hue::Blue => (console::Color::Blue, 27),
            Hue::Magenta => (console::Color::Magenta, 128),
            Hue::Cyan => (console::Color::Cyan, 30),
        };
        if self == Self::Muted { Style::new().color256(muted) } else { Style::new().fg(bright) }
    }

    pub(super) fn paint(self, style: Style, text: impl std::fmt::Display) -> String {
        style.force_styling(self != Self::Plain).apply_to(text).to_string()
    }

    pub(super) fn choose(self, plain: char, colour: char) -> char {
        if self == Self::Plain { plain } else { colour }
    }
}
