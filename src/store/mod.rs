//! What is kept between runs. docs/reference/storage.md describes each file.

pub(crate) mod analyses;
mod error;
mod folder;
mod games;
pub(crate) mod library;
mod name;
pub(crate) mod progress;
mod record_file;
mod repetition;
mod saved_game;
pub(crate) mod scores;
pub(crate) mod settings;
mod settings_file;
mod shared_file;
pub(crate) mod source;
pub(crate) mod studies;

pub(crate) use error::FileError;
pub(crate) use folder::Store;
pub(crate) use games::{GameAtStake, Listed};
pub(crate) use name::Name;
pub(crate) use record_file::RecordFile;
pub(crate) use saved_game::{Pace, SavedGame, Seat, Unranked};
pub(crate) use settings::{Difficulty, ParseDifficultyError};
pub(crate) use settings_file::SettingsFile;
