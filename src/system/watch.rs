//! Waiting for a file to be saved, by rename or in place.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use anyhow::{Context, Result};
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use super::atomic::folder_of;

/// One save is often several events.
const SETTLE: Duration = Duration::from_millis(100);

pub(crate) struct Watcher {
    changes: Receiver<()>,
    _watcher: RecommendedWatcher,
}

impl Watcher {
    /// Watches the file's folder, because a watch on a file dies at its first rename.
    pub(crate) fn of_file(path: &Path) -> Result<Self> {
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        Self::new(folder_of(&path), path.file_name().map(Into::into))
    }

    pub(crate) fn of_folder(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot watch {}", folder.display()))?;
        Self::new(folder, None)
    }

    fn new(folder: &Path, name: Option<OsString>) -> Result<Self> {
        let (sender, changes) = channel();
        let matters = move |event: &notify::Event| {
            let is_ours = |path: &Path| name.is_none() || path.file_name() == name.as_deref();
            // Our own reading causes access events.
            !event.kind.is_access()
                && (event.need_rescan() || event.paths.iter().any(|path| is_ours(path)))
        };
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                if event.is_ok_and(|event| matters(&event)) {
                    let _ = sender.send(());
                }
            })?;
        let watching = watcher.watch(folder, RecursiveMode::NonRecursive);
        watching.with_context(|| format!("cannot watch {}", folder.display()))?;
        Ok(Self { changes, _watcher: watcher })
    }

    pub(crate) fn wait(&self) -> Result<()> {
        self.changes.recv().context("the watch ended")?;
        std::thread::sleep(SETTLE);
        self.changes.try_iter().for_each(drop);
        Ok(())
    }
}
