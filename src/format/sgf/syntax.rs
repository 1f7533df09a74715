//! SGF text to a tree of named values. Nothing here recurses, or knows the rules of Hex.

use std::borrow::Cow;

use crate::format::ReadError;
use crate::format::text::quoted;

const MAX_DEPTH: usize = 10_000;

/// One game: its nodes in the order written, so each comes after its parent.
#[derive(Default)]
pub(super) struct Tree<'a> {
    pub(super) nodes: Vec<RawNode>,
    pub(super) values: Vec<Value<'a>>,
}

pub(super) struct RawNode {
    /// The root is its own parent.
    pub(super) parent: usize,
    pub(super) offset: usize,
    /// Its part of [`Tree::values`].
    pub(super) values: std::ops::Range<usize>,
}

pub(super) struct Value<'a> {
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
pub(super) fn parse(text: &str, start: usize) -> Result<(Tree<'_>, usize), SyntaxError> {
    let mut parser = Parser { rest: &text[start..], length: text.len(), tree: Tree::default() };
    match parser.game() {
        Ok(()) => Ok((parser.tree, text.len() - parser.rest.len())),
        Err(cause) => Err(SyntaxError { offset: parser.offset(), cause: ReadError::new(cause) }),
    }
}

struct Parser<'a> {
    rest: &'a str,
    length: usize,
    tree: Tree<'a>,
}

impl<'a> Parser<'a> {
    fn offset(&self) -> usize {
        self.length - self.rest.len()
    }

    fn game(&mut self) -> Result<(), String> {
        let mut branch_points = Vec::new();
        let mut current = 0;
        loop {
            self.rest = self.rest.trim_start();
            match self.rest.as_bytes().first() {
                Some(b'(') if branch_points.len() == MAX_DEPTH => {
                    return Err("variations are nested deeper than the limit of 10,000".into());
                }
                Some(b'(') => branch_points.push(current),
                Some(b')') => current = branch_points.pop().unwrap_or(0),
                Some(b';') => {
                    current = self.node(current)?;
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

    /// Returns the node that the next one follows. An empty node is left out, unless it is the root.
    fn node(&mut self, parent: usize) -> Result<usize, String> {
        let (offset, first_value) = (self.offset(), self.tree.values.len());
        self.rest = self.rest[1..].trim_start();
        while self.rest.starts_with(|symbol: char| symbol.is_ascii_alphabetic()) {
            self.property()?;
        }
        let values = first_value..self.tree.values.len();
        if values.is_empty() && !self.tree.nodes.is_empty() {
            return Ok(parent);
        }
        self.tree.nodes.push(RawNode { parent, offset, values });
        Ok(self.tree.nodes.len() - 1)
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
            self.tree.values.push(Value { name: std::mem::take(&mut name), text });
            self.rest = body[end + 1..].trim_start();
        }
        Ok(())
    }

    fn has_little_golem_header(&self) -> bool {
        let names = self.tree.values.iter().map(|value| &*value.name);
        self.tree.nodes.is_empty() && self.tree.values.len() < 4 && names.take(2).eq(["FF", "EV"])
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
