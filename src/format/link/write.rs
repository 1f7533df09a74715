//! Records to HexWorld links.

use crate::format::event::{Action, Event};
use crate::format::line::{Line, token};
use crate::format::record::Record;
use crate::rules::{Color, Ending};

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
