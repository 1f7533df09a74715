//! Positions and records, to and from text. docs/formats.md describes each form.

pub(crate) mod decode;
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

pub use link::NoLink;
pub use position_line::ParsePositionError;
pub use read::{MAX_INPUT_BYTES, ReadError, Records, read};
pub use record::Record;
