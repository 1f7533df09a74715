//! HexWorld and trmph links.

use super::event::{Action, Event, sgf_letter};
use super::move_list::Alternating;
use super::text::quoted;
use super::{ReadError, Record};
use crate::rules::{Cell, Color, Ending, Size};

/// A game cannot be written as a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a game with set-up stones has no link")]
#[non_exhaustive]
pub struct NoLink;

/// Reads the first link in `text`, if it holds one.
pub(super) fn read(text: &str) -> Option<Result<Record, ReadError>> {
    text.split_whitespace().find_map(|word| {
        let (address, fragment) = word.split_once('#').unwrap_or((word, ""));
        let site = address.to_ascii_lowercase();
        if site.contains("hexworld.org") {
            Some(read_hexworld(&unquoted(fragment)))
        } else if site.contains("trmph.com") {
            Some(read_trmph(&unquoted(fragment)))
        } else {
            let unknown = || Err(ReadError::new("only HexWorld and trmph links can be read"));
            site.contains("://").then(unknown)
        }
    })
}

/// Undoes what mail and chat programs do to a link.
fn unquoted(fragment: &str) -> String {
    let escapes = [("%3A", ":"), ("%3a", ":"), ("%2C", ","), ("%2c", ",")];
    let bare = fragment.trim_end_matches(['>', ')', '"', '.']).to_owned();
    escapes.iter().fold(bare, |text, (escape, symbol)| text.replace(escape, symbol))
}

/// `11r9c1,b4:sh4,i8` is the size with display flags, the moves shown, and later moves.
fn read_hexworld(fragment: &str) -> Result<Record, ReadError> {
    let mut parts = fragment.split(',');
    let head = parts.next().unwrap_or("");
    let flags = head.find(|symbol: char| !symbol.is_ascii_digit() && !"xX".contains(symbol));
    let size = read_size(&head[..flags.unwrap_or(head.len())])?;
    let mut rest = parts.next().unwrap_or("");
    let mut line = Alternating::default();
    while !rest.is_empty() {
        let mover = line.to_move();
        let mut candidates =
            [Action::SwapSides, Action::SwapPieces, Action::Pass, Action::Resign, Action::Forfeit]
                .into_iter()
                .flat_map(|action| [mover, !mover].map(|color| Event { color, action }))
                .filter(|_| rest.starts_with(':'));
        match candidates.find_map(|event| Some((event, rest.strip_prefix(&token(event))?))) {
            Some((event, after)) => {
                line.push_by(event.color, event.action);
                rest = after;
            }
            None => line.push(Action::Place(take_cell(&mut rest, line.next_number())?)),
        }
    }
    line.into_record(size)
}

fn read_trmph(fragment: &str) -> Result<Record, ReadError> {
    let (size, mut rest) = fragment.split_once(',').unwrap_or((fragment, ""));
    let size = read_size(size)?;
    let mut line = Alternating::default();
    let mut first = None;
    while !rest.is_empty() {
        let cell = take_cell(&mut rest, line.next_number())?;
        if line.next_number() == 2 && first == Some(cell) {
            let cause = "this is a swap, and programs disagree on which cell a trmph link means \
                         by it; use a HexWorld link or SGF";
            return Err(ReadError::new(cause).at_move(2));
        }
        first.get_or_insert(cell);
        line.push(Action::Place(cell));
    }
    line.into_record(size)
}

fn read_size(text: &str) -> Result<Size, ReadError> {
    let place = format!("the link's size {}", quoted(text));
    text.parse().map_err(|cause| ReadError::new(cause).at(place))
}

/// Takes a letter and its digits off the front of `rest`.
fn take_cell(rest: &mut &str, number: usize) -> Result<Cell, ReadError> {
    let length = 1 + rest.bytes().skip(1).take_while(u8::is_ascii_digit).count();
    let (name, after) = rest.split_at_checked(length).unwrap_or((rest, ""));
    let cell = name.parse().map_err(|_| {
        ReadError::new(format!("no cell or move at {}", quoted(rest))).at_move(number)
    })?;
    *rest = after;
    Ok(cell)
}

fn token(Event { color, action }: Event) -> String {
    let side = || sgf_letter(color).to_ascii_lowercase();
    match action {
        Action::Place(cell) => format!("{cell:#}"),
        Action::SwapPieces => ":s".to_owned(),
        Action::SwapSides => ":S".to_owned(),
        Action::Pass => ":p".to_owned(),
        Action::Resign => format!(":r{}", side()),
        Action::Forfeit => format!(":f{}", side()),
    }
}

impl Record {
    /// The main line as a HexWorld link.
    pub fn to_link(&self) -> Result<String, NoLink> {
        if self.has_setup() {
            return Err(NoLink);
        }
        let mut link = LinkMoves::default();
        for step in self.moves() {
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
        link.pass_to(self.position().to_move());
        if let Some(outcome) = self.outcome().filter(|end| end.ending != Ending::Connection) {
            let resigned = outcome.ending == Ending::Resignation;
            let action = if resigned { Action::Resign } else { Action::Forfeit };
            link.text += &token(Event { color: !outcome.winner, action });
        }
        Ok(format!("https://hexworld.org/board/#{}c1,{}", self.size().side(), link.text))
    }
}

/// A link's moves alternate from Red, so a pass fills in wherever the record's do not.
#[derive(Default)]
struct LinkMoves {
    line: Alternating,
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
        self.line.push(action);
        self.text += &token(Event { color, action });
    }
}
