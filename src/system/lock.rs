//! Claiming a file against other runs of the program.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use same_file::Handle;

use super::exit::{Cleanup, uninterrupted};

/// Far longer than any update takes.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// A claim that ends when it is dropped, or when the process dies in any way.
pub(crate) struct Lock {
    file: Arc<LockFile>,
    _remove: Cleanup,
}

impl Lock {
    /// `None` if another run holds `path`. The lock is on a hidden file beside it, because a
    /// lock on the file itself would be lost at its next atomic write.
    pub(crate) fn try_claim(path: &Path) -> io::Result<Option<Self>> {
        let name = path.file_name().ok_or(io::ErrorKind::IsADirectory)?;
        let side = path.with_file_name(OsString::from_iter([".".as_ref(), name, ".lock".as_ref()]));
        uninterrupted(|| {
            let file = loop {
                let file = LockFile::open(&side)?;
                match file.handle.as_file().try_lock() {
                    Err(TryLockError::WouldBlock) => return Ok(None),
                    // The last holder removed it between our opening and locking.
                    Ok(()) if !file.is_in_place() => {}
                    // A file system without locks is no reason not to play.
                    Ok(()) | Err(TryLockError::Error(_)) => break Arc::new(file),
                }
            };
            let held = Arc::clone(&file);
            Ok(Some(Self { file, _remove: Cleanup::new(move || held.remove()) }))
        })
    }

    /// Waits for its turn at a file that each run holds only for one update.
    pub(crate) fn wait_for(path: &Path) -> io::Result<Self> {
        let started = Instant::now();
        // A blocking lock would keep Ctrl+C waiting too.
        while started.elapsed() < LONGEST_WAIT {
            match Self::try_claim(path)? {
                Some(lock) => return Ok(lock),
                None => sleep(Duration::from_millis(2)),
            }
        }
        Err(io::Error::new(io::ErrorKind::TimedOut, "another run of hex keeps it locked"))
    }

    /// False once its folder has been deleted or moved.
    pub(crate) fn is_held(&self) -> bool {
        self.file.is_in_place()
    }
}

struct LockFile {
    path: PathBuf,
    handle: Handle,
}

impl LockFile {
    fn open(path: &Path) -> io::Result<Self> {
        // Windows locks no file that is open only for appending.
        let file = File::options().read(true).append(true).create(true).open(path)?;
        Ok(Self { path: path.to_owned(), handle: Handle::from_file(file)? })
    }

    /// Whether the path still leads to the file that was opened.
    fn is_in_place(&self) -> bool {
        Handle::from_path(&self.path).is_ok_and(|found| found == self.handle)
    }

    fn remove(&self) {
        if self.is_in_place() {
            let _ = fs::remove_file(&self.path);
        }
    }
}
