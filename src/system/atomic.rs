//! Writing a file so that a reader sees the old or the new, never a part.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use super::exit::{lock, uninterrupted};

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
        replace(path, |file| file.write_all(contents.as_ref()), |_| Ok(()))
    })
}

/// For contents that may be too large to hold.
pub(crate) fn write_parts(
    path: &Path,
    mut parts: impl Iterator<Item = io::Result<String>>,
) -> io::Result<()> {
    let fill = |file: &mut File| {
        let mut file = io::BufWriter::new(file);
        parts.try_for_each(|part| file.write_all(part?.as_bytes())).and_then(|()| file.flush())
    };
    replace(path, fill, File::sync_all)
}

/// Returns only once the contents would survive a power cut.
pub(crate) fn write_synced(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    uninterrupted(|| write_synced_in_cleanup(path, contents))
}

/// For a [`Cleanup`](super::exit::Cleanup), which no signal interrupts and which must not wait
/// for one.
pub(crate) fn write_synced_in_cleanup(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    replace(path, |file| file.write_all(contents.as_ref()), File::sync_all)?;
    // The rename is in the folder, which not every system can open or sync.
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
    Ok(())
}

fn replace(
    path: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
    settle: fn(&File) -> io::Result<()>,
) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // A rename would put a plain file in place of a device or a pipe.
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fill(&mut File::create(path)?);
    }
    // A rename asks only the folder's leave, and would replace a file that is protected.
    if existing.as_ref().is_some_and(|metadata| is_read_only(path, metadata)) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let mut draft = new_draft_in(folder_of(&path))?;
    if let Some(metadata) = existing {
        let _ = draft.as_file().set_permissions(metadata.permissions());
    }
    fill(draft.as_file_mut())?;
    settle(draft.as_file())?;
    rename(draft.path(), &path)?;
    draft.disable_cleanup(true);
    Ok(())
}

#[cfg(unix)]
fn is_read_only(path: &Path, metadata: &fs::Metadata) -> bool {
    use rustix::fs::{Access, access};
    // The mode stops the superuser too, and `access` knows whose file it is.
    metadata.permissions().readonly()
        || access(path, Access::WRITE_OK) == Err(rustix::io::Errno::ACCESS)
}

#[cfg(not(unix))]
fn is_read_only(_: &Path, metadata: &fs::Metadata) -> bool {
    metadata.permissions().readonly()
}

/// On Windows, std's rename can often replace a file that a viewer has open, which tempfile's
/// cannot. When it cannot either, the viewer has usually finished reading a moment later.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let retries = if cfg!(windows) { 10 } else { 0 };
    for _ in 0..retries {
        if fs::rename(from, to).is_ok() {
            return Ok(());
        }
        sleep(Duration::from_millis(20));
    }
    fs::rename(from, to)
}

const PREFIX: &str = ".hex-";
const SUFFIX: &str = ".tmp";

/// A hidden file for new contents, which is removed when it is dropped. Its writer holds a lock on
/// it, so one without a lock was left by a run that was killed.
fn new_draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    clear_abandoned(folder);
    loop {
        // `make_in` gives the usual permissions, and errors that do not name the draft.
        let draft = (tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX))
            .make_in(folder, |path| File::create_new(path))?;
        // Until it is locked, another run may take it for abandoned.
        let is_taken = matches!(draft.as_file().try_lock(), Err(TryLockError::WouldBlock));
        if !is_taken && draft.path().exists() {
            return Ok(draft);
        }
    }
}

/// Removes the drafts in `folder` that nobody is writing. It looks once a run.
pub(crate) fn clear_abandoned(folder: &Path) {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !lock(&CLEARED).insert(folder.to_owned()) {
        return;
    }
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .for_each(|entry| clear_if_abandoned(&entry));
}

pub(crate) fn clear_if_abandoned(entry: &fs::DirEntry) {
    let name = entry.file_name();
    if name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX))
        && entry.file_type().is_ok_and(|kind| kind.is_file())
        && let Ok(draft) = File::open(entry.path())
        && draft.try_lock().is_ok()
    {
        let _ = fs::remove_file(entry.path());
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_a_draft_without_a_writer_is_cleared() {
        let root = tempfile::tempdir().unwrap();
        let (first, moved) = (root.path().join("first"), root.path().join("moved"));
        fs::create_dir(&first).unwrap();
        let in_use = new_draft_in(&first).unwrap();
        // A folder is looked at once a run, so it needs a new name.
        fs::rename(&first, &moved).unwrap();
        let [abandoned, other] = [".hex-abc123.tmp", "notes.tmp"].map(|name| moved.join(name));
        fs::write(&abandoned, "").unwrap();
        fs::write(&other, "").unwrap();

        clear_abandoned(&moved);
        assert!(!abandoned.exists() && other.exists());
        assert!(moved.join(in_use.path().file_name().unwrap()).exists());
    }
}
