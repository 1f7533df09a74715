//! Why a stored file could not be read or written.

use std::fmt::Display;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::format::text::printable;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub(crate) struct FileError {
    pub(crate) path: PathBuf,
    pub(crate) cause: String,
}

impl FileError {
    pub(super) fn new(path: &Path, cause: impl Display) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string() }
    }

    /// The warning for a file that a list leaves out.
    pub(crate) fn as_skipped(&self) -> String {
        printable(&format!("skipped {self}"))
    }
}

/// Whether nothing has been stored at `path` yet, which is no fault.
pub(super) fn is_absent(path: &Path) -> bool {
    let kind = path.symlink_metadata().err().map(|error| error.kind());
    matches!(kind, Some(ErrorKind::NotFound | ErrorKind::NotADirectory))
}
