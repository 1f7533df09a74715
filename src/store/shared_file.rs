//! A file that several runs may read and change at once.

use std::fs;
use std::path::Path;

use super::error::{FileError, is_absent};
use crate::system::lock::Lock;
use crate::system::{atomic, input};

/// `None` if there is no such file yet.
pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>, FileError> {
    let bytes = (!is_absent(path)).then(|| input::read_file(path)).transpose();
    bytes.map_err(|cause| FileError::new(path, cause))
}

/// Reads, changes and writes under one lock, so that no other run's change is lost.
pub(super) fn update(
    path: &Path,
    change: impl FnOnce(Option<Vec<u8>>) -> Result<Vec<u8>, FileError>,
) -> Result<(), FileError> {
    let failure = |cause| FileError::new(path, cause);
    fs::create_dir_all(atomic::folder_of(path)).map_err(failure)?;
    let _lock = Lock::wait_for(path).map_err(failure)?;
    atomic::write_synced(path, change(read(path)?)?).map_err(failure)
}
