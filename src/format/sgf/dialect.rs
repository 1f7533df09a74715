//! Where the programs that write SGF disagree.

use super::syntax::RawGame;
use crate::format::ReadError;
use crate::format::event::{Action, Event, parse_color};
use crate::format::record::node::Node;
use crate::format::text::quoted;
use crate::format::tree::{NodeId, Tree};
use crate::rules::{Cell, Color};

/// Our name in the `AP` property.
pub(super) const APPLICATION: &str = env!("CARGO_PKG_NAME");
const HEX: &str = "11";

/// What the move tags `B` and `W` stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tags {
    Standard,
    /// Little Golem tags Red's moves `W`, though its header calls Red `B`.
    Exchanged,
}

impl Tags {
    /// Refuses the record of another game.
    pub(super) fn of(raw: &RawGame<'_>) -> Result<Self, ReadError> {
        let value = |name: &str| raw.values.iter().find(|value| value.name == name);
        let game = value("GM").map(|value| value.text.trim());
        if let Some(other) = game.filter(|&game| game != HEX) {
            let cause = format!("this is not Hex: GM is {}, and Hex is 11", quoted(other));
            return Err(ReadError::new(cause));
        }
        let first_move = raw.values.iter().find(|value| matches!(&*value.name, "B" | "W"));
        let Some(first_move) = first_move.filter(|value| letter_pair(&value.text).is_some()) else {
            return Ok(Self::Standard);
        };
        let has_go_header = value("KM").or(value("AB")).is_some();
        match (parse_color(&first_move.name), game) {
            (Some(Color::Blue), _) if !has_go_header => Ok(Self::Exchanged),
            (_, Some(_)) => Ok(Self::Standard),
            (_, None) => {
                Err(ReadError::new("this is not Hex: it has no GM[11], and its moves are Go's"))
            }
        }
    }

    pub(super) fn mover(self, tagged: Color) -> Color {
        if self == Self::Exchanged { !tagged } else { tagged }
    }
}

/// Reads Little Golem's `mf` for M6, giving coordinates that may lie off every board.
fn letter_pair(text: &str) -> Option<[usize; 2]> {
    let letters: [u8; 2] = text.trim().as_bytes().try_into().ok()?;
    let index = |letter: u8| usize::from(letter.to_ascii_lowercase() - b'a');
    letters.iter().all(u8::is_ascii_alphabetic).then(|| letters.map(index))
}

/// Reads a cell in either notation.
pub(super) fn parse_cell(text: &str) -> Option<Cell> {
    match letter_pair(text) {
        Some([column, row]) => Cell::new(column, row),
        None => text.parse().ok(),
    }
}

/// Older programs write `swap-pieces` and mean sides. The next move shows which it was: after an
/// exchange of sides, the colour that swapped moves again. With no next move, the writer decides.
pub(super) fn settle_swaps(tree: &mut Tree<Node>) {
    let application = tree[NodeId::ROOT].value("AP").unwrap_or("").to_ascii_lowercase();
    if application.starts_with(APPLICATION) {
        return;
    }
    let means_sides = tree[NodeId::ROOT].is_by_twogtp() || is_old_application(&application);
    for id in tree.ids() {
        let Some(Event { color, action: Action::SwapPieces }) = tree[id].event else {
            continue;
        };
        let later = tree.line_from(id).skip(1).filter_map(|later| tree[later].event);
        let next_mover =
            later.filter(|event| !event.action.gives_up()).map(|event| event.color).next();
        if next_mover.map_or(means_sides, |next| next == color) {
            tree[id].event = Some(Event { color, action: Action::SwapSides });
        }
    }
}

/// Hex-benzene, and HexGui 0.2 to 0.9 and "1.0.", which came before 0.10.
fn is_old_application(application: &str) -> bool {
    let Some(version) = application.strip_prefix("hexgui:") else {
        return application.starts_with("hex-benzene");
    };
    let mut numbers = version.split('.').map(str::parse::<u32>);
    matches!(
        (numbers.next(), numbers.next()),
        (Some(Ok(0)), Some(Ok(..10))) | (Some(Ok(1)), Some(Ok(0)))
    )
}
