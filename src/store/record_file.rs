//! The file of one saved game or study, and the folders that hold such files.

use std::ffi::OsString;
use std::fs::{self, DirEntry};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use jiff::Timestamp;

use super::error::{FileError, is_absent};
use crate::format::{self, Record};
use crate::rng::Seed;
use crate::rules::Size;
use crate::system::exit::{Cleanup, lock};
use crate::system::lock::Lock;
use crate::system::{atomic, input};

/// The sole right to write one record.
pub(crate) struct RecordFile {
    path: PathBuf,
    latest: Arc<Mutex<Option<Version>>>,
    /// Writes the latest version if it is not on disk at the end, be that a signal.
    _last_try: Cleanup,
    /// Taken at the first save of a new record, and again if the folder has been deleted.
    lock: Option<Lock>,
}

/// What a save wrote, or failed to.
struct Version {
    sgf: String,
    was_written: bool,
}

impl RecordFile {
    /// A file in `folder` for something that began at `started`. Nothing is written until it is saved.
    pub(super) fn new_in(folder: &Path, started: Timestamp) -> Self {
        Self::new(new_path(folder, started), None)
    }

    /// `None` if another run has the file open.
    pub(crate) fn claim(path: &Path) -> Result<Option<Self>, FileError> {
        let claim = Lock::try_claim(path).map_err(|cause| FileError::new(path, cause))?;
        Ok(claim.map(|claim| Self::new(path.to_owned(), Some(claim))))
    }

    fn new(path: PathBuf, claim: Option<Lock>) -> Self {
        let latest = Arc::new(Mutex::new(None::<Version>));
        let (version, target) = (Arc::clone(&latest), path.clone());
        let _last_try = Cleanup::new(move || {
            let is_missing = |version: &mut Version| !(version.was_written && target.exists());
            if let Some(version) = lock(&version).take_if(is_missing) {
                let _ = fs::create_dir_all(atomic::folder_of(&target));
                let _ = atomic::write_synced_in_cleanup(&target, version.sgf);
            }
        });
        Self { path, latest, _last_try, lock: claim }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn save(&mut self, record: &Record) -> Result<(), FileError> {
        let sgf = record.to_readable_sgf().map_err(|cause| FileError::new(&self.path, cause))?;
        let result = self.hold().and_then(|()| atomic::write_synced(&self.path, &sgf));
        let is_ours = !result.as_ref().is_err_and(|error| error.kind() == ErrorKind::ResourceBusy);
        *lock(&self.latest) = is_ours.then_some(Version { sgf, was_written: result.is_ok() });
        result.map_err(|cause| FileError::new(&self.path, cause))
    }

    /// Gives up the last try, for a record that has been kept elsewhere or is not wanted.
    pub(crate) fn abandon(self) {
        *lock(&self.latest) = None;
    }

    /// Removes a game that never began.
    pub(crate) fn remove(self) {
        let _ = fs::remove_file(&self.path);
        self.abandon();
    }

    pub(crate) fn exists(&self) -> bool {
        self.path.exists()
    }

    fn hold(&mut self) -> io::Result<()> {
        if !self.lock.as_ref().is_some_and(Lock::is_held) {
            fs::create_dir_all(atomic::folder_of(&self.path))?;
            let busy = || io::Error::new(ErrorKind::ResourceBusy, "it is open in another window");
            self.lock = Some(Lock::try_claim(&self.path)?.ok_or_else(busy)?);
        }
        Ok(())
    }
}

/// The record at `path`, and the bytes that it was read from.
pub(super) fn read(path: &Path) -> Result<(Record, Vec<u8>), FileError> {
    let bytes = input::read_file(path).map_err(|cause| FileError::new(path, cause))?;
    let first = format::read(&bytes, Size::STANDARD).next();
    let first = first.ok_or_else(|| FileError::new(path, "it is empty"))?;
    Ok((first.map_err(|cause| FileError::new(path, cause))?, bytes))
}

/// The records in `folder`, with their names. It also clears what killed runs left half written.
pub(super) fn entries_in(folder: &Path) -> Result<Vec<(OsString, DirEntry)>, FileError> {
    let mut records = Vec::new();
    let list = |entry: io::Result<DirEntry>| {
        let entry = entry?;
        match entry.file_name() {
            name if name.as_encoded_bytes().ends_with(b".sgf") => records.push((name, entry)),
            _ => atomic::clear_if_abandoned(&entry),
        }
        Ok(())
    };
    if !is_absent(folder) {
        let listed = fs::read_dir(folder).and_then(|mut entries| entries.try_for_each(list));
        listed.map_err(|cause| FileError::new(folder, cause))?;
    }
    Ok(records)
}

/// A name that is not taken, for something that began at `started`.
pub(super) fn new_path(folder: &Path, started: Timestamp) -> PathBuf {
    loop {
        let start = started.strftime("%Y-%m-%d-%H%M%S");
        let path = folder.join(format!("{start}-{:08x}.sgf", Seed::fresh().0));
        if !path.exists() {
            return path;
        }
    }
}
