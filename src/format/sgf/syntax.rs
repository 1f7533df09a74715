//! SGF text to a tree of named values. Nothing here recurses, or knows the rules of Hex.

use std::borrow::Cow;
use std::ops::Range;

use crate::format::ReadError;
use crate::format::text::quoted;
use crate::format::tree::{NodeId, Tree};

const MAX_DEPTH: usize = 10_000;

/// One game as it is written.
pub(super) struct RawGame<'a> {
    pub(super) tree: Tree<RawNode>,
    /// Those of every node, in the order written.
    pub(super) values: Vec<RawValue<'a>>,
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
}

pub(super) struct SyntaxError {
    pub(super) offset: usize,
    pub(super) cause: ReadError,
}

/// Where the first game in `text` opens.
pub(crate) fn find_game(text: &str) -> Option<usize> {
    let mut brackets = text.match_indices('(').map(|(offset, _)| offset);
    brackets.find(|&offset| {
        let node = text[offset + 1..].trim_start().strip_prefix(';');
        // A wink in an e-mail opens no game, but a file cut off within a name does.
        node.is_some_and(|rest| continues(rest) || split_name(rest.trim_start()).1.is_empty())
    })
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
        Err(cause) => Err(SyntaxError { offset: parser.offset(), cause: ReadError::new(cause) }),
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

    fn game(&mut self) -> Result<(), String> {
        let mut branch_points = Vec::new();
        loop {
            self.rest = self.rest.trim_start();
            match self.rest.as_bytes().first() {
                Some(b'(') if branch_points.len() == MAX_DEPTH => {
                    return Err("variations are nested deeper than the limit of 10,000".into());
                }
                Some(b'(') => branch_points.push(self.current),
                Some(b')') => self.current = branch_points.pop().flatten(),
                Some(b';') => {
                    self.node()?;
                    continue;
                }
                Some(_) => {
                    return Err(format!(
                        "expected a property, ';', '(' or ')' at {}",
                        quoted(self.rest)
                    ));
                }
                None => return Err("the record ends before its closing ')'".into()),
            }
            self.rest = &self.rest[1..];
            if branch_points.is_empty() {
                return Ok(());
            }
        }
    }

    /// An empty node is left out, unless it is the root.
    fn node(&mut self) -> Result<(), String> {
        let (offset, first_value) = (self.offset(), self.game.values.len());
        self.rest = self.rest[1..].trim_start();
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

    fn property(&mut self) -> Result<(), String> {
        let (name, after) = split_name(self.rest);
        if !after.trim_start().starts_with('[') {
            return Err(format!("the property {} has no [value]", quoted(name)));
        }
        self.rest = after.trim_start();
        let mut name = capitals(name);
        while let Some(body) = self.rest.strip_prefix('[') {
            let is_raw = matches!(&*name, "PB" | "PW") && self.has_little_golem_header();
            let end = if is_raw { raw_end(body) } else { escaped_end(body, &name) };
            let end = end.ok_or("this value has no closing ']'")?;
            let text = if is_raw { Cow::Borrowed(&body[..end]) } else { unescape(&body[..end]) };
            self.game.values.push(RawValue { name: std::mem::take(&mut name), text });
            self.rest = body[end + 1..].trim_start();
        }
        Ok(())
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
fn escaped_end(body: &str, name: &str) -> Option<usize> {
    let mut escaped = false;
    let end = body.bytes().position(|byte| {
        let closes = byte == b']' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    })?;
    let extra = body[end + 1..].bytes().take_while(|&byte| byte == b']');
    Some(if matches!(name, "PB" | "PW") { end + extra.count() } else { end })
}

/// Little Golem escapes nothing, so a name ends at the first `]` that a property follows.
fn raw_end(body: &str) -> Option<usize> {
    let mut brackets = body.match_indices(']').map(|(offset, _)| offset);
    let end = brackets.find(|&offset| continues(&body[offset + 1..]))?;
    // A name that has swallowed a move was no name.
    (!body[..end].contains(";W[") && !body[..end].contains(";B[")).then_some(end)
}

fn unescape(body: &str) -> Cow<'_, str> {
    if !body.contains(['\\', '\r']) {
        return Cow::Borrowed(body);
    }
    let body = body.replace("\r\n", "\n").replace('\r', "\n");
    let mut symbols = body.chars();
    let mut text = String::with_capacity(body.len());
    while let Some(symbol) = symbols.next() {
        match symbol {
            '\\' => text.extend(symbols.next().filter(|&escaped| escaped != '\n')),
            _ => text.push(symbol),
        }
    }
    Cow::Owned(text)
}
