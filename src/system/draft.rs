//! The hidden file that new contents are written to before it takes the real file's place.
//!
//! Its writer holds a lock on it, so one without a lock was left by a run that was killed.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::NamedTempFile;

use super::exit::lock;

const PREFIX: &str = ".hex-";
const SUFFIX: &str = ".tmp";

/// A new draft, which is removed when it is dropped.
pub(super) fn create_in(folder: &Path) -> io::Result<NamedTempFile> {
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
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::open(entry.path())
            && draft.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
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
        let in_use = create_in(&first).unwrap();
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
