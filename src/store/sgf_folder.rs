//! A folder with one SGF file for each thing that it keeps.

use std::path::{Path, PathBuf};
use std::{fs, io};

use jiff::Timestamp;

use super::error::is_absent;
use crate::rng::Seed;

pub(super) fn paths(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if is_absent(folder) {
        return Ok(Vec::new());
    }
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "sgf"));
    Ok(paths)
}

/// A name that is not taken, for something that began at `started`.
pub(super) fn new_path(folder: &Path, started: Timestamp) -> PathBuf {
    loop {
        let path = folder.join(format!(
            "{}-{:08x}.sgf",
            started.strftime("%Y-%m-%d-%H%M%S"),
            Seed::fresh().0
        ));
        if !path.exists() {
            return path;
        }
    }
}
