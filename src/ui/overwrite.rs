//! The files that no output may replace, because they hold work that would be lost.

use std::path::Path;

use same_file::{Handle, is_same_file};

use crate::format::{self, is_drawing};
use crate::rules::Size;
use crate::store::Store;
use crate::system::input::read_file;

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
