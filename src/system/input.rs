//! Reading a record's file without trusting its size.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::format::MAX_INPUT_BYTES;

/// Stops just past the size that the parsers refuse.
pub(crate) fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(4096);
    stream.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    read_stream(File::open(path)?)
}
