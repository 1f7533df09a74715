//! Moves as people type and paste them: `f6 swap c4`, `1. f6 2. swap`, `F6, G4`, `f6g4`.

use crate::format::address;
use crate::format::error::{Bound, Flaw, ReadError};
use crate::format::event::{Action, Event, parse_color};
use crate::format::line::Line;
use crate::format::record::Record;
use crate::format::text::quoted;
use crate::rules::{ByColor, Color, Size};

/// Marks that judge a move or close a sentence.
const MARKS: [char; 8] = ['!', '?', '+', '#', '*', '.', '…', ':'];
/// What may stand between two moves of one word, as in `f6-g4`.
const JOINERS: [char; 6] = ['-', '–', '—', '>', '→', '/'];
/// These end a list. They do not set its result, because writers disagree on which side comes first.
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "½-½"];
/// Little Golem's games are also passed around in sentences. There, as in its SGF, Red is called White.
const FIRST_SENTENCE: &str = "White places ";
/// The site's usual board.
const SENTENCES_SIZE: Size = Size::of::<13>();
/// Longest first, so that no spelling hides another that starts the same way.
const SPELLINGS: [(&str, Action); 11] = [
    ("swap-pieces", Action::SwapPieces),
    ("swap-sides", Action::SwapSides),
    ("forfeits", Action::Forfeit),
    ("resigned", Action::Resign),
    ("forfeit", Action::Forfeit),
    ("resigns", Action::Resign),
    ("passes", Action::Pass),
    ("resign", Action::Resign),
    ("swaps", Action::SwapPieces),
    ("pass", Action::Pass),
    ("swap", Action::SwapPieces),
];

/// Reads the first game in `text`, and returns what follows it. A header after moves starts another
/// game; after an error, there is no telling where.
pub(crate) fn read_first(text: &str, size: Size) -> Option<(Result<Record, ReadError>, &str)> {
    split_token(text)?;
    if text.trim_start().starts_with(FIRST_SENTENCE) {
        return Some((
            read_sentences(text, if size == Size::STANDARD { SENTENCES_SIZE } else { size }),
            "",
        ));
    }
    let mut list = List::new(size, names_red_by_letter(text));
    let (mut rest, mut has_words) = (text, false);
    while let Some((token, after)) = split_token(rest) {
        let read = match token {
            Token::Tag(_) if has_words => break,
            Token::Tag(tag) => list.read_tag(&tag),
            Token::Word(word) => {
                has_words = true;
                list.read_word(word)
            }
        };
        if let Err(error) = read {
            return Some((Err(error), ""));
        }
        rest = after;
    }
    Some((list.into_record(), rest))
}

/// Such as `White places a5. Black swaps. White times out.`
fn read_sentences(text: &str, size: Size) -> Result<Record, ReadError> {
    let mut list = List::new(size, false);
    for word in text.split_whitespace() {
        list.read_word(match word {
            "White" => "red",
            "Black" => "blue",
            "times" => "forfeits",
            "places" | "out." => continue,
            other => other,
        })?;
    }
    list.into_record().map(|mut record| {
        record.set_header("SO", "littlegolem.net");
        record
    })
}

/// Whether `text` is a list with moves of its own, in which `offset` lies in a comment or a tag. A
/// link or SGF there is only quoted.
pub(crate) fn has_comment_at(text: &str, offset: usize) -> bool {
    let (mut list, mut rest, mut is_commented) = (List::new(Size::MAX, false), text, false);
    while let Some((token, after)) = split_token(rest) {
        rest = after;
        let Token::Word(word) = token else { continue };
        let end = text.len() - after.len();
        is_commented |= end - word.len() > offset;
        let has_moves = list.line.next_number() > 1;
        // An open brace begins no comment, and looking past many of them would be slow.
        if !is_commented && (end > offset || word.starts_with('{')) {
            return false;
        } else if has_moves && is_commented {
            return true;
        } else if !has_moves && list.read_word(word).is_err() {
            return false;
        }
    }
    list.line.next_number() > 1
}

/// `B` is Black, which is Red, unless the list calls Red `R`. That shows by the second move.
fn names_red_by_letter(text: &str) -> bool {
    let tokens = std::iter::successors(split_token(text), |(_, rest)| split_token(rest));
    let words = tokens.map(|(token, _)| match token {
        Token::Word(word) => Some(word),
        Token::Tag(_) => None,
    });
    let mut opening = words.skip_while(Option::is_none).map_while(|word| word).take(12);
    opening.any(|word| word.split(['.', ':']).any(|part| part.eq_ignore_ascii_case("r")))
}

struct List<'a> {
    size: Size,
    names: ByColor<Option<&'a str>>,
    /// The address of the game's page, which people paste above its moves.
    address: Option<&'a str>,
    line: Line,
    b_means_blue: bool,
    /// The colour that has been named for the next move.
    named_mover: Option<Color>,
    has_colors: bool,
    has_result: bool,
}

impl<'a> List<'a> {
    fn new(size: Size, b_means_blue: bool) -> Self {
        Self {
            size,
            names: ByColor::default(),
            address: None,
            line: Line::default(),
            b_means_blue,
            named_mover: None,
            has_colors: false,
            has_result: false,
        }
    }

    fn read_tag(&mut self, &Tag { name, value }: &Tag<'a>) -> Result<(), ReadError> {
        Bound::ValueBytes.check(value.len())?;
        if let Some(color) = self.color(name) {
            self.names[color] = Some(value);
        } else if ["size", "boardsize"].contains(&&*name.to_ascii_lowercase()) {
            let place = format!("{name} is {}", quoted(value));
            self.size =
                value.parse().map_err(|cause| ReadError::of(Flaw::BoardSize, cause).at(place))?;
        }
        Ok(())
    }

    fn read_word(&mut self, word: &'a str) -> Result<(), ReadError> {
        // What follows a `#` may be moves, in a grammar that we do not know.
        if word.contains('/') && !word.contains('#') && address::advice(word).is_some() {
            Bound::ValueBytes.check(word.len())?;
            self.address.get_or_insert(word);
            return Ok(());
        }
        if RESULTS.contains(&word.trim_end_matches('.')) {
            self.has_result = true;
            return Ok(());
        }
        if let Ok(number) = word.trim_start_matches('#').parse() {
            return self.check_number(number);
        }
        let mut rest = without_number(word).trim_end_matches(MARKS);
        let (label, after) = rest.split_once(':').unwrap_or((rest, ""));
        if let Some(color) = self.color(label) {
            if self.named_mover.replace(color).is_some() {
                return Err(self.error("two colours are named with no move between them"));
            }
            rest = after;
        }
        // A cell alone may also be written `3C`.
        if let Ok(cell) = rest.parse() {
            return self.push(Event { color: self.line.to_move(), action: Action::Place(cell) });
        }
        while !rest.trim_start_matches(JOINERS).is_empty() {
            rest = rest.trim_start_matches(JOINERS);
            let event = self.take_event(&mut rest).ok_or_else(|| self.no_move(word))?;
            self.push(event)?;
            rest = rest.trim_start_matches(['!', '?']);
        }
        Ok(())
    }

    /// A number with no full stop could be half of a cell, so it must be the next move's: counted in
    /// moves from 0 or 1, or in pairs.
    fn check_number(&self, number: usize) -> Result<(), ReadError> {
        let next = self.line.next_number();
        if self.named_mover.is_none() && [next - 1, next, next.div_ceil(2)].contains(&number) {
            return Ok(());
        }
        Err(self.error(&format!("{number} is not a cell, nor this move's number")))
    }

    fn color(&self, word: &str) -> Option<Color> {
        let is = |name: &str| name.eq_ignore_ascii_case(word);
        if is("r") || is("red") {
            Some(Color::Red)
        } else if is("blue") || (is("b") && self.b_means_blue) {
            Some(Color::Blue)
        } else {
            parse_color(word)
        }
    }

    fn take_event(&self, rest: &mut &str) -> Option<Event> {
        for (spelling, action) in SPELLINGS {
            if let Some((start, after)) = rest.split_at_checked(spelling.len())
                && start.eq_ignore_ascii_case(spelling)
                // In `swaps1`, the `s` is a column.
                && !after.starts_with(|symbol: char| symbol.is_ascii_digit())
            {
                *rest = after;
                return Some(Event { color: self.line.to_move(), action });
            }
        }
        self.line.take_event(rest).ok()
    }

    fn push(&mut self, event: Event) -> Result<(), ReadError> {
        if self.has_result {
            return Err(self.error("moves follow the game's result"));
        }
        self.has_colors |= self.named_mover.is_some();
        let color = self.named_mover.take().unwrap_or(event.color);
        self.line.try_push(Event { color, ..event })
    }

    fn into_record(self) -> Result<Record, ReadError> {
        // A list that names its colours may close with the winner's.
        if self.named_mover.is_some() && !self.has_colors {
            return Err(self.error("a colour is named, but no move"));
        }
        if let Some(advice) = self.address.and_then(address::advice)
            && self.line.next_number() == 1
        {
            return Err(ReadError::new(advice));
        }
        let needed = self.line.smallest_size().filter(|&smallest| smallest > self.size);
        let mut record = self.line.into_record(self.size).map_err(|error| error.needing(needed))?;
        for color in Color::ALL {
            if let Some(name) = self.names[color] {
                record.set_name(color, name);
            }
        }
        self.address.into_iter().for_each(|address| record.set_header("SO", address));
        Ok(record)
    }

    fn no_move(&self, word: &str) -> ReadError {
        match address::advice(word) {
            Some(advice) => ReadError::new(advice),
            None => self.error(&format!("{} is not a cell, swap, pass or resign", quoted(word))),
        }
    }

    fn error(&self, cause: &str) -> ReadError {
        ReadError::new(cause).at_move(self.line.next_number())
    }
}

/// Drops a leading `12.`, `12...`, `12)` or `12:`.
fn without_number(word: &str) -> &str {
    let after_digits = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let after_stop = after_digits.trim_start_matches(['.', '…', ')', ':']);
    let is_numbered = after_stop.len() < after_digits.len() && after_digits.len() < word.len();
    if is_numbered { after_stop } else { word }
}

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// A header entry in the style of PGN, like `[Red "Ann"]`.
struct Tag<'a> {
    name: &'a str,
    value: &'a str,
}

enum Token<'a> {
    Tag(Tag<'a>),
    Word(&'a str),
}

/// Whether `text` holds nothing but white space and comments.
pub(crate) fn is_blank(text: &str) -> bool {
    split_token(text).is_none()
}

/// The first token that is no comment, and what follows it.
fn split_token(mut text: &str) -> Option<(Token<'_>, &str)> {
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
