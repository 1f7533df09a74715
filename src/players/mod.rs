//! The computer's levels and ranks, behind one interface.

mod beginner;
mod classic;
mod easy;
mod hard;
mod level;
mod master;
mod medium;
mod opponent;
#[cfg(test)]
mod original_tests;
mod pie;
mod player;
mod rank;
#[cfg(test)]
mod rank_tests;
pub(crate) mod rating_table;
mod sampling;
mod time_plan;

pub use level::{Level, ParseLevelError};
pub(crate) use master::Master;
pub(crate) use opponent::{Opponent, ParseOpponentError};
pub(crate) use pie::{balanced_openings, proven_openings};
pub use player::{Decision, Player};
pub(crate) use player::{Random, play_out};
#[cfg(feature = "train")]
pub(crate) use rank::Skill;
pub use rank::{ParseRankError, Rank};
pub(crate) use time_plan::time_for_move;
