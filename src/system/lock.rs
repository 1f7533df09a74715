//! Claiming a file against other runs of the program.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use super::exit::{Cleanup, uninterrupted};

/// A claim that ends when it is dropped, or when the process dies in any way.
pub(crate) struct Lock {
    _release: Cleanup,
}

impl Lock {
    /// `None` if another run holds `path`. The lock is on a hidden file beside it, because a
    /// lock on the file itself would be lost at its next atomic write.
    pub(crate) fn try_claim(path: &Path) -> io::Result<Option<Self>> {
        let name = path.file_name().ok_or(io::ErrorKind::IsADirectory)?;
        let side = path.with_file_name(OsString::from_iter([".".as_ref(), name, ".lock".as_ref()]));
        uninterrupted(|| {
            let file = loop {
                let file = File::options().append(true).create(true).open(&side)?;
                match file.try_lock() {
                    Err(TryLockError::WouldBlock) => return Ok(None),
                    // The last holder removed it between our opening and locking.
                    Ok(()) if is_unlinked(&file) => {}
                    // A file system without locks is no reason not to play.
                    Ok(()) | Err(TryLockError::Error(_)) => break file,
                }
            };
            let _release = Cleanup::new(move || {
                let _ = fs::remove_file(side);
                drop(file);
            });
            Ok(Some(Self { _release }))
        })
    }
}

#[cfg(unix)]
fn is_unlinked(file: &File) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.metadata().is_ok_and(|metadata| metadata.nlink() == 0)
}

#[cfg(not(unix))]
fn is_unlinked(_: &File) -> bool {
    false
}
