//! HexWorld and trmph links.

mod read;
mod write;

pub(super) use read::{first_offset, read_first};
pub use write::NoLink;
