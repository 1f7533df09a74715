//! HexWorld and trmph links.

mod read;
mod write;

pub(super) use read::{find, read_first};
pub use write::NoLink;
