//! One saved game's file.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::{FileError, SavedGame};
use crate::format;
use crate::rules::Size;
use crate::system::lock::Lock;
use crate::system::{atomic, input};

/// The sole right to write one game.
pub(crate) struct GameFile {
    path: PathBuf,
    /// Taken at the first save of a new game, and again if the folder has been deleted.
    lock: Option<Lock>,
}

impl GameFile {
    pub(super) fn unwritten(path: PathBuf) -> Self {
        Self { path, lock: None }
    }

    /// `None` if the game is in play elsewhere.
    pub(crate) fn claim(path: PathBuf) -> Result<Option<Self>, FileError> {
        let lock = Lock::try_claim(&path).map_err(|cause| FileError::new(&path, cause))?;
        Ok(lock.map(|lock| Self { lock: Some(lock), ..Self::unwritten(path) }))
    }

    pub(crate) fn read(path: &Path) -> Result<SavedGame, FileError> {
        let parse = || {
            let bytes = input::read_file(path).map_err(|cause| cause.to_string())?;
            let record = format::read(&bytes, Size::STANDARD).next().ok_or("it is empty")?;
            SavedGame::of_record(&record.map_err(|cause| cause.to_string())?)
        };
        parse().map_err(|cause| FileError::new(path, cause))
    }

    /// The game as it is now, which may be later than in a list made before the claim.
    pub(crate) fn load(&self) -> Option<SavedGame> {
        Self::read(&self.path).ok()
    }

    pub(crate) fn save(&mut self, saved: &SavedGame) -> Result<(), FileError> {
        let sgf = saved.record().to_sgf();
        let result = self.hold().and_then(|()| atomic::write_synced(&self.path, &sgf));
        result.map_err(|cause| FileError::new(&self.path, cause))
    }

    fn hold(&mut self) -> io::Result<()> {
        if !self.lock.as_ref().is_some_and(Lock::is_held) {
            fs::create_dir_all(atomic::folder_of(&self.path))?;
            let busy = || io::Error::new(io::ErrorKind::ResourceBusy, "it is in play elsewhere");
            self.lock = Some(Lock::try_claim(&self.path)?.ok_or_else(busy)?);
        }
        Ok(())
    }
}
