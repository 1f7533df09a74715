//! HexWorld and trmph links.

use super::error::Flaw;
use crate::format::error::{Bound, ReadError};
use crate::format::event::{Action, Event};
use crate::format::line::{Line, mover_after, take_event, token};
use crate::format::record::Record;
use crate::format::record::node::Node;
use crate::format::text::quoted;
use crate::format::tree::{NodeId, Tree};
use crate::rules::{Color, Ending, Size};

/// What mail and chat programs make of a link's symbols.
const ESCAPES: [(&str, &str); 5] =
    [("%23", "#"), ("%3A", ":"), ("%3a", ":"), ("%2C", ","), ("%2c", ",")];

/// The part of a link after its `#`, by the site whose grammar it follows.
enum Link {
    HexWorld(String),
    Trmph(String),
    /// trmph has boards for other games too.
    OtherGame,
}

/// Reads the first link in `text`, and returns what follows it.
pub(crate) fn read_first(text: &str) -> Option<(Result<Record, ReadError>, &str)> {
    let (_, link, rest) = find(text)?;
    let record = match link {
        Link::HexWorld(fragment) => read_hexworld(&fragment),
        Link::Trmph(fragment) => read_trmph(&fragment),
        Link::OtherGame => Err(ReadError::of(
            Flaw::OtherGame,
            "this is not Hex: the link is to another game's board",
        )),
    };
    Some((record, rest))
}

/// Where the first link in `text` begins.
pub(crate) fn first_offset(text: &str) -> Option<usize> {
    find(text).map(|(offset, ..)| offset)
}

/// The first link in `text`, between its offset and what follows it.
fn find(text: &str) -> Option<(usize, Link, &str)> {
    let mut unread = text;
    while let Some((word, rest)) = split_word(unread) {
        if let Some(link) = recognise(word, unread.len() == text.len()) {
            let offset = text.len() - rest.len() - word.len();
            let (link, rest) = rejoined(link, rest);
            return Some((offset, link, rest));
        }
        unread = rest;
    }
    None
}

/// An editor may put a space after a link's comma, and the link would then seem to have no moves.
fn rejoined(mut link: Link, rest: &str) -> (Link, &str) {
    if let Link::HexWorld(fragment) | Link::Trmph(fragment) = &mut link
        && !fragment.trim_end_matches(',').contains(',')
        && let Some((word, after)) = split_word(rest.trim_start_matches(['"', ',']))
        && read_moves(&mut Line::default(), word).is_ok()
    {
        *fragment = format!("{},{word}", fragment.trim_end_matches(','));
        return (link, after);
    }
    (link, rest)
}

/// A word ends at white space, at what encloses links in mail, Markdown and HTML, or where another
/// address starts.
fn split_word(text: &str) -> Option<(&str, &str)> {
    let is_gap = |symbol: char| symbol.is_whitespace() || "<>()[]\"'`|;".contains(symbol);
    let text = text.trim_start_matches(is_gap);
    let starts_address = |offset| offset > 0 && text[offset..].starts_with("http");
    let end =
        text.char_indices().find(|&(offset, symbol)| is_gap(symbol) || starts_address(offset));
    let end = end.map_or(text.len(), |(offset, _)| offset);
    let length = end + if text[..end].contains(',') { variations_length(&text[end..]) } else { 0 };
    (!text.is_empty()).then(|| text.split_at(length))
}

/// How much of `text`, which follows a link's moves, is variations in brackets and the moves after them.
fn variations_length(text: &str) -> usize {
    let opens_variation = text
        .strip_prefix('(')
        .is_some_and(|mut inside| Line::default().take_event(&mut inside).is_ok());
    let mut depth = 0_usize;
    let is_inside = |&byte: &u8| match byte {
        b'(' => {
            depth += 1;
            true
        }
        b')' => depth.checked_sub(1).inspect(|&outer| depth = outer).is_some(),
        _ => byte.is_ascii_alphanumeric() || b":,%".contains(&byte),
    };
    if opens_variation { text.bytes().take_while(is_inside).count() } else { 0 }
}

fn recognise(word: &str, is_first: bool) -> Option<Link> {
    if !word.contains(['#', ',', '%']) {
        return None;
    }
    let word = word.trim_end_matches(['.', '!', '?', '*', '_']).to_owned();
    let word = ESCAPES.iter().fold(word, |text, (escape, symbol)| text.replace(escape, symbol));
    let (address, fragment) = word.split_once('#').unwrap_or(("", &word));
    let address = address.to_ascii_lowercase();
    if let Some((_, path)) = address.split_once("trmph.com") {
        let game = path.split('/').nth(1).unwrap_or("");
        let is_hex = ["hex", "board", ""].contains(&game);
        return Some(if is_hex { Link::Trmph(fragment.to_owned()) } else { Link::OtherGame });
    }
    let is_hexworld =
        address.contains("hexworld.org") || (address.is_empty() && is_bare(fragment, is_first));
    is_hexworld.then(|| Link::HexWorld(fragment.to_owned()))
}

/// Whether `word` is a link without its address, like `11r9c1,b4h4`. One with no display flags could
/// be a numbered move, as in `1,b4 2,h4`, so it counts only at the start.
fn is_bare(word: &str, is_first: bool) -> bool {
    let Some((head, moves)) = word.split_once(',') else {
        return false;
    };
    let (size, flags) = split_head(head);
    let is_size =
        size.starts_with(|symbol: char| symbol.is_ascii_digit()) && !["0", "1"].contains(&size);
    let are_flags = flags.chars().all(|symbol| symbol.is_ascii_digit() || "rcnm".contains(symbol));
    let are_moves = !moves.starts_with(|symbol: char| symbol.is_ascii_digit());
    is_size
        && are_flags
        && are_moves
        && (is_first || flags.starts_with('r') || flags.contains("c1"))
}

/// The size and the display flags.
fn split_head(head: &str) -> (&str, &str) {
    let flags = head.find(|symbol: char| !symbol.is_ascii_digit() && !"xX".contains(symbol));
    head.split_at(flags.unwrap_or(head.len()))
}

/// `11r9c1,b4:sh4,i8` is the size with display flags, the moves shown, and later moves. In
/// `11,b4h4(c3d5)i8`, the moves in brackets are a variation in place of the move before them.
fn read_hexworld(fragment: &str) -> Result<Record, ReadError> {
    let (head, mut rest) = fragment.trim_end_matches(',').split_once(',').unwrap_or((fragment, ""));
    let size = read_size(split_head(head.trim_end_matches(',')).0)?;
    let (mut tree, mut tip, mut forks) = (Tree::new(Node::default()), NodeId::ROOT, Vec::new());
    let (mut number, mut values, mut has_cursor) = (1, 0, false);
    while !rest.is_empty() {
        let misplaced = || ReadError::new(format!("no cell or move at {}", quoted(rest)));
        match rest.as_bytes()[0] {
            b',' if !has_cursor => (tree[tip].is_cursor, has_cursor) = (true, true),
            b'(' => {
                forks.push((tip, number));
                Bound::Depth.check(forks.len())?;
                (tip, number) = (tree.parent(tip).ok_or_else(misplaced)?, number - 1);
            }
            b')' => (tip, number) = forks.pop().ok_or_else(misplaced)?,
            _ => {
                values += 1;
                Bound::Values.check(values)?;
                let event = take_event(&mut rest, mover_after(tree[tip].event));
                let event = event.map_err(|cause| cause.at_move(number))?;
                (tip, number) = (tree.add_child(tip, event.into()), number + 1);
                continue;
            }
        }
        rest = &rest[1..];
    }
    if !forks.is_empty() {
        return Err(ReadError::new("a variation has no closing ')'"));
    }
    Ok(Record::checked(size, tree)?)
}

fn read_moves(line: &mut Line, mut rest: &str) -> Result<(), ReadError> {
    while !rest.is_empty() {
        line.try_push(line.take_event(&mut rest)?)?;
    }
    Ok(())
}

fn read_trmph(fragment: &str) -> Result<Record, ReadError> {
    let (size, moves) = fragment.split_once(',').unwrap_or((fragment, ""));
    let size = read_size(size)?;
    let (mut line, mut ahead) = (Line::default(), moves);
    let mut next = || line.take_event(&mut ahead).ok().map(|Event { action, .. }| action);
    if next().is_some_and(|first| next() == Some(first)) {
        let cause = "this is a swap, and programs disagree on which cell a trmph link means by it; \
                     use a HexWorld link or SGF";
        return Err(ReadError::new(cause).at_move(2));
    }
    read_moves(&mut line, moves.trim_end_matches(','))?;
    line.into_record(size)
}

fn read_size(text: &str) -> Result<Size, ReadError> {
    let place = format!("the link's size {}", quoted(text));
    text.parse().map_err(|cause| ReadError::of(Flaw::BoardSize, cause).at(place))
}

/// A game cannot be written as a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a game with set-up stones has no link")]
#[non_exhaustive]
pub struct NoLink;

impl Record {
    /// The main line as a HexWorld link.
    pub fn to_link(&self) -> Result<String, NoLink> {
        let mut moves = link_moves(self)?;
        if self.later_move_count() > 0
            && let Some(later) = link_moves(&self.clone().with_later_moves())?.strip_prefix(&moves)
        {
            moves = format!("{moves},{later}");
        }
        Ok(format!("https://hexworld.org/board/#{}c1,{moves}", self.size().side()))
    }
}

fn link_moves(record: &Record) -> Result<String, NoLink> {
    if record.has_setup() {
        return Err(NoLink);
    }
    let mut link = LinkMoves::default();
    for step in record.moves() {
        let Event { color, action } = step.event;
        match (action, step.stone()) {
            // HexWorld swaps only Red's opening, on the second move.
            (Action::SwapPieces, Some(cell)) if link.line.next_number() != 2 => {
                link = LinkMoves::default();
                link.push(color, Action::Place(cell));
            }
            (Action::SwapSides, _) if link.line.next_number() != 2 => {}
            _ if action.gives_up() => {}
            _ => link.push(color, action),
        }
    }
    link.pass_to(record.position().to_move());
    if let Some(outcome) = record.outcome().filter(|end| end.ending != Ending::Connection) {
        let resigned = outcome.ending == Ending::Resignation;
        let action = if resigned { Action::Resign } else { Action::Forfeit };
        link.text += &token(Event { color: !outcome.winner, action });
    }
    Ok(link.text)
}

/// A link's moves alternate from Red, so a pass fills in wherever the record's do not.
#[derive(Default)]
struct LinkMoves {
    line: Line,
    text: String,
}

impl LinkMoves {
    fn pass_to(&mut self, color: Color) {
        if self.line.to_move() != color {
            self.push(!color, Action::Pass);
        }
    }

    fn push(&mut self, color: Color, action: Action) {
        self.pass_to(color);
        self.line.push(Event { color, action });
        self.text += &token(Event { color, action });
    }
}
