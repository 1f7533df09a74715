//! Keeps other people's text from acting as anything but text.

use console::truncate_str;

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
    let width = console::measure_text_width;
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width(line) + 1 + width(word) <= columns => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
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
}
