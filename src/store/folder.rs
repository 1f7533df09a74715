//! The data folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use jiff::Timestamp;

use super::analyses::Analyses;
use super::error::FileError;
use super::games::Games;
use super::library::{self, Index, Reach};
use super::progress::ProgressFile;
use super::record_file::new_path;
use super::settings_file::SettingsFile;
use super::studies::Studies;
use crate::system::atomic;
use crate::system::lock::Lock;

/// Everything in one data folder.
pub(crate) struct Store {
    home: PathBuf,
    pub(crate) games: Games,
    pub(crate) studies: Studies,
    pub(crate) analyses: Analyses,
    pub(crate) progress: ProgressFile,
    pub(crate) settings: SettingsFile,
}

impl Store {
    /// The user's own.
    pub(crate) fn open() -> Self {
        Self::open_at(&home())
    }

    /// Also clears what killed runs left half written. The folder is made at the first write.
    pub(crate) fn open_at(home: &Path) -> Self {
        atomic::clear_abandoned(home);
        Self {
            home: home.to_owned(),
            games: Games::in_home(home),
            studies: Studies::in_home(home),
            analyses: Analyses::in_home(home),
            progress: ProgressFile::in_home(home),
            settings: SettingsFile::in_home(home),
        }
    }

    pub(crate) fn home(&self) -> &Path {
        &self.home
    }

    pub(crate) fn index(&self, reach: Reach) -> Result<Index, FileError> {
        Index::open(&self.home, reach)
    }

    /// Whether games may have been imported.
    pub(crate) fn has_library(&self) -> bool {
        self.home.join(library::FILE).exists()
    }

    /// Whether nobody has played a game or a lesson here, or chosen a setting.
    pub(crate) fn is_new(&self) -> bool {
        ![self.games.folder(), self.progress.path(), self.settings.path()]
            .into_iter()
            .any(Path::exists)
    }

    /// Takes a saved game or a study out of every list. It is only moved, and the new path is returned.
    pub(crate) fn delete(&self, path: &Path) -> Result<PathBuf, FileError> {
        let folder = self.games.folder().with_file_name("deleted");
        let mut target = folder.join(path.file_name().unwrap_or_default());
        // A window that was still open may have saved a deleted study again.
        if target.exists() {
            target = new_path(&folder, Timestamp::now());
        }
        let delete = || {
            let _lock = Lock::try_claim(path)?.ok_or(io::Error::other("it is open elsewhere"))?;
            fs::create_dir_all(&folder).and_then(|()| fs::rename(path, &target))
        };
        delete().map(|()| target.clone()).map_err(|cause| FileError::new(path, cause))
    }

    /// Whether `path` leads to a saved game or study, the library, the progress or the settings.
    pub(crate) fn holds(&self, path: &Path) -> bool {
        let Ok(file) = path.canonicalize() else {
            return false;
        };
        let is_game = |games: &Path| {
            file.parent() == Some(games) && file.extension().is_some_and(|ending| ending == "sgf")
        };
        let places = [
            self.games.folder(),
            self.studies.folder(),
            &self.home.join(library::FILE),
            self.progress.path(),
            self.settings.path(),
        ];
        let mut places = places.into_iter().filter_map(|place| place.canonicalize().ok());
        places.any(|place| place == file || is_game(&place))
    }
}

/// `HEX_HOME`, else `hex` in the system's place for such folders.
fn home() -> PathBuf {
    let chosen = std::env::var_os("HEX_HOME").filter(|path| !path.is_empty());
    let usual = || dirs::data_dir().map_or_else(|| ".hex".into(), |data| data.join("hex"));
    chosen.map_or_else(usual, PathBuf::from)
}
