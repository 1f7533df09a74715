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
mod random;
mod rank;
#[cfg(test)]
mod rank_tests;
pub(crate) mod rating_table;
mod sampling;
mod skill;
mod time_plan;

pub use level::{Level, ParseLevelError};
pub(crate) use master::Master;
pub(crate) use opponent::{Opponent, ParseOpponentError};
pub(crate) use pie::{balanced_openings, proven_openings};
pub(crate) use player::play_out;
pub use player::{Decision, Player};
pub(crate) use random::Random;
pub use rank::{ParseRankError, Rank};
#[cfg(feature = "train")]
pub(crate) use skill::Skill;
pub(crate) use time_plan::time_for_move;
