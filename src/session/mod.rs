//! What a person is doing: a game, a lesson, a puzzle, an analysis. Commands go in and
//! events come out. Nothing here prints, reads a key, sleeps or searches for long.

mod activity;
pub(crate) mod analysis_board;
mod command;
mod context;
pub(crate) mod event;
mod job;
mod learn;
mod my_games;
pub(crate) mod play;
mod prompt;
#[cfg(test)]
mod testing;
mod unsaved;

pub(crate) use activity::{Activity, Next, OpenGame, Session};
pub(crate) use command::{Command, CommandEntry, CommandTable};
pub(crate) use context::Context;
pub(crate) use job::{Job, JobId, JobResult, JobRunner, Priority};
pub(crate) use learn::path::NextStep;
pub(crate) use prompt::{NearMiss, Prompt, QUIT_WORDS};
