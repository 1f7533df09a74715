//! Writing a file so that a reader sees the old or the new, never a part.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::exit::uninterrupted;

/// The folder that holds `path`; the parent of a bare name is "", which nothing can open.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    write_from(Instant::now(), path, contents)
}

/// Waits until `earliest` first. Ctrl+C meanwhile does not lose the write.
pub(crate) fn write_from(
    earliest: Instant,
    path: &Path,
    contents: impl AsRef<[u8]>,
) -> io::Result<()> {
    uninterrupted(|| {
        sleep(earliest.saturating_duration_since(Instant::now()));
        replace(path, contents.as_ref(), |_| Ok(()))
    })
}

/// Returns only once the contents would survive a power cut.
pub(crate) fn write_synced(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    uninterrupted(|| {
        replace(path, contents.as_ref(), File::sync_all)?;
        // The rename is in the folder, which not every system can open or sync.
        let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
        Ok(())
    })
}

fn replace(path: &Path, contents: &[u8], settle: fn(&File) -> io::Result<()>) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // A rename would put a plain file in place of a device or a pipe.
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fs::write(path, contents);
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // `make_in` gives the usual permissions, and errors that do not name the temporary file.
    let mut draft = (tempfile::Builder::new().prefix(".hex-").suffix(".tmp"))
        .make_in(folder_of(&path), |draft| File::create_new(draft))?;
    if let Some(metadata) = existing {
        let _ = draft.as_file().set_permissions(metadata.permissions());
    }
    draft.as_file_mut().write_all(contents)?;
    settle(draft.as_file())?;
    // Windows refuses the rename while a viewer is reading the old file.
    let mut retries = if cfg!(windows) { 10 } else { 0 };
    loop {
        match draft.persist(&path) {
            Ok(_) => return Ok(()),
            Err(failure) if retries == 0 => return Err(failure.error),
            Err(failure) => draft = failure.file,
        }
        retries -= 1;
        sleep(Duration::from_millis(20));
    }
}
