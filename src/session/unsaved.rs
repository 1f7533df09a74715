//! Progress and settings on their way to the store, and which kinds of thing cannot be saved.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::event::{Stored, Warning};
use crate::store::progress::{LearnerProgress, ProgressFile};
use crate::store::settings::Setting;
use crate::store::{FileError, Name, SettingsFile, Store};
use crate::system::exit::{Cleanup, lock};

/// What could not be saved is tried again with the next change, and when the run ends in any way.
pub(super) struct Unsaved {
    changes: Arc<Mutex<Changes>>,
    _last_try: Cleanup,
    /// The kinds whose last save failed.
    failures: BTreeMap<Stored, FileError>,
}

struct Changes {
    progress: BTreeMap<Name, LearnerProgress>,
    settings: Vec<Setting>,
    files: (ProgressFile, SettingsFile),
}

impl Unsaved {
    pub(super) fn new(store: &Store) -> Self {
        let files = (store.progress.clone(), store.settings.clone());
        let changes = Changes { progress: BTreeMap::new(), settings: Vec::new(), files };
        let changes = Arc::new(Mutex::new(changes));
        let left = Arc::clone(&changes);
        let _last_try = Cleanup::final_write(move || {
            let mut left = lock(&left);
            let _ = (left.save_progress(), left.save_settings());
        });
        Self { changes, _last_try, failures: BTreeMap::new() }
    }

    pub(super) fn progress_of(&self, name: &Name) -> LearnerProgress {
        lock(&self.changes).progress.get(name).cloned().unwrap_or_default()
    }

    pub(super) fn add_progress(&self, name: &Name, gain: LearnerProgress) -> Result<(), FileError> {
        let mut changes = lock(&self.changes);
        changes.progress.entry(name.clone()).or_default().add(gain);
        changes.save_progress()
    }

    pub(super) fn change_setting(&self, setting: Setting) -> Result<(), FileError> {
        let mut changes = lock(&self.changes);
        changes.settings.push(setting);
        changes.save_settings()
    }

    /// Returns a warning when saving one kind of thing begins to fail, and not at each failure.
    pub(super) fn note(&mut self, kind: Stored, result: Result<(), FileError>) -> Option<Warning> {
        let Err(error) = result else {
            self.failures.remove(&kind);
            return None;
        };
        self.failures
            .insert(kind, error.clone())
            .is_none()
            .then_some(Warning::CannotSave(kind, error))
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = Warning> {
        self.failures.iter().map(|(&kind, error)| Warning::CannotSave(kind, error.clone()))
    }
}

impl Changes {
    fn save_progress(&mut self) -> Result<(), FileError> {
        while let Some(entry) = self.progress.first_entry() {
            self.files.0.add(entry.key(), entry.get().clone())?;
            entry.remove();
        }
        Ok(())
    }

    fn save_settings(&mut self) -> Result<(), FileError> {
        if !self.settings.is_empty() {
            self.files.1.update(&self.settings)?;
            self.settings.clear();
        }
        Ok(())
    }
}
