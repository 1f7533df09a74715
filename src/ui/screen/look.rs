//! What the terminal can show, and the colours that suit it. Each reads well on a dark and on a
//! light background.

use std::env;

use ratatui::style::{Color as Paint, Style};
use ratatui::text::{Line, Span};

use crate::draw::marks::Tint;
use crate::rules::Color;
use crate::ui::message::{Message, Tone};

/// Parts of the names in `TERM` that promise 256 colours, since ssh does not pass `COLORTERM` on.
const MODERN_TERMINALS: [&str; 9] =
    ["256", "direct", "kitty", "alacritty", "ghostty", "foot", "wezterm", "contour", "rio"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Palette {
    None,
    Sixteen,
    /// The 256 that every modern terminal has.
    Full,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    pub(super) palette: Palette,
    pub(super) has_unicode: bool,
}

impl Look {
    pub(super) fn of_terminal() -> Self {
        let value = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let is_modern = value("TERM")
            .is_some_and(|term| MODERN_TERMINALS.iter().any(|name| term.contains(name)))
            || ["COLORTERM", "XTERM_VERSION"].into_iter().any(|name| value(name).is_some());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(value).unwrap_or_default();
        let palette = match console::colors_enabled() {
            false => Palette::None,
            true if is_modern || cfg!(windows) => Palette::Full,
            true => Palette::Sixteen,
        };
        Self { palette, has_unicode: cfg!(windows) || locale.to_lowercase().contains("utf") }
    }

    /// Otherwise they are letters.
    pub(super) fn has_round_stones(self) -> bool {
        self.palette == Palette::Full && self.has_unicode
    }

    pub(super) fn symbol(self, unicode: &'static str, ascii: &'static str) -> &'static str {
        if self.has_unicode { unicode } else { ascii }
    }

    /// The colour with this number among the 256, or its stand-in among the 16.
    pub(super) fn paint(self, number: u8, basic: Paint) -> Paint {
        match self.palette {
            Palette::None => Paint::Reset,
            Palette::Sixteen => basic,
            Palette::Full => Paint::Indexed(number),
        }
    }

    pub(super) fn black(self) -> Paint {
        self.paint(16, Paint::Black)
    }

    pub(super) fn white(self) -> Paint {
        self.paint(231, Paint::White)
    }

    pub(super) fn stone(self, color: Color) -> Paint {
        match color {
            Color::Red => self.paint(160, Paint::Red),
            Color::Blue => self.paint(27, Paint::Blue),
        }
    }

    /// Paler than a stone.
    pub(super) fn estimate(self, color: Color) -> Paint {
        match color {
            Color::Red => self.paint(210, Paint::Red),
            Color::Blue => self.paint(75, Paint::Blue),
        }
    }

    /// Deeper than a stone.
    pub(super) fn edge(self, color: Color) -> Paint {
        match color {
            Color::Red => self.paint(88, Paint::Red),
            Color::Blue => self.paint(19, Paint::Blue),
        }
    }

    pub(super) fn tint(self, tint: Tint) -> Paint {
        match tint {
            Tint::Good => self.paint(120, Paint::Green),
            Tint::Bad => self.paint(176, Paint::Magenta),
            Tint::Urgent => self.paint(221, Paint::Yellow),
            Tint::Unknown => self.paint(229, Paint::Gray),
            Tint::Faded => self.paint(249, Paint::DarkGray),
            Tint::Side(Color::Red) => self.paint(217, Paint::LightRed),
            Tint::Side(Color::Blue) => self.paint(153, Paint::Cyan),
            Tint::Won => self.paint(41, Paint::LightGreen),
            Tint::Lost => self.paint(139, Paint::DarkGray),
            Tint::Heat(fifth) => {
                let basic =
                    [Paint::LightBlue, Paint::Cyan, Paint::Green, Paint::Yellow, Paint::LightRed];
                let fifth = usize::from(fifth.min(4));
                self.paint([110, 153, 157, 222, 215][fifth], basic[fifth])
            }
            Tint::BothSides => self.paint(183, Paint::LightMagenta),
        }
    }

    /// A tint's symbol. Where its colour fills whole cells, a wide area is clearer without.
    pub(super) fn mark(self, tint: Tint) -> Option<char> {
        let is_wide = matches!(tint, Tint::Faded | Tint::Side(_) | Tint::BothSides);
        (!(is_wide && self.has_round_stones())).then(|| tint.symbol())
    }

    /// For words on the terminal's own background.
    pub(super) fn tone(self, tone: Tone) -> Style {
        let bold = |number, basic| Style::new().bold().fg(self.paint(number, basic));
        match tone {
            Tone::Plain => Style::new(),
            Tone::Heading => Style::new().bold(),
            Tone::Faint => self.muted(),
            Tone::Current => Style::new().reversed(),
            Tone::Good => bold(28, Paint::Green),
            Tone::Bad | Tone::Side(Color::Red) => bold(196, Paint::Red),
            Tone::Side(Color::Blue) => bold(33, Paint::LightBlue),
        }
    }

    pub(super) fn line(self, message: &Message) -> Line<'_> {
        message.spans.iter().map(|(tone, text)| Span::styled(text, self.tone(*tone))).collect()
    }

    pub(super) fn muted(self) -> Style {
        match self.palette {
            Palette::Full => Style::new().fg(Paint::Indexed(243)),
            Palette::Sixteen | Palette::None => Style::new().dim(),
        }
    }
}
