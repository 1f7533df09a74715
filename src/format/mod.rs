//! Positions and records, to and from text. docs/reference/formats.md describes each form.
//!
//! ```
//! use hexboard::format::read;
//! use hexboard::rules::Size;
//!
//! let record = read(b"f6 swap c4", Size::STANDARD).next().ok_or("no game")??;
//! assert!(record.to_sgf().ends_with(";B[f6];W[swap-pieces];B[c4])\n"));
//! assert_eq!(record.truncated(1).to_link()?, "https://hexworld.org/board/#11c1,f6");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod address;
pub(crate) mod archive;
pub(crate) mod day;
mod error;
pub(crate) mod event;
mod json;
mod line;
pub(crate) mod link;
mod move_list;
mod playhex;
mod position_line;
mod read;
pub(crate) mod record;
mod sgf;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod tree;

pub(crate) use error::Flaw;
pub(crate) use error::MAX_INPUT_BYTES;
pub use error::ReadError;
pub use link::NoLink;
pub use position_line::ParsePositionError;
pub use read::{Records, read};
pub(crate) use read::{is_drawing, loss_by_rewriting};
pub use record::Record;
