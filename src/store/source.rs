//! A game as a person names it: a file, or the text itself.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use crate::format;
use crate::system::input;

/// The bytes of the file that `source` names, or else its own.
pub(crate) fn read_source(source: &OsStr) -> io::Result<Vec<u8>> {
    match names_a_file(source) {
        true => input::read_file(Path::new(source)),
        false => Ok(source.as_encoded_bytes().to_vec()),
    }
}

/// A file's name as it is typed at a prompt, where no shell takes away quotes or fills in `~`.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    let name = text.trim().trim_matches(['"', '\'']);
    let in_home = name.strip_prefix("~/").zip(dirs::home_dir()).map(|(rest, home)| home.join(rest));
    in_home.unwrap_or_else(|| name.into())
}

/// An existing file wins. A missing one is told by its looks, so that the error is the right one.
pub(crate) fn names_a_file(source: &OsStr) -> bool {
    let (path, text) = (Path::new(source), source.to_string_lossy());
    let extension = path.extension().and_then(OsStr::to_str).unwrap_or("");
    let has_extension =
        extension.len() > 1 && extension.bytes().all(|byte| byte.is_ascii_alphabetic());
    let has_folder = text.contains('/')
        && !text.contains(' ')
        && !text.chars().all(|symbol| "RBrb./".contains(symbol));
    let is_other_form = text.contains(['#', '['])
        || format::address::advice(&text).is_some()
        || ["swap", "pass", "resign", "resigns"].contains(&&*extension.to_ascii_lowercase());
    path.exists() || ((has_extension || has_folder) && !is_other_form)
}
