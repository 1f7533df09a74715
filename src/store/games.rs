//! The folder of saved games.

use std::cmp::Reverse;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::thread;

use jiff::Timestamp;

use super::SavedGame;
use crate::format;
use crate::limits::all_threads;
use crate::rng::Seed;
use crate::rules::Size;
use crate::system::lock::Lock;
use crate::system::{atomic, input};

pub(crate) struct Games {
    folder: PathBuf,
}

/// A saved game, and where it is.
pub(crate) struct Listed {
    pub(crate) path: PathBuf,
    pub(crate) saved: SavedGame,
}

/// A file that is no saved game. It is left as it is.
pub(crate) struct Damage {
    pub(crate) path: PathBuf,
    pub(crate) cause: String,
}

/// The sole right to write one game.
pub(crate) struct GameFile {
    path: PathBuf,
    _lock: Lock,
}

impl Games {
    pub(crate) fn in_home(home: &Path) -> Self {
        Self { folder: home.join("games") }
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// Every game, the latest played first, and the files that could not be read.
    pub(crate) fn list(&self) -> (Vec<Listed>, Vec<Damage>) {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let is_sgf = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "sgf");
        let paths: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_sgf).collect();
        let share = paths.len().div_ceil(all_threads().get()).max(500);
        let (mut games, mut damaged) = (Vec::with_capacity(paths.len()), Vec::new());
        thread::scope(|scope| {
            let read_all =
                |paths: &[PathBuf]| paths.iter().map(|path| Self::load(path)).collect::<Vec<_>>();
            let readers: Vec<_> =
                paths.chunks(share).map(|paths| scope.spawn(move || read_all(paths))).collect();
            let results = readers.into_iter().flat_map(|reader| reader.join().unwrap_or_default());
            for (path, result) in paths.iter().cloned().zip(results) {
                match result {
                    Ok(saved) => games.push(Listed { path, saved }),
                    Err(cause) => damaged.push(Damage { path, cause }),
                }
            }
        });
        games.sort_by_cached_key(|game| Reverse((game.saved.last_played, game.saved.started)));
        (games, damaged)
    }

    pub(crate) fn load(path: &Path) -> Result<SavedGame, String> {
        let bytes = input::read_file(path).map_err(|cause| cause.to_string())?;
        let record = format::read(&bytes, Size::STANDARD).next().ok_or("it is empty")?;
        SavedGame::of_record(&record.map_err(|cause| cause.to_string())?)
    }

    /// Claims a new file for a game that began at `started`.
    pub(crate) fn create(&self, started: Timestamp) -> io::Result<GameFile> {
        fs::create_dir_all(&self.folder)?;
        loop {
            let name =
                format!("{}-{:08x}.sgf", started.strftime("%Y-%m-%d-%H%M%S"), Seed::fresh().0);
            let path = self.folder.join(name);
            if let Some(file) = GameFile::claim(path)?.filter(|file| !file.path.exists()) {
                return Ok(file);
            }
        }
    }
}

impl GameFile {
    /// `None` if the game is in play elsewhere.
    pub(crate) fn claim(path: PathBuf) -> io::Result<Option<Self>> {
        Ok(Lock::try_claim(&path)?.map(|lock| Self { path, _lock: lock }))
    }

    /// The game as it is now, which may be later than in a list made before the claim.
    pub(crate) fn load(&self) -> Option<SavedGame> {
        Games::load(&self.path).ok()
    }

    pub(crate) fn save(&self, saved: &SavedGame) -> io::Result<()> {
        atomic::write_synced(&self.path, saved.record().to_sgf())
    }
}
