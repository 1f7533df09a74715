//! SGF text to a tree of named values. Nothing here recurses, or knows the rules of Hex.

use std::borrow::Cow;
use std::ops::Range;

use crate::format::ReadError;
use crate::format::error::Bound;
use crate::format::text::quoted;
use crate::format::tree::{NodeId, Tree};

/// One game as it is written.
pub(super) struct RawGame<'a> {
    pub(super) tree: Tree<RawNode>,
    /// Those of every node, in the order written.
    pub(super) values: Vec<RawValue<'a>>,
}

impl RawGame<'_> {
    /// The first value that is written under `name`, in any node.
    pub(super) fn first(&self, name: &str) -> Option<&str> {
        self.values.iter().find(|value| value.name == name).map(|value| value.text.trim())
    }
}

#[derive(Default)]
pub(super) struct RawNode {
    pub(super) offset: usize,
    /// Its part of [`RawGame::values`].
    pub(super) values: Range<usize>,
}

pub(super) struct RawValue<'a> {
    /// In capitals, and empty for a property's second and later values.
    pub(super) name: Cow<'a, str>,
    pub(super) text: Cow<'a, str>,
    /// Where `text` has a colon that was written `\:`.
    pub(super) escaped_colons: Box<[u32]>,
}

pub(super) struct SyntaxError {
    pub(super) offset: usize,
    pub(super) cause: ReadError,
}

/// Where the first game in `text` opens.
pub(crate) fn find_game(text: &str) -> Option<usize> {
    let mut brackets = text.match_indices('(').map(|(offset, _)| offset);
    brackets.find(|&offset| {
        let inside = text[offset + 1..].trim_start();
        match inside.strip_prefix(';') {
            // A wink in an e-mail opens no game, but a file cut off within a name does.
            Some(node) => continues(node) || split_name(node.trim_start()).1.is_empty(),
            // People who write a header by hand forget its `;`.
            None => matches!(inside.as_bytes(), [b'A'..=b'Z', b'A'..=b'Z', b'[', ..]),
        }
    })
}

/// Whether `text`, in which no game opens, still has a header and moves, or has moves in brackets.
pub(crate) fn lacks_opening(text: &str) -> bool {
    (text.contains("SZ[") || text.trim_start().starts_with('(')) && holds_move(text)
}

pub(super) fn holds_move(text: &str) -> bool {
    text.contains(";B[") || text.contains(";W[")
}

/// Whether the first square bracket in `text` is a closing one.
pub(super) fn closes_unopened_value(text: &str) -> bool {
    text.find(['[', ']']).is_some_and(|offset| text[offset..].starts_with(']'))
}

/// Whether `text` could follow a property's value.
fn continues(text: &str) -> bool {
    let text = text.trim_start_matches(|symbol: char| symbol == ';' || symbol.is_whitespace());
    text.is_empty()
        || text.starts_with(['(', ')'])
        || split_name(text).1.trim_start().starts_with('[')
}

pub(super) fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count())
}

/// Parses the game that opens at `start`, and returns it with the offset after its end.
pub(super) fn parse(text: &str, start: usize) -> Result<(RawGame<'_>, usize), SyntaxError> {
    let game = RawGame { tree: Tree::new(RawNode::default()), values: Vec::new() };
    let mut parser = Parser { rest: &text[start..], length: text.len(), game, current: None };
    match parser.game() {
        Ok(()) => Ok((parser.game, text.len() - parser.rest.len())),
        Err(cause) => Err(SyntaxError { offset: parser.offset(), cause }),
    }
}

struct Parser<'a> {
    rest: &'a str,
    length: usize,
    game: RawGame<'a>,
    /// The node that the next one follows; none until the root has been read.
    current: Option<NodeId>,
}

impl<'a> Parser<'a> {
    fn offset(&self) -> usize {
        self.length - self.rest.len()
    }

    fn game(&mut self) -> Result<(), ReadError> {
        let mut branch_points = Vec::new();
        loop {
            self.rest = self.rest.trim_start();
            match self.rest.as_bytes().first() {
                Some(b'(') => {
                    branch_points.push(self.current);
                    Bound::Depth.check(branch_points.len())?;
                }
                Some(b')') => self.current = branch_points.pop().flatten(),
                Some(b';') => {
                    self.node(self.offset(), &self.rest[1..])?;
                    continue;
                }
                Some(b'A'..=b'Z') if self.current.is_none() => {
                    self.node(self.offset(), self.rest)?;
                    continue;
                }
                Some(_) => return Err(self.unexpected()),
                None => return Err(ReadError::new("the record ends before its closing ')'")),
            }
            self.rest = &self.rest[1..];
            if branch_points.is_empty() {
                return Ok(());
            }
        }
    }

    /// An empty node is left out, unless it is the root.
    fn node(&mut self, offset: usize, properties: &'a str) -> Result<(), ReadError> {
        let first_value = self.game.values.len();
        self.rest = properties.trim_start();
        while self.rest.starts_with(|symbol: char| symbol.is_ascii_alphabetic()) {
            self.property()?;
        }
        let node = RawNode { offset, values: first_value..self.game.values.len() };
        match self.current {
            Some(_) if node.values.is_empty() => {}
            Some(parent) => self.current = Some(self.game.tree.add_child(parent, node)),
            None => {
                self.game.tree[NodeId::ROOT] = node;
                self.current = Some(NodeId::ROOT);
            }
        }
        Ok(())
    }

    fn property(&mut self) -> Result<(), ReadError> {
        let (name, after) = split_name(self.rest);
        if !after.trim_start().starts_with('[') {
            return Err(self.unexpected());
        }
        self.rest = after.trim_start();
        let mut name = capitals(name);
        while let Some(body) = self.rest.strip_prefix('[') {
            let is_raw = matches!(&*name, "PB" | "PW") && self.has_little_golem_header();
            let end = if is_raw { raw_end(body) } else { escaped_end(body, &name) };
            let end = end.ok_or_else(|| ReadError::new("this value has no closing ']'"))?;
            Bound::ValueBytes.check(end)?;
            Bound::Values.check(self.game.values.len() + 1)?;
            let (text, escaped_colons) = if is_raw {
                (Cow::Borrowed(&body[..end]), Box::default())
            } else {
                unescape(&body[..end])
            };
            self.game.values.push(RawValue {
                name: std::mem::take(&mut name),
                text,
                escaped_colons,
            });
            self.rest = body[end + 1..].trim_start();
        }
        Ok(())
    }

    /// Names the likely cause of text that the grammar has no place for.
    fn unexpected(&self) -> ReadError {
        let (here, (name, after)) = (quoted(self.rest), split_name(self.rest));
        ReadError::new(if closes_unopened_value(self.rest) && !self.game.values.is_empty() {
            format!("a ']' inside a value ends it early, before {here}; write it as '\\]'")
        } else if name.is_empty() {
            format!("expected a property, ';', '(' or ')' at {here}")
        } else if after.trim_start().starts_with('[') {
            format!("a ';' is missing before {here}")
        } else {
            format!("the property {} has no [value]", quoted(name))
        })
    }

    fn has_little_golem_header(&self) -> bool {
        let names = self.game.values.iter().map(|value| &*value.name);
        self.current.is_none() && self.game.values.len() < 4 && names.take(2).eq(["FF", "EV"])
    }
}

/// Old SGF pads names with small letters, as in `AddBlack`; people also write `sz` and `Sz`.
fn capitals(name: &str) -> Cow<'_, str> {
    match name.bytes().filter(u8::is_ascii_uppercase).count() {
        count if count == name.len() => Cow::Borrowed(name),
        count if count == 0 || name.len() == 2 => Cow::Owned(name.to_ascii_uppercase()),
        _ => Cow::Owned(name.chars().filter(char::is_ascii_uppercase).collect()),
    }
}

/// The first `]` that no `\` escapes. A name may also end in a run of them, as in `PB[name;]]`.
/// Where the record could not go on from there, brackets may be paired, as in `C[Ann [3k]: hello]`.
fn escaped_end(body: &str, name: &str) -> Option<usize> {
    let (first, _) = unescaped_brackets(body).find(|&(_, bracket)| bracket == b']')?;
    let extra = body[first + 1..].bytes().take_while(|&byte| byte == b']');
    let end = if matches!(name, "PB" | "PW") { first + extra.count() } else { first };
    let can_go_on =
        |end: usize| continues(&body[end + 1..]) || body[end + 1..].trim_start().starts_with('[');
    if can_go_on(end) {
        return Some(end);
    }
    let paired =
        paired_end(body).filter(|&paired| can_go_on(paired) && !holds_move(&body[..paired]));
    paired.or(Some(end))
}

/// The first `]` that closes no `[` of `body`.
fn paired_end(body: &str) -> Option<usize> {
    let mut depth = 1_usize;
    unescaped_brackets(body).find_map(|(offset, bracket)| {
        depth = if bracket == b'[' { depth + 1 } else { depth - 1 };
        (depth == 0).then_some(offset)
    })
}

fn unescaped_brackets(body: &str) -> impl Iterator<Item = (usize, u8)> {
    let mut escaped = false;
    body.bytes().enumerate().filter(move |&(_, byte)| {
        let counts = matches!(byte, b'[' | b']') && !escaped;
        escaped = byte == b'\\' && !escaped;
        counts
    })
}

/// Little Golem escapes nothing, so a name ends at the first `]` that a property follows.
fn raw_end(body: &str) -> Option<usize> {
    let mut brackets = body.match_indices(']').map(|(offset, _)| offset);
    let end = brackets.find(|&offset| continues(&body[offset + 1..]))?;
    // A name that has swallowed a move was no name.
    (!holds_move(&body[..end])).then_some(end)
}

/// Also returns where the text has a colon that was escaped.
fn unescape(body: &str) -> (Cow<'_, str>, Box<[u32]>) {
    if !body.contains(['\\', '\r']) {
        return (Cow::Borrowed(body), Box::default());
    }
    let body = body.replace("\r\n", "\n").replace('\r', "\n");
    let mut symbols = body.chars();
    let (mut text, mut escaped_colons) = (String::with_capacity(body.len()), Vec::new());
    while let Some(symbol) = symbols.next() {
        if symbol != '\\' {
            text.push(symbol);
        } else if let Some(escaped) = symbols.next().filter(|&escaped| escaped != '\n') {
            escaped_colons.extend((escaped == ':').then_some(text.len() as u32));
            text.push(escaped);
        }
    }
    (Cow::Owned(text), escaped_colons.into())
}
