//! Teaching: explanations, hints, reviews, lessons and puzzles. docs/learning.md describes each.

pub(crate) mod adviser;
pub(crate) mod challenge;
mod connection;
pub(crate) mod explain;
pub(crate) mod glossary;
pub(crate) mod hint;
pub(crate) mod kept;
pub(crate) mod lesson;
pub(crate) mod practice;
pub(crate) mod puzzle;
pub(crate) mod reason;
pub(crate) mod review;
mod routes;
pub(crate) mod statistics;
pub(crate) mod swap_map;
pub(crate) mod variation;
mod words;

/// The "How to Play" text. A form feed ends each screen.
pub(crate) const GUIDE: &str = include_str!("guide.txt");
