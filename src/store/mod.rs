//! What is kept between runs. docs/storage.md describes each file.

mod games;
mod name;
pub(crate) mod progress;
mod saved_game;
pub(crate) mod scores;
pub(crate) mod settings;

use std::path::PathBuf;

pub(crate) use games::{Damage, GameFile, Games, Listed};
pub(crate) use name::Name;
pub(crate) use saved_game::{SavedGame, Seat, Unranked};

/// The data folder: `HEX_HOME`, else `hex` in the system's place for such folders.
pub(crate) fn home() -> PathBuf {
    let chosen = std::env::var_os("HEX_HOME").filter(|path| !path.is_empty());
    let usual = || dirs::data_dir().map_or_else(|| ".hex".into(), |data| data.join("hex"));
    chosen.map_or_else(usual, PathBuf::from)
}
