//! A game as a person names it: a file, or the text itself.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use crate::format;
use crate::format::text::decode;
use crate::system::input;

/// The bytes that a name stands for.
pub(crate) struct Source {
    pub(crate) bytes: Vec<u8>,
    /// `None` for text that was given as it is.
    pub(crate) file: Option<FileVersion>,
}

impl Source {
    /// The file that `name` names, or else its own text.
    pub(crate) fn read(name: &OsStr) -> io::Result<Self> {
        if !names_a_file(name) {
            return Ok(Self { bytes: name.as_encoded_bytes().to_vec(), file: None });
        }
        let bytes = input::read_file(Path::new(name))?;
        Ok(Self { file: Some(FileVersion::new(Path::new(name), &bytes)), bytes })
    }

    pub(crate) fn is_damaged(&self) -> bool {
        decode(&self.bytes).is_damaged
    }
}

/// A file as this run has read or written it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FileVersion {
    pub(crate) path: PathBuf,
    hash: u64,
}

impl FileVersion {
    pub(crate) fn new(path: &Path, bytes: &[u8]) -> Self {
        Self { path: path.to_owned(), hash: xxh3_64(bytes) }
    }
}

/// What would be lost if a game that began as one of the `known` files were written to `path`.
pub(crate) fn loss_by_replacing(path: &Path, known: &[FileVersion]) -> Option<&'static str> {
    let is_known = |bytes: &Vec<u8>| {
        let found = FileVersion::new(path, bytes);
        known.iter().any(|version| version.hash == found.hash)
    };
    match input::read_file(path).ok().filter(is_known) {
        Some(bytes) => format::loss_by_rewriting(&bytes),
        None => Some("other work"),
    }
}

/// A file's name as it is typed at a prompt, where no shell takes away quotes or fills in `~`.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    let name = text.trim().trim_matches(['"', '\'']);
    let in_home = name.strip_prefix("~/").zip(dirs::home_dir()).map(|(rest, home)| home.join(rest));
    in_home.unwrap_or_else(|| name.into())
}

/// What is typed after `save`: a file's name, and any flags after it.
pub(crate) fn split_flags(text: &str) -> (&str, &str) {
    let is_flag = |&(at, _): &(usize, &str)| {
        text[at + 3..].starts_with(char::is_alphabetic) && !text[at..].contains('.')
    };
    text.split_at(text.match_indices(" --").find(is_flag).map_or(text.len(), |(at, _)| at))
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
