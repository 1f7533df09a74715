//! Positions and records, to and from text. docs/formats.md describes each form.

pub(crate) mod address;
mod bounds;
pub(crate) mod decode;
mod error;
pub(crate) mod event;
mod line;
mod link;
mod move_list;
mod position_line;
mod read;
pub(crate) mod record;
mod sgf;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod tree;

pub use bounds::MAX_INPUT_BYTES;
pub use error::ReadError;
pub use link::NoLink;
pub use position_line::ParsePositionError;
pub use read::{Records, read};
pub use record::Record;
