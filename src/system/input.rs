//! Reading files and lines of any length and any bytes in bounded memory.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use crate::format::MAX_INPUT_BYTES;
use crate::format::text::decode;

/// In bytes, for a pipe and the keyboard alike.
pub(crate) const LONGEST_LINE: usize = 16 << 10;

/// Stops just past the size that the parsers refuse.
pub(crate) fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(4096);
    stream.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    read_stream(File::open(path)?)
}

/// A line that was longer than [`LONGEST_LINE`], with its start.
pub(crate) struct TooLong(String);

/// The next line without its ending, or `None` at the end of input.
pub(crate) fn read_whole_line(input: &mut impl BufRead) -> Option<Result<String, TooLong>> {
    read_bounded(input, LONGEST_LINE)
}

fn read_bounded(input: &mut impl BufRead, longest: usize) -> Option<Result<String, TooLong>> {
    let mut bytes = Vec::new();
    let count = input.take(longest as u64).read_until(b'\n', &mut bytes);
    count.ok().filter(|&count| count > 0)?;
    let line = decode(&bytes).text.trim_end_matches(['\r', '\n']).to_owned();
    let is_cut = bytes.len() == longest && bytes.last() != Some(&b'\n');
    Some(if is_cut && input.skip_until(b'\n').ok()? > 0 { Err(TooLong(line)) } else { Ok(line) })
}

/// The same for a parser of words. The excess of a long line becomes U+FFFD, which none accepts.
pub(crate) fn read_line(input: &mut impl BufRead) -> Option<String> {
    read_long_line(input, LONGEST_LINE)
}

pub(crate) fn read_long_line(input: &mut impl BufRead, longest: usize) -> Option<String> {
    Some(read_bounded(input, longest)?.unwrap_or_else(|TooLong(start)| start + "\u{fffd}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_cut_and_spoiled_and_the_next_is_whole() {
        let text = format!("c3{}x\nd4\r\ne5", " ".repeat(100_000));
        let mut input = text.as_bytes();
        let long = read_line(&mut input).unwrap();
        assert!(long.len() < 20_000 && long.ends_with('\u{fffd}'));
        assert_eq!(read_line(&mut input).as_deref(), Some("d4"));
        assert_eq!(read_line(&mut input).as_deref(), Some("e5"));
        assert_eq!(read_line(&mut input), None);
    }
}
