//! The files of a training run.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::episode::Episode;
use crate::net::weights::Weights;
use crate::system::atomic;
use crate::system::lock::Lock;

/// The network as it was after the last round.
pub(super) const LATEST: &str = "latest.net";
/// The last network to pass the gate.
pub(super) const BEST: &str = "best.net";
/// The network from before the stored games, which stands in for the earlier ones.
pub(super) const FIRST: &str = "first.net";
const GAMES: &str = "games";

pub(super) struct Folder {
    path: PathBuf,
    _lock: Lock,
}

impl Folder {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        fs::create_dir_all(path.join(GAMES))?;
        let lock = Lock::try_claim(&path.join(LATEST))?;
        let lock = lock.ok_or(io::Error::other("another run is using it"))?;
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    pub(super) fn load(&self, name: &str) -> io::Result<Option<Weights>> {
        let invalid = |cause| {
            let cause = format!("{name} is no network: {cause}; move it away to go on without it");
            io::Error::new(ErrorKind::InvalidData, cause)
        };
        match fs::read(self.path.join(name)) {
            Ok(bytes) => Weights::from_bytes(&bytes).map(Some).map_err(invalid),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub(super) fn save(&self, name: &str, weights: &Weights) -> io::Result<()> {
        if !weights.is_sound() {
            return Err(io::Error::other("the weights overflowed; try a lower --learning-rate"));
        }
        atomic::write_synced(&self.path.join(name), weights.to_bytes())
    }

    /// Stores a round's games. `first` counts the games before them.
    pub(super) fn save_games(&self, first: u64, episodes: &[Episode]) -> io::Result<()> {
        let lines: String = episodes.iter().map(|game| format!("{game}\n")).collect();
        atomic::write(&self.games_path(first), lines)
    }

    /// The last `count` games before number `end`, oldest first, less any that are damaged.
    pub(super) fn games_before(&self, end: u64, count: usize) -> io::Result<Vec<Episode>> {
        let (mut rounds, mut episodes) = (self.rounds()?, Vec::new());
        rounds.retain(|&first| first < end);
        while let Some(round) = rounds.pop().filter(|_| episodes.len() < count) {
            let bytes = fs::read(self.games_path(round))?;
            let text = String::from_utf8_lossy(&bytes);
            episodes.extend(text.lines().rev().filter_map(Episode::parse));
        }
        episodes.truncate(count);
        episodes.reverse();
        Ok(episodes)
    }

    /// Deletes the rounds that began before game number `first`.
    pub(super) fn discard_games(&self, first: u64) -> io::Result<()> {
        let mut old = self.rounds()?.into_iter().filter(|&round| round < first);
        old.try_for_each(|round| fs::remove_file(self.games_path(round)))
    }

    /// The number of the first game of each stored round, in order.
    fn rounds(&self) -> io::Result<Vec<u64>> {
        let mut rounds = Vec::new();
        for entry in fs::read_dir(self.path.join(GAMES))? {
            let path = entry?.path();
            let number = path.file_stem().and_then(|stem| stem.to_str()?.parse().ok());
            rounds.extend(number.filter(|&first| self.games_path(first) == path));
        }
        rounds.sort_unstable();
        Ok(rounds)
    }

    fn games_path(&self, first: u64) -> PathBuf {
        self.path.join(GAMES).join(format!("{first:010}.txt"))
    }
}
