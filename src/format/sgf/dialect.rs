//! Where the programs that write SGF disagree.

use super::syntax::{RawGame, RawValue};
use crate::format::event::{Action, Event};
use crate::format::record::node::Node;
use crate::format::text::quoted;
use crate::format::tree::{NodeId, Tree};
use crate::format::{Flaw, ReadError};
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
        let is_marked_hex = match raw.first("GM") {
            Some(HEX) => true,
            Some(other) => return Err(not_hex(&format!("GM is {}, and Hex is 11", quoted(other)))),
            None => false,
        };
        let is_little_golem = is_little_golem(raw);
        if is_little_golem && !is_marked_hex {
            refuse_other_golem_game(raw)?;
        }
        let Some(first_move) = moves(raw).next() else {
            return Ok(Self::Standard);
        };
        let has_letter_pairs = letter_pair(&first_move.text).is_some();
        let has_go_header = raw.first("KM").or(raw.first("AB")).is_some();
        // A game that ends with its first move has no cell to show the dialect.
        let is_golem_style =
            has_letter_pairs || (is_little_golem && first_move.text.parse::<Cell>().is_err());
        if is_golem_style && first_move.name == "W" && !has_go_header {
            Ok(Self::Exchanged)
        } else if has_letter_pairs && !is_marked_hex {
            Err(not_hex("it has no GM[11], and its moves are Go's"))
        } else {
            Ok(Self::Standard)
        }
    }

    pub(super) fn mover(self, tagged: Color) -> Color {
        if self == Self::Exchanged { !tagged } else { tagged }
    }
}

fn not_hex(evidence: &str) -> ReadError {
    ReadError::of(Flaw::OtherGame, format!("this is not Hex: {evidence}"))
}

fn moves<'a>(raw: &'a RawGame<'_>) -> impl Iterator<Item = &'a RawValue<'a>> {
    raw.values.iter().filter(|value| matches!(&*value.name, "B" | "W"))
}

/// A program that saves one of its records again keeps the source, but signs with `AP`.
fn is_little_golem(raw: &RawGame<'_>) -> bool {
    let is_source =
        raw.first("SO").is_some_and(|source| source.to_ascii_lowercase().contains("littlegolem"));
    let has_letter_pairs =
        moves(raw).next().is_some_and(|first| letter_pair(&first.text).is_some());
    raw.first("AP").is_none() && (is_source || has_letter_pairs || raw.first("RU") == Some("LG"))
}

/// Little Golem writes all its games alike. An event such as `havannah.ch.1` names the game, but a
/// game outside any tournament shows only by its rules and its cells.
fn refuse_other_golem_game(raw: &RawGame<'_>) -> Result<(), ReadError> {
    let event = raw.first("EV").unwrap_or("");
    if event.contains('.') && !event.contains(' ') && !event.to_ascii_lowercase().contains("hex") {
        return Err(not_hex(&format!("its event, {}, is another game's", quoted(event))));
    }
    let is_foreign = |text: &str| text.bytes().any(|byte| byte.is_ascii_digit());
    let has_foreign_cells = moves(raw).next().is_some_and(|first| is_foreign(&first.text));
    if has_foreign_cells || raw.first("KM").is_some() || raw.first("RU") == Some("LG") {
        return Err(not_hex("its rules or its cells are another game's"));
    }
    Ok(())
}

/// Reads Little Golem's `mf` for M6, giving coordinates that may lie off every board.
fn letter_pair(text: &str) -> Option<[usize; 2]> {
    let letters: [u8; 2] = text.trim().as_bytes().try_into().ok()?;
    let index = |letter: u8| usize::from(letter.to_ascii_lowercase() - b'a');
    letters.iter().all(u8::is_ascii_alphabetic).then(|| letters.map(index))
}

/// Reads a cell in either notation.
pub(crate) fn parse_cell(text: &str) -> Option<Cell> {
    match letter_pair(text) {
        Some([column, row]) => Cell::new(column, row),
        None => text.parse().ok(),
    }
}

/// Older programs write `swap-pieces` and mean sides. The next move shows which it was: after an
/// exchange of sides, the colour that swapped moves again. With no next move, the writer decides.
pub(super) fn settle_swaps(tree: &mut Tree<Node>) {
    let writer = Writer::of(&tree[NodeId::ROOT]);
    if writer == Writer::Ours {
        return;
    }
    let means_sides = tree[NodeId::ROOT].is_by_twogtp() || writer == Writer::Old;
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

/// HexGui has left `PL` out of a set-up to mean Black since 0.10.
pub(super) fn settle_turns(tree: &mut Tree<Node>) {
    if Writer::of(&tree[NodeId::ROOT]) != Writer::NewHexGui {
        return;
    }
    for id in tree.ids() {
        let node = &mut tree[id];
        if !node.setup.is_empty() && node.event.is_none() {
            node.to_move.get_or_insert(Color::Red);
        }
    }
}

/// Names the site that a game was played on, where only its dialect shows it. A record is saved
/// again in our own dialect, and the site tells which rules it was played by.
pub(super) fn note_source(root: &mut Node, tags: Tags) {
    let is_playhex =
        root.value("AP").is_some_and(|name| name.to_ascii_lowercase().starts_with("playhex"));
    let site = match tags {
        Tags::Exchanged => Some("littlegolem.net"),
        Tags::Standard => is_playhex.then_some("PlayHex.org"),
    };
    if let (Some(site), None) = (site, root.value("SO")) {
        root.set("SO", site.to_owned());
    }
}

/// The program that `AP` names, as far as it changes what a record means.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Writer {
    Ours,
    /// Hex-benzene, and HexGui 0.2 to 0.9 and "1.0.", which came before 0.10.
    Old,
    NewHexGui,
    Other,
}

impl Writer {
    fn of(root: &Node) -> Self {
        let application = root.value("AP").unwrap_or("").to_ascii_lowercase();
        if let Some(version) = application.strip_prefix("hexgui:") {
            let mut numbers = version.split(['.', '-']).map(str::parse::<u32>);
            match (numbers.next(), numbers.next()) {
                (Some(Ok(0)), Some(Ok(..10))) | (Some(Ok(1)), Some(Ok(0))) => Self::Old,
                (Some(Ok(_)), Some(Ok(_))) => Self::NewHexGui,
                _ => Self::Other,
            }
        } else if application.starts_with("hex-benzene") {
            Self::Old
        } else if application.starts_with(APPLICATION) {
            Self::Ours
        } else {
            Self::Other
        }
    }
}
