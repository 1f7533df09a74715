//! Sends a drawing to the terminal.
//!
//! ratatui's backend names even the 16 basic colours by codes that need 256, and clears the window
//! by asking for the cursor, which not every terminal answers.

use std::io::{self, Write, stdout};

use anstyle::{Ansi256Color, AnsiColor, Effects};
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::queue;
use crossterm::terminal::{self, Clear, ClearType};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position as Place, Rect};
use ratatui::style::{Color as Paint, Modifier};

#[derive(Default)]
pub(super) struct Display {
    /// What the window shows, and where its cursor is. `None` if it must be cleared first.
    shown: Option<(Buffer, Place)>,
}

impl Display {
    pub(super) fn window() -> Rect {
        let (width, height) = terminal::size().unwrap_or((80, 24));
        Rect::new(0, 0, width, height)
    }

    pub(super) fn forget(&mut self) {
        self.shown = None;
    }

    pub(super) fn has_size_of(&self, buffer: &Buffer) -> bool {
        self.shown.as_ref().is_some_and(|(shown, _)| shown.area == buffer.area)
    }

    /// Sends only what has changed.
    pub(super) fn show(&mut self, next: Buffer, cursor: Place) -> io::Result<()> {
        let mut out = Vec::new();
        queue!(out, Hide)?;
        let earlier = match self.shown.take().filter(|(shown, _)| shown.area == next.area) {
            Some(shown) if shown.0 == next && shown.1 == cursor => {
                self.shown = Some(shown);
                return Ok(());
            }
            Some((shown, _)) => shown,
            None => queue!(out, Clear(ClearType::All)).map(|()| Buffer::empty(next.area))?,
        };
        let (mut place, mut style) = (None, anstyle::Style::new());
        for (x, y, cell) in earlier.diff(&next) {
            if place.replace((x + 1, y)) != Some((x, y)) {
                queue!(out, MoveTo(x, y))?;
            }
            let earlier_style = std::mem::replace(&mut style, style_of(cell));
            if earlier_style != style {
                write!(out, "{earlier_style:#}{style}")?;
            }
            write!(out, "{}", cell.symbol())?;
        }
        write!(out, "{style:#}")?;
        queue!(out, MoveTo(cursor.x, cursor.y), Show)?;
        self.shown = Some((next, cursor));
        stdout().write_all(&out).and_then(|()| stdout().flush())
    }
}

pub(super) fn style_of(cell: &Cell) -> anstyle::Style {
    let effects = [
        (Modifier::BOLD, Effects::BOLD),
        (Modifier::DIM, Effects::DIMMED),
        (Modifier::REVERSED, Effects::INVERT),
        (Modifier::UNDERLINED, Effects::UNDERLINE),
    ];
    let effects = effects.into_iter().filter(|&(modifier, _)| cell.modifier.contains(modifier));
    let effects = effects.fold(Effects::new(), |all, (_, effect)| all | effect);
    anstyle::Style::new().fg_color(color_of(cell.fg)).bg_color(color_of(cell.bg)).effects(effects)
}

fn color_of(paint: Paint) -> Option<anstyle::Color> {
    use Paint::*;
    /// In the order of their numbers.
    const BASIC: [Paint; 16] = [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ];
    if let Indexed(number) = paint {
        return Some(Ansi256Color(number).into());
    }
    let number = (0..).zip(BASIC).find_map(|(number, basic)| (basic == paint).then_some(number))?;
    Ansi256Color(number).into_ansi().map(AnsiColor::into)
}
