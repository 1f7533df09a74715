//! The forms in which a record is printed or written to a file.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::overwrite::{self, Replace};
use crate::draw::marks::Marks;
use crate::draw::picture;
use crate::draw::text_board::{self, Ink};
use crate::format::Record;
use crate::format::text::{excerpt, printable, wrap};
use crate::rules::Color;
use crate::system::atomic;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OutputFormat {
    Board,
    Position,
    Sgf,
    Link,
    Svg,
    /// For files only.
    Png,
}

impl OutputFormat {
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_str()?.to_lowercase() {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            "sgf" | "hsgf" => Some(Self::Sgf),
            "txt" => Some(Self::Board),
            _ => None,
        }
    }

    pub(crate) fn render(self, record: &Record, marks: &Marks, ink: Ink) -> Result<String> {
        Ok(match self {
            Self::Board => board(record, marks, ink),
            Self::Position => format!("{}\n", record.position()),
            Self::Sgf => record.to_readable_sgf().context("as SGF it could not be opened again")?,
            Self::Link => record.to_link()? + "\n",
            Self::Svg | Self::Png => picture::draw(&record.position(), marks),
        })
    }

    pub(crate) fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png)
    }

    /// Writes a file that the user asked for. For a PNG, `text` is the picture's SVG.
    pub(crate) fn write(self, path: &Path, text: &str, replace: Replace) -> Result<()> {
        if let Some(objection) = overwrite::objection(path, replace, text) {
            bail!("cannot write {}: {objection}", path.display());
        }
        let written = match self {
            Self::Png => atomic::write(path, picture::png::from_svg(text)?),
            _ => atomic::write(path, text),
        };
        written.with_context(|| format!("cannot write {}", path.display()))
    }
}

/// The text board, with the players above it and the state of the game below.
pub(crate) fn board(record: &Record, marks: &Marks, ink: Ink) -> String {
    let named = |color| Some(format!("{color}: {}", excerpt(record.name(color)?, 32)));
    let names: Vec<String> = Color::ALL.into_iter().filter_map(named).collect();
    let mut lines = vec![names.join("   "), text_board::draw(&record.position(), marks, ink)];
    lines.push(marks.heading.summary());
    lines.extend(wrap(&marks.heading.remark, 79));
    lines.extend(record.last_comment().unwrap_or_default().lines().map(printable));
    lines.retain(|line| !line.is_empty());
    lines.join("\n") + "\n"
}
