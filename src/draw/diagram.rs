//! The choices of someone who draws a board for print.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::format::Record;
use crate::format::text::quoted;
use crate::rules::{Region, Size};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Diagram {
    pub(crate) crop: Option<Region>,
    pub(crate) numbers: Option<MoveRange>,
    pub(crate) theme: Theme,
    pub(crate) shape: Shape,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Theme {
    #[default]
    Dark,
    Light,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Shape {
    /// The rows are level.
    #[default]
    Flat,
    /// The long diagonal is level.
    Diamond,
}

/// Moves by their numbers: `10-20`, or `10-` for all from there.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MoveRange(pub(crate) RangeInclusive<usize>);

impl MoveRange {
    pub(crate) const ALL: Self = Self(1..=usize::MAX);
}

impl Diagram {
    /// Whether it shows the board alone, without the players and the words around it.
    pub(crate) fn is_bare(&self) -> bool {
        self.crop.is_some() || self.theme != Theme::Dark || self.shape != Shape::Flat
    }

    /// It stops after the last move that is numbered.
    pub(crate) fn part_of<'a>(&self, record: &'a Record) -> Cow<'a, Record> {
        match self.numbers.as_ref().map(|moves| *moves.0.end()) {
            Some(last) if last < record.move_count() => Cow::Owned(record.truncated(last)),
            _ => Cow::Borrowed(record),
        }
    }

    /// The cells that it shows of a board.
    pub(crate) fn region(&self, size: Size) -> Result<Region, String> {
        match self.crop {
            Some(crop) if !size.contains(crop.last) => Err(format!("{crop} is not within {size}")),
            crop => Ok(crop.unwrap_or(Region::whole(size))),
        }
    }
}

/// The flags of `hex show`, as they are typed after `save FILE`.
impl FromStr for Diagram {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut diagram = Self::default();
        for flag in text.split("--").map(str::trim).filter(|flag| !flag.is_empty()) {
            let (name, value) = flag.split_once([' ', '=']).unwrap_or((flag, ""));
            match (name, value.trim()) {
                ("crop", value) => diagram.crop = Some(value.parse()?),
                ("numbers", "") => diagram.numbers = Some(MoveRange::ALL),
                ("numbers" | "number-moves", value) => diagram.numbers = Some(value.parse()?),
                ("theme", value) => diagram.theme = value.parse()?,
                ("shape", value) => diagram.shape = value.parse()?,
                _ => {
                    let flags = "--crop, --numbers, --number-moves, --theme and --shape";
                    return Err(format!("{} is none of {flags}", quoted(name)));
                }
            }
        }
        Ok(diagram)
    }
}

impl FromStr for Theme {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match &*text.to_lowercase() {
            "dark" => Ok(Self::Dark),
            "light" => Ok(Self::Light),
            _ => Err("a theme is dark or light"),
        }
    }
}

impl FromStr for Shape {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match &*text.to_lowercase() {
            "flat" => Ok(Self::Flat),
            "diamond" => Ok(Self::Diamond),
            _ => Err("a shape is flat or diamond"),
        }
    }
}

impl FromStr for MoveRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once(['-', ':']).unwrap_or((text, text));
        let last = if last.is_empty() { Ok(usize::MAX) } else { last.trim().parse() };
        match (first.trim().parse(), last) {
            (Ok(first @ 1..), Ok(last)) if first <= last => Ok(Self(first..=last)),
            _ => Err("give the first and the last move, as in 10-20"),
        }
    }
}
