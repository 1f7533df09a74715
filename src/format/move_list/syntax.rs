//! A move list's text to its header tags and its words. Nothing here knows a move.

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// A header entry in the style of PGN, like `[Red "Ann"]`.
pub(super) struct Tag<'a> {
    pub(super) name: &'a str,
    pub(super) value: &'a str,
}

pub(super) enum Token<'a> {
    Tag(Tag<'a>),
    Word(&'a str),
}

/// Whether `text` holds nothing but white space and comments.
pub(crate) fn is_blank(text: &str) -> bool {
    split_token(text).is_none()
}

/// The first token that is no comment, and what follows it.
pub(super) fn split_token(mut text: &str) -> Option<(Token<'_>, &str)> {
    loop {
        if let Some((tag, rest)) = split_tag(text) {
            return Some((Token::Tag(tag), rest));
        }
        let first = text.chars().next()?;
        let skipped =
            if is_separator(first) { Some(first.len_utf8()) } else { comment_length(text) };
        let Some(length) = skipped else {
            let ends =
                |&(offset, symbol): &_| offset > 0 && (is_separator(symbol) || symbol == '{');
            let end = text.char_indices().find(ends).map_or(text.len(), |(offset, _)| offset);
            return Some((Token::Word(&text[..end]), &text[end..]));
        };
        text = &text[length..];
    }
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ",;|[]\"'`‘’“”".contains(symbol)
}

/// A comment is in braces, or runs from `#` to the line's end. `#3` is a move's number.
fn comment_length(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'#', b'0'..=b'9', ..] => None,
        [b'#', ..] => Some(text.find(LINE_ENDS).unwrap_or(text.len())),
        [b'{', ..] => text.find('}').map(|offset| offset + 1),
        _ => None,
    }
}

fn split_tag(text: &str) -> Option<(Tag<'_>, &str)> {
    let inside = text.strip_prefix('[')?;
    let (name, rest) = inside.split_at(inside.bytes().take_while(u8::is_ascii_alphabetic).count());
    let (value, rest) = rest.strip_prefix(' ')?.trim_start().strip_prefix('"')?.split_once('"')?;
    let rest = rest.strip_prefix(']').filter(|_| !name.is_empty())?;
    Some((Tag { name, value }, rest))
}
