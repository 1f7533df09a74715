//! The learner's path, and all that it leads through.

pub(super) mod course;
pub(super) mod drills;
mod exercise;
pub(super) mod lesson;
pub(super) mod line_view;
pub(super) mod mistakes;
pub(super) mod own_puzzles;
pub(super) mod path;
pub(super) mod placement;
mod puzzle;
pub(super) mod puzzles;
