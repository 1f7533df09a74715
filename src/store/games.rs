//! The folder of saved games.

use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::error::FileError;
use super::record_file::{self, RecordFile};
use super::{SavedGame, Unranked};

pub(crate) struct Games {
    folder: PathBuf,
}

/// A saved game, and where it is.
#[derive(Clone)]
pub(crate) struct Listed {
    pub(crate) path: PathBuf,
    pub(crate) saved: SavedGame,
}

impl Games {
    pub(super) fn in_home(home: &Path) -> Self {
        Self { folder: home.join("games") }
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// A file for a game that began at `started`. Nothing is written until it is saved.
    pub(crate) fn new_file(&self, started: Timestamp) -> RecordFile {
        RecordFile::new_in(&self.folder, started)
    }
}

impl Listed {
    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        let saved = SavedGame::of_record(&record_file::read(path)?.0);
        Ok(Self { saved: saved.map_err(|cause| FileError::new(path, cause))?, path: path.into() })
    }
}

/// A ranked game that help could still decide. Nobody can play on in it while this is held.
pub(crate) struct GameAtStake {
    file: RecordFile,
    saved: SavedGame,
}

impl GameAtStake {
    /// `None` if the game at `path` is over, or unranked already.
    pub(crate) fn claim(path: &Path) -> Result<Option<Self>, FileError> {
        let at_stake = || Some(Listed::read(path).ok()?.saved).filter(SavedGame::is_at_stake);
        if at_stake().is_none() {
            return Ok(None);
        }
        let in_play =
            || FileError::new(path, "that game is in play: type hint or explain at its prompt");
        let file = RecordFile::claim(path)?.ok_or_else(in_play)?;
        Ok(at_stake().map(|saved| Self { file, saved }))
    }

    pub(crate) fn unrank(mut self) -> Result<(), FileError> {
        let helped = SavedGame { unranked: Some(Unranked::Help), ..self.saved };
        let result = self.file.save(&helped.record());
        // If that failed, no help is given, so the game must stay as it was.
        self.file.abandon();
        result
    }
}
