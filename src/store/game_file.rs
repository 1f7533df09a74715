//! One saved game's file.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::{FileError, SavedGame, Unranked};
use crate::format;
use crate::rules::Size;
use crate::system::exit::{Cleanup, lock};
use crate::system::lock::Lock;
use crate::system::{atomic, input};

/// The sole right to write one game.
pub(crate) struct GameFile {
    path: PathBuf,
    latest: Arc<Mutex<Option<Version>>>,
    /// Writes the latest version if it is not on disk at the end, be that a Ctrl+C.
    _last_try: Cleanup,
    /// Taken at the first save of a new game, and again if the folder has been deleted.
    lock: Option<Lock>,
}

/// What a save wrote, or failed to.
struct Version {
    sgf: String,
    was_written: bool,
}

impl Version {
    fn is_at(&self, path: &Path) -> bool {
        self.was_written && path.exists()
    }
}

impl GameFile {
    pub(super) fn new(path: PathBuf, claim: Option<Lock>) -> Self {
        let latest = Arc::new(Mutex::new(None::<Version>));
        let (version, target) = (Arc::clone(&latest), path.clone());
        let _last_try = Cleanup::new(move || {
            if let Some(version) = lock(&version).take_if(|version| !version.is_at(&target)) {
                let _ = fs::create_dir_all(atomic::folder_of(&target));
                let _ = atomic::write_synced_in_cleanup(&target, version.sgf);
            }
        });
        Self { path, latest, _last_try, lock: claim }
    }

    /// `None` if the game is in play elsewhere.
    pub(crate) fn claim(path: PathBuf) -> Result<Option<Self>, FileError> {
        let claim = Lock::try_claim(&path).map_err(|cause| FileError::new(&path, cause))?;
        Ok(claim.map(|claim| Self::new(path, Some(claim))))
    }

    pub(crate) fn read(path: &Path) -> Result<SavedGame, FileError> {
        let parse = || {
            let bytes = input::read_file(path).map_err(|cause| cause.to_string())?;
            let record = format::read(&bytes, Size::STANDARD).next().ok_or("it is empty")?;
            SavedGame::of_record(&record.map_err(|cause| cause.to_string())?)
        };
        parse().map_err(|cause| FileError::new(path, cause))
    }

    /// Makes the game at `path` unranked if help could still change its result. Returns whether it did.
    pub(crate) fn mark_helped(path: &Path) -> Result<bool, FileError> {
        if !Self::read(path).is_ok_and(|saved| saved.is_at_stake()) {
            return Ok(false);
        }
        let in_play =
            || FileError::new(path, "that game is in play: type hint or explain at its prompt");
        let mut file = Self::claim(path.to_owned())?.ok_or_else(in_play)?;
        let Some(saved) = file.load().filter(SavedGame::is_at_stake) else {
            return Ok(false);
        };
        file.save(&SavedGame { unranked: Some(Unranked::Help), ..saved }).map(|()| true)
    }

    /// The game as it is now, which may be later than in a list made before the claim.
    pub(crate) fn load(&self) -> Option<SavedGame> {
        Self::read(&self.path).ok()
    }

    pub(crate) fn save(&mut self, saved: &SavedGame) -> Result<(), FileError> {
        let sgf = saved.record().to_sgf();
        let result = self.hold().and_then(|()| atomic::write_synced(&self.path, &sgf));
        let is_ours = !result.as_ref().is_err_and(|error| error.kind() == ErrorKind::ResourceBusy);
        *lock(&self.latest) = is_ours.then_some(Version { sgf, was_written: result.is_ok() });
        result.map_err(|cause| FileError::new(&self.path, cause))
    }

    pub(crate) fn exists(&self) -> bool {
        self.path.exists()
    }

    fn hold(&mut self) -> io::Result<()> {
        if !self.lock.as_ref().is_some_and(Lock::is_held) {
            fs::create_dir_all(atomic::folder_of(&self.path))?;
            let busy = || io::Error::new(ErrorKind::ResourceBusy, "it is in play elsewhere");
            self.lock = Some(Lock::try_claim(&self.path)?.ok_or_else(busy)?);
        }
        Ok(())
    }
}
