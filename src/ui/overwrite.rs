//! The files that no output may replace, because they hold work that would be lost.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use same_file::{Handle, is_same_file};

use crate::store::Store;

/// Why `path` must not be replaced by an export.
pub(crate) fn objection(path: &Path) -> Option<&'static str> {
    if !path.is_file() {
        None
    } else if Handle::stdin().is_ok_and(|stdin| Handle::from_path(path).ok() == Some(stdin)) {
        Some("it is this command's input")
    } else if Store::open().holds(path) {
        Some("it is part of the data folder")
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
    } else if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg"))
        && !is_empty_or_markup(path)
    {
        Some("it holds something other than a picture")
    } else {
        objection(path)
    }
}

fn is_empty_or_markup(path: &Path) -> bool {
    let mut first = [b'<'];
    File::open(path).and_then(|mut file| file.read(&mut first)).is_ok() && first == *b"<"
}
