//! Reading lines of any length and any bytes in bounded memory.

use std::io::{BufRead, Read};

const LONGEST: u64 = 16 << 10;

/// The next line without its ending, or `None` at the end of input. Bytes that are not UTF-8
/// become U+FFFD, and so does the excess of a long line, so that no parser accepts it.
pub(crate) fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    input.take(LONGEST).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
    if bytes.len() as u64 == LONGEST && bytes.last() != Some(&b'\n') {
        input.skip_until(b'\n').ok()?;
        bytes.push(0xff);
    }
    let line = String::from_utf8_lossy(&bytes);
    Some(line.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).to_owned())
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
