//! Positions and records, to and from text.

mod position_line;

pub use position_line::ParsePositionError;
