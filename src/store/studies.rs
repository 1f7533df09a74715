//! The folder of studies: games that were imported, and whatever was edited on the analysis board.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::{fs, io};

use jiff::Timestamp;

use super::error::FileError;
use super::sgf_folder::{new_path, paths};
use crate::format::{self, Record};
use crate::rules::Size;
use crate::system::lock::Lock;
use crate::system::{atomic, input};

pub(crate) struct Studies {
    folder: PathBuf,
}

#[derive(Clone)]
pub(crate) struct ListedStudy {
    pub(crate) path: PathBuf,
    pub(crate) record: Record,
    pub(crate) changed: Timestamp,
}

/// The sole right to write one study.
pub(crate) struct StudyFile {
    path: PathBuf,
    _lock: Lock,
}

impl Studies {
    pub(super) fn in_home(home: &Path) -> Self {
        Self { folder: home.join("studies") }
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    /// Every study, the latest changed first, and what could not be read.
    pub(crate) fn list(&self) -> (Vec<ListedStudy>, Vec<FileError>) {
        let (mut studies, mut unreadable) = (Vec::new(), Vec::new());
        let paths = paths(&self.folder)
            .map_err(|cause| unreadable.push(FileError::new(&self.folder, cause)));
        for path in paths.unwrap_or_default() {
            match read(&path) {
                Ok(study) => studies.push(study),
                Err(cause) => unreadable.push(FileError::new(&path, cause)),
            }
        }
        studies.sort_by_key(|study| Reverse(study.changed));
        (studies, unreadable)
    }

    /// The file at `path`; or a new one if there is no path, or another run is editing that.
    pub(crate) fn claim(
        &self,
        path: Option<&Path>,
        now: Timestamp,
    ) -> Result<StudyFile, FileError> {
        let claim = || {
            fs::create_dir_all(&self.folder)?;
            for path in path.map(Path::to_owned).into_iter().chain([new_path(&self.folder, now)]) {
                if let Some(_lock) = Lock::try_claim(&path)? {
                    return Ok(StudyFile { path, _lock });
                }
            }
            Err(io::Error::from(io::ErrorKind::ResourceBusy))
        };
        claim().map_err(|cause| FileError::new(&self.folder, cause))
    }
}

impl StudyFile {
    pub(crate) fn save(&self, record: &Record) -> Result<(), FileError> {
        let written = fs::create_dir_all(atomic::folder_of(&self.path))
            .and_then(|()| atomic::write_synced(&self.path, record.to_sgf()));
        written.map_err(|cause| FileError::new(&self.path, cause))
    }
}

fn read(path: &Path) -> io::Result<ListedStudy> {
    let first = format::read(&input::read_file(path)?, Size::STANDARD).next();
    let record = first.ok_or(io::Error::other("it is empty"))?.map_err(io::Error::other)?;
    let changed = fs::metadata(path)?.modified()?.try_into().map_err(io::Error::other)?;
    Ok(ListedStudy { path: path.to_owned(), record, changed })
}
