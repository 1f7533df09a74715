//! Where the programs that write SGF disagree.

use super::APPLICATION;
use super::syntax::Tree;
use crate::format::ReadError;
use crate::format::event::{Action, parse_color};
use crate::format::record::Node;
use crate::format::text::quoted;
use crate::rules::{Cell, Color};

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
    pub(super) fn of(tree: &Tree<'_>) -> Result<Self, ReadError> {
        let value = |name: &str| tree.values.iter().find(|value| value.name == name);
        let game = value("GM").map(|value| value.text.trim());
        if let Some(other) = game.filter(|&game| game != HEX) {
            let cause = format!("this is not Hex: GM is {}, and Hex is 11", quoted(other));
            return Err(ReadError::new(cause));
        }
        let first_move = tree.values.iter().find(|value| matches!(&*value.name, "B" | "W"));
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

pub(crate) fn is_by_twogtp(root: &Node) -> bool {
    root.value("US").is_some_and(|user| user.to_ascii_lowercase().contains("twogtp"))
}

/// Older programs write `swap-pieces` and mean sides. The next move shows which it was: after an
/// exchange of sides, the colour that swapped moves again. With no next move, the writer decides.
pub(super) fn settle_swaps(nodes: &mut [Node]) {
    let application = nodes[0].value("AP").unwrap_or("").to_ascii_lowercase();
    let is_swap = |node: &Node| node.event.is_some_and(|event| event.action == Action::SwapPieces);
    if application.starts_with(APPLICATION) || !nodes.iter().any(is_swap) {
        return;
    }
    let means_sides = is_by_twogtp(&nodes[0]) || is_old_application(&application);
    // Going backwards, a node's first child is the last to report to it.
    let mut next_mover: Vec<Option<Color>> = vec![None; nodes.len()];
    for (index, node) in nodes.iter_mut().enumerate().skip(1).rev() {
        if let Some(event) = &mut node.event
            && event.action == Action::SwapPieces
            && next_mover[index].map_or(means_sides, |next| next == event.color)
        {
            event.action = Action::SwapSides;
        }
        let played = node.event.filter(|event| !event.action.gives_up());
        next_mover[node.parent.0] = played.map(|event| event.color).or(next_mover[index]);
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
