//! Reads a game in whichever form it comes.

use super::decode::decode;
use super::{ReadError, Record, link, move_list, sgf};
use crate::rules::{Position, Size};

/// The most input that [`read`] takes: 64 MB.
pub const MAX_INPUT_BYTES: usize = 64 << 20;

/// The games in some input, each read when it is asked for. There is always at least one item.
#[derive(Debug)]
pub struct Records(Source);

#[derive(Debug)]
enum Source {
    Sgf(sgf::Collection),
    Single(Option<Result<Record, ReadError>>),
}

impl Iterator for Records {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.0 {
            Source::Sgf(collection) => collection.next(),
            Source::Single(record) => record.take(),
        }
    }
}

/// Reads SGF in any known dialect, a HexWorld or trmph link, a position line, or a move list,
/// which is played on a board of `list_size`.
pub fn read(input: &[u8], list_size: Size) -> Records {
    let single = |record| Records(Source::Single(Some(record)));
    if input.len() > MAX_INPUT_BYTES {
        return single(Err(ReadError::new("it is larger than the limit of 64 MB")));
    }
    let text = decode(input);
    if sgf::find_game(&text).is_some() {
        return Records(Source::Sgf(sgf::Collection::new(text.into_owned())));
    }
    let text = text.trim();
    single(if text.is_empty() {
        Err(ReadError::new("it is empty"))
    } else if let Some(record) = link::read(text) {
        record
    } else if text.contains('/') {
        let position = text.parse::<Position>().map_err(ReadError::new);
        position.map(|position| Record::from(&position))
    } else {
        move_list::read(text, list_size)
    })
}
