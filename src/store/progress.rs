//! How far each player has come in the lessons and puzzles.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Name;
use crate::format::decode::decode;
use crate::system::{atomic, input};

const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Progress {
    /// The ids of the finished lessons.
    pub(crate) lessons: BTreeSet<String>,
    /// By grade.
    pub(crate) puzzles: BTreeMap<String, PuzzleCount>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub(crate) struct PuzzleCount {
    pub(crate) tried: u32,
    /// At the first try, without help.
    pub(crate) solved: u32,
}

#[derive(Deserialize, Serialize)]
struct Contents {
    format: u32,
    players: BTreeMap<String, Progress>,
}

pub(crate) struct ProgressFile(PathBuf);

impl ProgressFile {
    pub(crate) fn in_home(home: &Path) -> Self {
        Self(home.join("progress.json"))
    }

    pub(crate) fn load(&self, name: &Name) -> io::Result<Progress> {
        Ok(self.contents()?.players.remove(&name.to_string()).unwrap_or_default())
    }

    /// Reads afresh first, so that another run's progress is kept. A damaged file is left alone.
    pub(crate) fn update(&self, name: &Name, change: impl FnOnce(&mut Progress)) -> io::Result<()> {
        let mut contents = self.contents()?;
        change(contents.players.entry(name.to_string()).or_default());
        fs::create_dir_all(atomic::folder_of(&self.0))?;
        atomic::write_synced(&self.0, serde_json::to_string_pretty(&contents)? + "\n")
    }

    fn contents(&self) -> io::Result<Contents> {
        let bytes = match input::read_file(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Contents { format: FORMAT, players: BTreeMap::new() });
            }
            bytes => bytes?,
        };
        match serde_json::from_str::<Contents>(&decode(&bytes)) {
            Ok(contents) if contents.format <= FORMAT => Ok(contents),
            Ok(_) => Err(io::Error::other("progress.json needs a newer hex")),
            Err(cause) => Err(io::Error::other(format!("progress.json is damaged: {cause}"))),
        }
    }
}
