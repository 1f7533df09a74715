//! Moves as people type and paste them: `f6 swap c4`, `1. f6 2. swap`, `F6, G4`, `f6g4`.

mod read;
mod syntax;

pub(super) use read::{has_comment_at, read_first};
pub(super) use syntax::is_blank;
