//! SGF trees to records.

use super::dialect::{Tags, note_source, parse_cell, settle_swaps, settle_turns};
use super::syntax::{
    self, RawGame, RawValue, SyntaxError, closes_unopened_value, find_game, holds_move, split_name,
};
use crate::format::error::Bound;
use crate::format::event::{Action, Event, parse_color};
use crate::format::record::node::{Node, Property, PropertyValue, marks_cursor};
use crate::format::text::{defused, quoted};
use crate::format::tree::{NodeId, Tree, Visit};
use crate::format::{Flaw, ReadError, Record};
use crate::rules::{CellSet, Color, Region, Size};

/// The games in one text. Whatever stands before, between or after them is passed over.
#[derive(Debug)]
pub(crate) struct Collection {
    text: String,
    next: usize,
    /// An offset and its line, so that many bad games do not each count lines from the start.
    landmark: (usize, usize),
}

impl Collection {
    pub(crate) fn new(text: String, first_line: usize) -> Self {
        Self { text, next: 0, landmark: (0, first_line) }
    }

    fn line_at(&mut self, offset: usize) -> usize {
        let (known, line) = self.landmark;
        self.landmark = (offset, line + self.text[known..offset].matches('\n').count());
        self.landmark.1
    }
}

impl Iterator for Collection {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let start = self.next + find_game(&self.text[self.next..])?;
        // After broken syntax there is no telling where the next game starts.
        self.next = self.text.len();
        let record = syntax::parse(&self.text, start).and_then(|(raw, end)| {
            self.next = end;
            refuse_stray_nodes(&self.text, end)?;
            interpret(&raw)
        });
        Some(record.map_err(|SyntaxError { offset, cause }| {
            cause.at(format_args!("line {}", self.line_at(offset)))
        }))
    }
}

/// What `text` holds beyond the one game that the writer would give back.
pub(crate) fn loss_by_rewriting(text: &str) -> Option<&'static str> {
    let Some((start, Ok((raw, end)))) = find_game(text).map(|at| (at, syntax::parse(text, at)))
    else {
        return Some("text that is not SGF");
    };
    let is_altered = |value: &RawValue<'_>| value.text.chars().any(|it| defused(it) != it);
    if find_game(&text[end..]).is_some() {
        Some("other games")
    } else if !text[..start].trim().is_empty() || !text[end..].trim().is_empty() {
        Some("text around the game")
    } else {
        raw.values.iter().any(is_altered).then_some("control characters")
    }
}

/// Moves after the end mean that a stray `)` or `]` cut the game short.
fn refuse_stray_nodes(text: &str, offset: usize) -> Result<(), SyntaxError> {
    let rest = &text[offset..];
    let gap = rest[..find_game(rest).unwrap_or(rest.len())].trim_start();
    let (name, after) = split_name(gap.trim_start_matches(';').trim_start());
    let cause = if after.starts_with('[') && (gap.starts_with(';') || ["B", "W"].contains(&name)) {
        "moves follow the record's closing ')'"
    } else if closes_unopened_value(gap) && holds_move(gap) {
        "a ']' inside a value ends the record early; write it as '\\]'"
    } else {
        return Ok(());
    };
    Err(SyntaxError { offset, cause: ReadError::new(cause) })
}

fn interpret(raw: &RawGame<'_>) -> Result<Record, SyntaxError> {
    let offset = raw.tree[NodeId::ROOT].offset;
    let in_header = |cause| SyntaxError { offset, cause };
    let tags = Tags::of(raw).map_err(in_header)?;
    let size = board_size(raw).map_err(in_header)?;
    let (mut tree, main_offsets) = read_nodes(raw, tags)?;
    settle_swaps(&mut tree);
    settle_turns(&mut tree);
    note_source(&mut tree[NodeId::ROOT], tags);
    for restated in ["FF", "GM", "CA", "AP", "SZ"] {
        tree[NodeId::ROOT].remove(restated);
    }
    Record::checked(size, tree).map_err(|illegal| SyntaxError {
        offset: main_offsets[illegal.depth],
        cause: illegal.into(),
    })
}

/// Also returns where each node of the main line is written.
fn read_nodes(raw: &RawGame<'_>, tags: Tags) -> Result<(Tree<Node>, Vec<usize>), SyntaxError> {
    let (mut tree, mut tip) = (Tree::new(Node::default()), NodeId::ROOT);
    let (mut main_offsets, mut is_main_line) = (Vec::new(), true);
    let (mut moves, mut setup) = (0, 0);
    for visit in raw.tree.walk() {
        let Visit::Enter(id) = visit else {
            tip = tree.parent(tip).unwrap_or(tip);
            is_main_line = false;
            continue;
        };
        let (offset, mut node) = (raw.tree[id].offset, Node::default());
        let understood = fill(&mut node, &raw.values[raw.tree[id].values.clone()], tags);
        setup += node.setup.len();
        Bound::SetupStones
            .check(setup)
            .map_err(|bound| SyntaxError { offset, cause: bound.into() })?;
        // Only the main line must make sense; a variation keeps what does not as plain properties.
        if is_main_line {
            understood.map_err(|cause| SyntaxError { offset, cause: cause.at_move(moves + 1) })?;
            moves += usize::from(node.event.is_some());
            main_offsets.push(offset);
        }
        if id != NodeId::ROOT {
            tip = tree.add_child(tip, node);
            continue;
        }
        // A move in the root gets a node of its own.
        if let Some(event) = node.event.take() {
            let is_cursor = node.is_cursor;
            node.clear_cursor();
            tip = tree.add_child(tip, Node { is_cursor, ..event.into() });
            main_offsets.push(offset);
        }
        tree[NodeId::ROOT] = node;
    }
    Ok((tree, main_offsets))
}

fn board_size(raw: &RawGame<'_>) -> Result<Size, ReadError> {
    let Some(text) = raw.first("SZ") else {
        return Ok(Size::STANDARD);
    };
    let size = text.replace(':', "x").parse();
    size.map_err(|cause| {
        ReadError::of(Flaw::BoardSize, cause).at(format_args!("SZ is {}", quoted(text)))
    })
}

/// Reads every value into `node`, and returns the first that made no sense.
fn fill(node: &mut Node, values: &[RawValue<'_>], tags: Tags) -> Result<(), ReadError> {
    let mut first_error = Ok(());
    for property in values.chunk_by(|_, next| next.name.is_empty()) {
        let name = &*property[0].name;
        let mut kept = Vec::new();
        for RawValue { text, escaped_colons, .. } in property {
            let understood = understand(node, name, text, tags);
            if understood != Ok(true) {
                kept.push(PropertyValue {
                    text: text.to_string(),
                    escaped_colons: escaped_colons.clone(),
                });
            }
            first_error = first_error.and(understood.map(drop));
        }
        if !kept.is_empty() {
            kept.shrink_to_fit();
            node.properties.push(Property { name: name.to_owned(), values: kept });
        }
    }
    node.properties.shrink_to_fit();
    first_error
}

/// Whether the value is one that changes the position.
fn understand(node: &mut Node, name: &str, text: &str, tags: Tags) -> Result<bool, ReadError> {
    let bad = |what: &str| ReadError::new(format!("{} in {name} is not {what}", quoted(text)));
    let mut set_up = |stone| {
        let cells = parse_cells(text).ok_or_else(|| bad("a cell"))?;
        Bound::SetupStones.check(node.setup.len())?;
        node.setup.extend(cells.iter().map(|cell| (cell, stone)));
        Ok(true)
    };
    match name {
        "AB" => set_up(Some(Color::Red)),
        "AW" => set_up(Some(Color::Blue)),
        "AE" => set_up(None),
        "PL" => {
            node.to_move = Some(parse_color(text).ok_or_else(|| bad("B or W"))?);
            Ok(true)
        }
        "B" | "W" if node.event.is_some() => Err(ReadError::new("one node holds two moves")),
        "B" | "W" => {
            let action =
                parse_action(text).ok_or_else(|| bad("a cell of this board, or a move"))?;
            let color = tags.mover(if name == "B" { Color::Red } else { Color::Blue });
            node.event = Some(Event { color, action });
            Ok(true)
        }
        _ => {
            node.is_cursor |= marks_cursor(name, text);
            Ok(false)
        }
    }
}

fn parse_action(text: &str) -> Option<Action> {
    let passed = text.trim().is_empty().then_some(Action::Pass);
    passed.or_else(|| parse_cell(text).map(Action::Place)).or_else(|| Action::parse(text))
}

/// A cell, a rectangle such as `a1:c2`, or nothing.
pub(crate) fn parse_cells(text: &str) -> Option<CellSet> {
    if text.trim().is_empty() {
        return Some(CellSet::EMPTY);
    }
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    Some(Region::between(parse_cell(first)?, parse_cell(last)?).cells())
}
