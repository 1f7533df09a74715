//! Reads the games of a text that may be far too long to hold, as it arrives.

use encoding_rs::{Decoder, UTF_8};

use super::error::MAX_INPUT_BYTES;
use super::read::{Form, Records};
use super::{link, playhex};
use crate::rules::Size;

/// Properties that only a game's header has.
const HEADER_NAMES: [&str; 11] = ["FF", "GM", "SZ", "AP", "CA", "PB", "PW", "EV", "DT", "RE", "GN"];
/// A piece with no end in sight is cut here, so that memory stays bounded.
const LONGEST_PIECE: usize = MAX_INPUT_BYTES / 2;

/// It cuts the text where a game begins, so that a broken game costs only itself.
pub(crate) struct Archive {
    decoder: Decoder,
    text: String,
    /// How much of `text` has been handed out.
    taken: usize,
    /// The line on which the rest of it begins.
    line: usize,
    form: Option<Form>,
    list_size: Size,
    has_ended: bool,
    /// Whether some bytes were not text.
    pub(crate) is_damaged: bool,
}

impl Archive {
    pub(crate) fn new(list_size: Size) -> Self {
        let (decoder, text) = (UTF_8.new_decoder(), String::new());
        let (has_ended, is_damaged) = (false, false);
        Self { decoder, text, taken: 0, line: 1, form: None, list_size, has_ended, is_damaged }
    }

    /// How many bytes to give next. It grows with a long game, which is searched again each time.
    pub(crate) fn wanted(&self) -> usize {
        (self.text.len() - self.taken).max(1 << 20)
    }

    /// Fewer bytes than were [wanted](Self::wanted) end the text.
    pub(crate) fn give(&mut self, bytes: &[u8]) {
        self.has_ended = bytes.len() < self.wanted();
        self.text.drain(..std::mem::take(&mut self.taken));
        self.text.reserve(self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
        self.is_damaged |= self.decoder.decode_to_string(bytes, &mut self.text, self.has_ended).2;
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// The next game or games, unless more of the text is needed or none is left.
    pub(crate) fn next_piece(&mut self) -> Option<Records> {
        let rest = &self.text[self.taken..];
        if self.form.is_none() && rest.trim().is_empty() && !self.has_ended {
            self.taken = self.text.len();
            return None;
        }
        let is_first = self.form.is_none();
        let form = *self.form.get_or_insert_with(|| Form::of(rest));
        let is_all = self.has_ended || rest.len() >= LONGEST_PIECE;
        let end = first_end(form, rest).or(is_all.then_some(rest.len()));
        let piece = &rest[..end.filter(|&end| end > 0 || is_first)?];
        let records = form.read(piece.to_owned(), self.list_size, self.line);
        self.line += piece.matches('\n').count();
        self.taken += piece.len();
        Some(records)
    }
}

/// A place after the start of `text` at which another game surely begins.
fn first_end(form: Form, text: &str) -> Option<usize> {
    let mut lines = text
        .split_inclusive('\n')
        .scan(0, |next, line| Some((std::mem::replace(next, *next + line.len()), line)));
    match form {
        Form::Sgf => {
            let mut brackets = text.match_indices('(').map(|(offset, _)| offset);
            brackets.find(|&offset| offset > 0 && opens_header(&text[offset + 1..]))
        }
        Form::PlayHex => playhex::first_end(text),
        Form::Links => {
            let next = lines
                .skip(1)
                .find(|(_, line)| line.contains('#') && link::first_offset(line).is_some());
            next.map(|(offset, _)| offset)
        }
        Form::MoveLists => {
            let is_tag = |line: &str| line.trim_start().starts_with('[');
            lines.find(|(_, line)| {
                !is_tag(line) && line.trim_start().starts_with(char::is_alphanumeric)
            })?;
            lines.find(|(_, line)| is_tag(line) && line.contains('"')).map(|(offset, _)| offset)
        }
        Form::Position | Form::Refused(_) => None,
    }
}

/// A header that a comment quotes has its `]` escaped.
fn opens_header(text: &str) -> bool {
    let node = text.trim_start().strip_prefix(';').unwrap_or("").trim_start();
    let value = HEADER_NAMES.iter().find_map(|name| node.strip_prefix(name)?.strip_prefix('['));
    value.and_then(|value| value.split_once(']')).is_some_and(|(value, _)| !value.ends_with('\\'))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The number of moves of each game, or its error.
    fn read_all(text: &str) -> Vec<Result<usize, String>> {
        let (mut archive, mut bytes, mut games) =
            (Archive::new(Size::STANDARD), text.as_bytes(), Vec::new());
        while !archive.has_ended() {
            let (next, rest) = bytes.split_at(archive.wanted().min(bytes.len()));
            archive.give(next);
            bytes = rest;
            let records = std::iter::from_fn(|| archive.next_piece()).flatten();
            games.extend(
                records.map(|it| it.map(|it| it.move_count()).map_err(|it| it.to_string())),
            );
        }
        games
    }

    #[test]
    fn a_broken_game_costs_only_itself_in_every_form() {
        for [good, bad, between] in [
            ["(;FF[4];B[a1]C[see (;FF[4\\];B[c3\\])];W[b2])", "(;FF[4];B[a1];W[b", "\n"],
            ["https://hexworld.org/board/#5,a1b2", "https://hexworld.org/board/#5,a1a1", "\r\n"],
            ["[Red \"Ann\"]\n[Blue \"Ben\"]\na1 b2", "[Red \"Cy\"]\na1 nonsense b2", "\n\n"],
            [r#"{"id":"1","boardsize":5,"moves":"a1 b2"}"#, r#"{"id":"2","boardsize":5,,}"#, ","],
        ] {
            let games = read_all(&[good, bad, good].join(between));
            assert!(matches!(games[..], [Ok(2), Err(_), Ok(2)]), "{games:?}");
        }
    }

    #[test]
    fn games_are_whole_wherever_the_bytes_are_cut_and_lines_are_counted_on() {
        let game = format!("(;FF[4]C[{}];B[a1])\n", "山".repeat(1001));
        let games = read_all(&(game.repeat(1000) + "(;FF[4];B[z99])"));
        assert!(games.len() == 1001 && games[..1000].iter().all(|game| *game == Ok(1)));
        assert!(games[1000].as_ref().is_err_and(|cause| cause.starts_with("line 1001: ")));
    }
}
