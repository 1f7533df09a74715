//! Text that takes the whole window until the next key. The mouse is left free to select it.

use std::io::{self, Write, stdout};

use console::measure_text_width;
use crossterm::cursor::MoveTo;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::style::Print;
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};
use ratatui::layout::Rect;

use crate::format::text::wrap;
use crate::ui::message::Message;

const ADVICE: &str = "Press any key to see the board again.";

pub(super) struct Page {
    text: String,
    /// Whether it is to be copied, so that its lines must stay as they are.
    is_verbatim: bool,
    pub(super) is_in_scrollback: bool,
}

impl Page {
    pub(super) fn new(message: &Message, is_verbatim: bool) -> Self {
        Self { text: message.text(), is_verbatim, is_in_scrollback: false }
    }

    /// The terminal itself breaks a long link, and so can copy it whole. A page that is longer than
    /// `window` is printed on the usual screen, where it can be scrolled.
    pub(super) fn print(&mut self, Rect { width, height, .. }: Rect) -> io::Result<()> {
        if self.is_in_scrollback {
            return Ok(());
        }
        let width = usize::from(width).max(1);
        let fitted = |line: &str| match self.is_verbatim || line.len() <= width {
            true => vec![line.to_owned()],
            false => wrap(line, width),
        };
        let lines: Vec<String> = self.text.lines().flat_map(fitted).collect();
        let rows = lines.iter().map(|line| measure_text_width(line).div_ceil(width).max(1));
        self.is_in_scrollback = rows.sum::<usize>() + 2 > height.into();
        let mut out = stdout().lock();
        match self.is_in_scrollback {
            true => queue!(out, DisableMouseCapture, LeaveAlternateScreen)?,
            false => queue!(out, DisableMouseCapture, MoveTo(0, 0))?,
        }
        lines.iter().try_for_each(|line| queue!(out, Print(line), Print("\r\n")))?;
        if !self.is_in_scrollback {
            queue!(out, MoveTo(0, height.saturating_sub(2)))?;
        }
        queue!(out, Print(&ADVICE[..width.min(ADVICE.len())]), Print("\r\n"))?;
        out.flush()
    }

    pub(super) fn close(self) -> io::Result<()> {
        if self.is_in_scrollback {
            execute!(stdout(), EnterAlternateScreen)?;
        }
        execute!(stdout(), EnableMouseCapture)
    }
}
