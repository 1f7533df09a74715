//! Reads a game in whichever form it comes.

use super::error::{MAX_INPUT_BYTES, ReadError};
use super::record::Record;
use super::text::decode;
use super::{address, link, move_list, playhex, sgf};
use crate::rules::{Position, Size};

const PNG_SIGNATURE: &[u8] = b"\x89PNG";
const ONLY_A_DRAWING: &str = "it is only a drawing; give the game's SGF, link or moves";

/// The games in some input, each read when it is asked for. There is always at least one item.
#[derive(Debug)]
pub struct Records(Source);

#[derive(Debug)]
enum Source {
    Sgf(sgf::Collection),
    Links(Unread),
    MoveLists(Unread, Size),
    PlayHex(Unread),
    Single(Option<Result<Record, ReadError>>),
}

/// A text, and how much of it has been read.
#[derive(Debug)]
struct Unread {
    text: String,
    offset: usize,
}

impl Unread {
    fn take<T>(&mut self, read_first: impl FnOnce(&str) -> Option<(T, &str)>) -> Option<T> {
        let (first, rest) = read_first(&self.text[self.offset..])?;
        self.offset = self.text.len() - rest.len();
        Some(first)
    }
}

impl Iterator for Records {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.0 {
            Source::Sgf(collection) => collection.next(),
            Source::Links(unread) => unread.take(link::read_first),
            Source::MoveLists(unread, size) => {
                unread.take(|text| move_list::read_first(text, *size))
            }
            Source::PlayHex(unread) => unread.take(playhex::read_first),
            Source::Single(record) => record.take(),
        }
    }
}

/// Reads SGF in any known dialect, HexWorld and trmph links, PlayHex's archive, a position line, or
/// a move list, which is played on a board of `list_size` unless its header gives another.
pub fn read(input: &[u8], list_size: Size) -> Records {
    if input.len() > MAX_INPUT_BYTES {
        let cause =
            "it is larger than the limit of 64 MB; hex games import takes larger collections";
        return Form::Refused(cause).read(String::new(), list_size, 1);
    }
    let text = decode(input).text.into_owned();
    Form::of(&text).read(text, list_size, 1)
}

/// How a text gives its games.
#[derive(Clone, Copy)]
pub(super) enum Form {
    Sgf,
    Links,
    MoveLists,
    PlayHex,
    Position,
    /// With the cause.
    Refused(&'static str),
}

impl Form {
    pub(super) fn of(text: &str) -> Self {
        let is_game_at = |offset: usize| !move_list::has_comment_at(text, offset);
        if text.starts_with(&*decode(PNG_SIGNATURE).text) {
            Self::Refused(ONLY_A_DRAWING)
        } else if let Some(games) = playhex::has_games(text) {
            if games { Self::PlayHex } else { Self::Refused("it is empty") }
        } else if sgf::find_game(text).is_some_and(is_game_at) {
            Self::Sgf
        } else if link::first_offset(text).is_some_and(is_game_at) {
            Self::Links
        } else if is_drawing(text.as_bytes()) {
            Self::Refused(ONLY_A_DRAWING)
        } else if is_position(text) {
            Self::Position
        } else if text.chars().take(2).any(|symbol| symbol == '\0') {
            Self::Refused("it is not UTF-8 text; if it is UTF-16, save it again as UTF-8")
        } else if sgf::find_game(text).is_none() && sgf::lacks_opening(text) {
            Self::Refused("this looks like SGF, but no '(;' opens it")
        } else if move_list::is_blank(text) {
            Self::Refused("it is empty")
        } else {
            Self::MoveLists
        }
    }

    /// Errors count their lines from `first_line`.
    pub(super) fn read(self, text: String, list_size: Size, first_line: usize) -> Records {
        Records(match self {
            Self::Sgf => Source::Sgf(sgf::Collection::new(text, first_line)),
            Self::Links => Source::Links(Unread { text, offset: 0 }),
            Self::MoveLists => Source::MoveLists(Unread { text, offset: 0 }, list_size),
            Self::PlayHex => Source::PlayHex(Unread { text, offset: 0 }),
            Self::Position => {
                let position = uncommented(&text).collect::<String>().parse::<Position>();
                Source::Single(Some(
                    position.map(|position| Record::from(&position)).map_err(ReadError::new),
                ))
            }
            Self::Refused(cause) => Source::Single(Some(Err(ReadError::new(cause)))),
        })
    }
}

/// Whether this is a PNG, an SVG, or a text board, whose column letters may follow a line of names.
pub(crate) fn is_drawing(input: &[u8]) -> bool {
    let is_column_letters = |line: &str| line.split_whitespace().take(2).eq(["A", "B"]);
    let start = decode(&input[..input.len().min(1000)]).text;
    input.starts_with(PNG_SIGNATURE)
        || start.starts_with("<svg")
        || start.lines().take(2).any(is_column_letters)
}

/// What `input` holds that would be lost if its game were written over it as SGF.
pub(crate) fn loss_by_rewriting(input: &[u8]) -> Option<&'static str> {
    let decoded = decode(input);
    match decoded.is_damaged {
        true => Some("bytes that are not UTF-8"),
        false => sgf::loss_by_rewriting(&decoded.text),
    }
}

/// Whether the first line starts with a row and a `/`. Moves, headers and addresses have a `/` only
/// after something that no row holds.
fn is_position(text: &str) -> bool {
    let first_line = uncommented(text).next().unwrap_or("").trim();
    first_line.split_once('/').is_some_and(|(row, _)| {
        !row.contains(|symbol: char| symbol.is_ascii_digit() || "[{:".contains(symbol))
            && address::advice(first_line).is_none()
    })
}

/// The lines that are neither blank nor a `# comment`, with their endings.
fn uncommented(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split_inclusive(['\n', '\r']);
    lines.filter(|line| line.trim_start().starts_with(|first| first != '#'))
}
