//! Lessons and puzzles, which are both made of exercises.

pub(super) mod course;
mod exercise;
pub(super) mod lesson;
pub(super) mod line_view;
pub(super) mod own_puzzles;
mod puzzle;
pub(super) mod puzzles;
