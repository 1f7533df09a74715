//! SGF, in the dialects that Hex programs write.
//!
//! `sgf-parse` is not used: it takes a file without `GM` for Go, cannot read Little Golem's
//! unescaped names, and overflows the stack on long games.

mod dialect;
mod read;
mod syntax;
mod write;

pub(super) use dialect::parse_cell;
pub(super) use read::{Collection, loss_by_rewriting, parse_cells};
pub(super) use syntax::{find_game, lacks_opening};
