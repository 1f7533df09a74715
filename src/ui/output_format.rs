//! The forms in which a record is printed or written, and the files that it may not replace.

use std::path::Path;

use anyhow::{Context, Error, Result, bail, ensure};
use same_file::{Handle, is_same_file};

use super::wording;
use crate::draw::diagram::{Diagram, Shape, Theme};
use crate::draw::hues::Ink;
use crate::draw::marks::Marks;
use crate::draw::picture;
use crate::draw::text_board;
use crate::format::text::{excerpt, printable, wrap};
use crate::format::{self, Record, is_drawing};
use crate::rules::{Color, Region, Size};
use crate::store::Store;
use crate::system::atomic;
use crate::system::input::read_file;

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
        Self::of_ending(path.extension()?.to_str()?)
    }

    pub(crate) fn of_ending(ending: &str) -> Option<Self> {
        match &*ending.to_lowercase() {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            "sgf" | "hsgf" => Some(Self::Sgf),
            "txt" => Some(Self::Board),
            _ => None,
        }
    }

    /// The record at its end, with `marks`.
    pub(crate) fn render(
        self,
        record: &Record,
        marks: &Marks,
        diagram: &Diagram,
        ink: Ink,
    ) -> Result<String> {
        let (position, region) =
            (record.position(), diagram.region(record.size()).map_err(Error::msg)?);
        let is_for_picture = diagram.theme != Theme::Dark || diagram.shape != Shape::Flat;
        ensure!(self.is_picture() || !is_for_picture, "a theme and a shape are for a picture");
        ensure!(
            self.is_picture() || self == Self::Board || diagram.crop.is_none(),
            "only a board or a picture can be cropped"
        );
        let numbered =
            diagram.numbers.as_ref().map(|moves| marks.clone().numbered(record, &moves.0));
        let marks = numbered.as_ref().unwrap_or(marks);
        Ok(match self {
            Self::Board => board(record, marks, region, ink),
            Self::Position => format!("{position}\n"),
            Self::Sgf => record.to_readable_sgf().context("as SGF it could not be opened again")?,
            Self::Link => record.to_link()? + "\n",
            _ if diagram.is_bare() => picture::draw_bare(&position, marks, region, diagram),
            Self::Svg | Self::Png => picture::draw(&position, marks),
        })
    }

    pub(crate) fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png)
    }

    /// Writes a file that the user asked for. For a PNG, `text` is the picture's SVG.
    pub(crate) fn write(self, path: &Path, text: &str, replace: Replace) -> Result<()> {
        if let Some(objection) = objection(path, replace, text) {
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
fn board(record: &Record, marks: &Marks, region: Region, ink: Ink) -> String {
    let named = |color| Some(format!("{color}: {}", excerpt(record.name(color)?, 32)));
    let names: Vec<String> = Color::ALL.into_iter().filter_map(named).collect();
    let mut lines =
        vec![names.join("   "), text_board::draw_part(&record.position(), marks, region, ink)];
    lines.extend(marks.heading.clocks.map(|clocks| wording::board::clocks(clocks).text()));
    lines.push(marks.heading.summary());
    lines.extend(wrap(&marks.heading.remark, 79));
    lines.extend(record.last_comment().unwrap_or_default().lines().map(printable));
    lines.retain(|line| !line.is_empty());
    lines.join("\n") + "\n"
}

/// What an output may take the place of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Replace {
    /// Only what can be drawn again.
    Drawings,
    /// The person has asked for that.
    Anything,
}

/// Why `path` must not be replaced by `text`.
pub(crate) fn objection(path: &Path, replace: Replace, text: &str) -> Option<&'static str> {
    if !path.is_file() {
        None
    } else if Handle::stdin().is_ok_and(|stdin| Handle::from_path(path).ok() == Some(stdin)) {
        Some("it is this command's input")
    } else if Store::open().holds(path) {
        Some("it is part of the data folder")
    } else if replace == Replace::Drawings && !is_dispensable(path, text) {
        Some("it holds something other than a picture; add --force to replace it")
    } else {
        None
    }
}

/// Why `path` must not be replaced by the live picture of a command that has read `input`.
pub(crate) fn objection_to_picture(path: &Path, input: Option<&Path>) -> Option<&'static str> {
    if !path.is_file() {
        None
    } else if input
        .is_some_and(|input| input.is_file() && is_same_file(input, path).unwrap_or(false))
    {
        Some("it is this command's input")
    } else {
        let is_other = !is_dispensable(path, "");
        is_other.then_some("it holds something other than a picture").or(objection(
            path,
            Replace::Anything,
            "",
        ))
    }
}

/// Whether the file is empty, a picture, or `text` itself.
fn is_dispensable(path: &Path, text: &str) -> bool {
    let ending = path.extension().unwrap_or_default();
    let is_named_as_picture = ["svg", "png"].iter().any(|name| ending.eq_ignore_ascii_case(name));
    read_file(path).is_ok_and(|bytes| {
        let is_game = || format::read(&bytes, Size::MAX).next().is_some_and(|game| game.is_ok());
        let is_same = bytes.is_empty() || bytes == text.as_bytes();
        is_same || is_drawing(&bytes) || (is_named_as_picture && !is_game())
    })
}
