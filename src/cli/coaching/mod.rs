//! The coach's screens, shared by the menu and the commands.

mod exercise;
pub(super) mod lessons;
pub(super) mod puzzles;
pub(super) mod review;
