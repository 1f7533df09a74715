//! What a person is doing: a game, a lesson, a puzzle, a look at a past game. Commands go in and
//! events come out. Nothing here prints, reads a key, sleeps or searches for long.

mod activity;
mod after_game;
mod command;
mod conclusion;
mod context;
mod course;
pub(crate) mod event;
mod exercise;
mod game;
mod job;
mod launch;
mod lesson;
mod line_view;
mod own_puzzles;
mod past_games;
mod prompt;
mod puzzle;
mod puzzles;
pub(crate) mod remote;
mod replay;
mod review;
pub(crate) mod setup;
pub(crate) mod study;
mod teaching_game;
#[cfg(test)]
mod testing;

pub(crate) use activity::{Activity, Next, OpenGame, Session};
pub(crate) use command::{Command, CommandEntry, CommandTable};
pub(crate) use context::Context;
pub(crate) use job::{Job, JobResult, JobRunner, REVIEW_MOVE_TIME};
pub(crate) use launch::session_for;
pub(crate) use prompt::{NearMiss, Prompt};
