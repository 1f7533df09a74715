//! Other people's text: reading it, and keeping it from acting as anything but text.

use std::borrow::Cow;

use console::truncate_str;
use textwrap::{Options, WordSplitter};

/// Bytes as text, which is UTF-8 unless a byte order mark says otherwise.
pub(crate) struct Decoded<'a> {
    pub(crate) text: Cow<'a, str>,
    /// Whether some bytes were not text, and became U+FFFD.
    pub(crate) is_damaged: bool,
}

pub(crate) fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    Decoded { text, is_damaged }
}

/// What to tell a person about a file that [`decode`] found damaged.
pub(crate) const NOT_UTF_8: &str =
    "the file is not UTF-8, so some of its letters cannot be shown; convert it to mend them";

/// `text` on one line, without the characters that steer a terminal, reorder what follows them or
/// are illegal in XML.
pub(crate) fn printable(text: &str) -> String {
    let on_one_line = |symbol| if matches!(symbol, '\t' | '\n') { ' ' } else { defused(symbol) };
    text.chars().map(on_one_line).collect()
}

/// `symbol`, unless it is one of those that [`printable`] takes out. Tabs and new lines stay.
pub(super) fn defused(symbol: char) -> char {
    match symbol {
        '\t' | '\n' => symbol,
        '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if symbol.is_control() => '\u{fffd}',
        _ => symbol,
    }
}

/// [`printable`], cut to at most `columns` on a terminal.
pub(crate) fn excerpt(text: &str, columns: usize) -> String {
    // Marks without width could otherwise make it any length.
    let start: String = text.chars().take(4 * columns).collect();
    truncate_str(&printable(&start), columns, "...").into_owned()
}

/// A piece of input, as an error message quotes it.
pub(crate) fn quoted(text: &str) -> String {
    format!("'{}'", excerpt(text, 40))
}

/// `1 move`, `2 moves`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Breaks `text` between words into lines of at most `columns`.
pub(crate) fn wrap(text: &str, columns: usize) -> Vec<String> {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let options =
        Options::new(columns).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    let lines = textwrap::wrap(&words, options).into_iter();
    lines.filter(|line| !line.is_empty()).map(Cow::into_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_lose_their_power() {
        assert_eq!(printable("a\x1b[2J\u{9b}\n\u{202e}é李"), "a\u{fffd}[2J\u{fffd} \u{fffd}é李");
    }

    #[test]
    fn an_excerpt_counts_columns() {
        assert_eq!(excerpt("李李李李李", 7), "李李...");
        assert_eq!(excerpt("seven", 7), "seven");
    }

    #[test]
    fn wrapping_breaks_between_words() {
        assert_eq!(wrap("one two\nthree four", 9), ["one two", "three", "four"]);
    }

    #[test]
    fn a_byte_that_is_not_text_costs_only_itself() {
        let decoded = decode(b"\xef\xbb\xbf\xe5\xb1\xb1 Zo\xeb]");
        assert_eq!((&*decoded.text, decoded.is_damaged), ("山 Zo\u{fffd}]", true));
    }
}
