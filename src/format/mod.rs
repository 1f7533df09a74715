//! Positions and records, to and from text. docs/formats.md describes each form.

pub(crate) mod decode;
mod error;
pub(crate) mod event;
mod link;
mod move_list;
mod position_line;
mod read;
pub(crate) mod record;
#[cfg(test)]
mod round_trips;
mod sgf;
pub(crate) mod text;
mod tree;

pub use error::ReadError;
pub use link::NoLink;
pub use position_line::ParsePositionError;
pub use read::{MAX_INPUT_BYTES, Records, read};
pub use record::Record;
