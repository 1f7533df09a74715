//! The folder of what engines have found: a JSON file for each game.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{FileError, shared_file};
use crate::format::Record;
use crate::format::text::decode;

const FORMAT: u32 = 1;

/// Stands for a game's start and moves, whatever file or link they come in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GameKey(pub(super) u64);

impl GameKey {
    pub(crate) fn of(record: &Record) -> Self {
        let history = record.history();
        let moves = history.moves().iter().map(|it| format!(" {}{}", it.color, it.action));
        let text =
            format!("{}{} {}", history.start(), moves.collect::<String>(), history.position());
        Self(xxh3_64(text.as_bytes()))
    }
}

impl fmt::Display for GameKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

#[derive(Deserialize, Serialize)]
struct Contents<T> {
    format: u32,
    #[serde(flatten)]
    kept: T,
}

#[derive(Clone)]
pub(crate) struct Analyses(PathBuf);

impl Analyses {
    pub(super) fn in_home(home: &Path) -> Self {
        Self(home.join("analysis"))
    }

    /// What cannot be read is only found again.
    pub(crate) fn load<T: DeserializeOwned + Default>(&self, game: GameKey) -> T {
        parse(shared_file::read(&self.path(game)).unwrap_or_default())
    }

    pub(crate) fn update<T: DeserializeOwned + Serialize + Default>(
        &self,
        game: GameKey,
        change: impl FnOnce(&mut T),
    ) -> Result<(), FileError> {
        let path = self.path(game);
        shared_file::update(&path, |bytes| {
            let mut kept = parse(bytes);
            change(&mut kept);
            serde_json::to_vec(&Contents { format: FORMAT, kept })
                .map_err(|cause| FileError::new(&path, cause))
        })
    }

    fn path(&self, game: GameKey) -> PathBuf {
        self.0.join(format!("{game}.json"))
    }
}

fn parse<T: DeserializeOwned + Default>(bytes: Option<Vec<u8>>) -> T {
    let contents = serde_json::from_str::<Contents<T>>(&decode(&bytes.unwrap_or_default()).text);
    contents.ok().filter(|it| it.format == FORMAT).map(|it| it.kept).unwrap_or_default()
}
