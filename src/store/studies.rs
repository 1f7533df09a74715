//! The folder of studies: whatever was edited on the analysis board.

use std::path::{Path, PathBuf};
use std::{fs, slice};

use jiff::Timestamp;

use super::error::{FileError, is_absent};
use super::record_file::{self, RecordFile};
use super::source::{FileVersion, loss_by_replacing};
use crate::format::Record;

pub(crate) struct Studies {
    folder: PathBuf,
}

#[derive(Clone)]
pub(crate) struct ListedStudy {
    pub(crate) file: FileVersion,
    pub(crate) record: Record,
    pub(crate) changed: Timestamp,
}

impl Studies {
    pub(super) fn in_home(home: &Path) -> Self {
        Self { folder: home.join("studies") }
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    /// The file that `opened` was read from, unless writing it would cost someone's work: another
    /// window has it open, or it has changed since, or it holds more than we would write back.
    pub(crate) fn reclaim(opened: &FileVersion) -> Option<RecordFile> {
        let file = RecordFile::claim(&opened.path).ok()??;
        (is_absent(&opened.path)
            || loss_by_replacing(&opened.path, slice::from_ref(opened)).is_none())
        .then_some(file)
    }

    pub(crate) fn named(&self, file_name: &str) -> Option<ListedStudy> {
        ListedStudy::read(&self.folder.join(Path::new(file_name).file_name()?)).ok()
    }

    pub(crate) fn new_file(&self, now: Timestamp) -> RecordFile {
        RecordFile::new_in(&self.folder, now)
    }
}

impl ListedStudy {
    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        let (record, bytes) = record_file::read(path)?;
        let changed = fs::metadata(path).and_then(|metadata| metadata.modified());
        let changed = changed.map_err(|cause| FileError::new(path, cause))?.try_into();
        let changed = changed.map_err(|cause| FileError::new(path, cause))?;
        Ok(Self { file: FileVersion::new(path, &bytes), record, changed })
    }
}
