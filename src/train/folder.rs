//! The files of a training run.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::episode::Episode;
use crate::net::weights::Weights;

/// The network as it was after the last round.
pub(super) const LATEST: &str = "latest.net";
/// The last network to pass the gate.
pub(super) const BEST: &str = "best.net";
const GAMES: &str = "games";

pub(super) struct Folder(PathBuf);

impl Folder {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        fs::create_dir_all(path.join(GAMES))?;
        Ok(Self(path.to_owned()))
    }

    pub(super) fn load(&self, name: &str) -> io::Result<Option<Weights>> {
        let invalid = || io::Error::new(ErrorKind::InvalidData, format!("{name} is no network"));
        match fs::read(self.0.join(name)) {
            Ok(bytes) => Weights::from_bytes(&bytes).map(Some).ok_or_else(invalid),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub(super) fn save(&self, name: &str, weights: &Weights) -> io::Result<()> {
        self.write(Path::new(name), &weights.to_bytes())
    }

    /// Stores a round's games. `first` counts the games before them.
    pub(super) fn save_games(&self, first: u64, episodes: &[Episode]) -> io::Result<()> {
        let lines: String = episodes.iter().map(|game| format!("{game}\n")).collect();
        self.write(
            &Path::new(GAMES).join(format!("{first:010}.txt")),
            lines.as_bytes(),
        )
    }

    /// The last `count` games, oldest first, less any that are damaged.
    pub(super) fn recent_games(&self, count: usize) -> io::Result<Vec<Episode>> {
        let files = fs::read_dir(self.0.join(GAMES))?.map(|entry| Ok(entry?.path()));
        let mut files = files.collect::<io::Result<Vec<_>>>()?;
        files.sort();
        let mut episodes = Vec::new();
        while let Some(file) = files.pop().filter(|_| episodes.len() < count) {
            let bytes = fs::read(file)?;
            let text = String::from_utf8_lossy(&bytes);
            episodes.extend(text.lines().rev().filter_map(Episode::parse));
        }
        episodes.truncate(count);
        episodes.reverse();
        Ok(episodes)
    }

    /// Being stopped at any moment leaves the old file or the new one.
    fn write(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        let draft = self.0.join("draft.tmp");
        fs::write(&draft, bytes)?;
        fs::rename(draft, self.0.join(name))
    }
}
