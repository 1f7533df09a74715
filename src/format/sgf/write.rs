//! Records to the SGF that HexGui reads.

use std::collections::BTreeMap;

use super::dialect::APPLICATION;
use crate::format::event::{Event, sgf_letter};
use crate::format::record::node::{CURSOR, Node, PropertyValue};
use crate::format::text::defused;
use crate::format::tree::{NodeId, Visit};
use crate::format::{ReadError, Record, read};
use crate::rules::{Cell, Color};

const LINE_LENGTH: usize = 72;

impl Record {
    /// The whole record as SGF, with its variations, comments and unknown properties.
    pub fn to_sgf(&self) -> String {
        let (tree, turns) = (self.tree(), self.unstated_turns());
        let (version, side) = (env!("CARGO_PKG_VERSION"), self.size().side());
        let mut sgf = format!("(;FF[4]GM[11]CA[UTF-8]AP[{APPLICATION}:{version}]SZ[{side}]");
        let mut line_start = 0;
        for visit in tree.walk() {
            match visit {
                Visit::Enter(NodeId::ROOT) => {
                    let mut root = tree[NodeId::ROOT].clone();
                    if let Some(result) = self.evident_result()
                        && self.header("RE").is_none()
                    {
                        root.set("RE", result);
                    }
                    write_node(&mut sgf, &root, turns.get(&NodeId::ROOT).copied());
                }
                Visit::Enter(id) => {
                    if tree.has_siblings(id) {
                        sgf.push('(');
                    } else if sgf.len() - line_start > LINE_LENGTH {
                        sgf.push('\n');
                        line_start = sgf.len();
                    }
                    sgf.push(';');
                    write_node(&mut sgf, &tree[id], turns.get(&id).copied());
                }
                Visit::Leave(id) if tree.has_siblings(id) => sgf.push(')'),
                Visit::Leave(_) => {}
            }
        }
        sgf + ")\n"
    }

    /// The same for a file, unless it has outgrown the reader's limits and could not be opened again.
    pub(crate) fn to_readable_sgf(&self) -> Result<String, ReadError> {
        let sgf = self.to_sgf();
        read(sgf.as_bytes(), self.size()).next().transpose()?;
        Ok(sgf)
    }
}

/// FF[4] keeps a move out of any node that sets up stones or a turn, so this may write several.
/// `unstated_turn` is whose turn the node's set-up stones leave.
fn write_node(sgf: &mut String, node: &Node, unstated_turn: Option<Color>) {
    let turn =
        |color: Option<Color>| color.map_or(String::new(), |it| format!("PL[{}]", sgf_letter(it)));
    write_setup(sgf, &node.setup);
    let Some(Event { color, action }) = node.event else {
        *sgf += &turn(node.to_move.or(unstated_turn));
        return write_properties(sgf, node);
    };
    if !node.setup.is_empty() {
        sgf.extend([&turn(unstated_turn), ";"]);
    }
    *sgf += &format!("{}[{action:#}]", sgf_letter(color));
    if node.to_move.is_some() {
        sgf.extend([";", &turn(node.to_move)]);
    }
    write_properties(sgf, node);
}

/// Each kind of stone is named once, and each cell too.
fn write_setup(sgf: &mut String, setup: &[(Cell, Option<Color>)]) {
    let stones: BTreeMap<Cell, Option<Color>> = setup.iter().copied().collect();
    for (name, kind) in [("AE", None), ("AB", Some(Color::Red)), ("AW", Some(Color::Blue))] {
        let cells = stones.iter().filter(|&(_, &stone)| stone == kind);
        let values: String = cells.map(|(cell, _)| format!("[{cell:#}]")).collect();
        if !values.is_empty() {
            sgf.extend([name, &values]);
        }
    }
}

fn write_properties(sgf: &mut String, node: &Node) {
    if node.is_cursor && !node.has_cursor_property() {
        *sgf += &format!("{}[{}]", CURSOR.0, CURSOR.1);
    }
    for property in &node.properties {
        *sgf += &property.name;
        for value in &property.values {
            write_value(sgf, value);
        }
    }
}

fn write_value(sgf: &mut String, value: &PropertyValue) {
    let was_escaped = |offset| value.escaped_colons.binary_search(&(offset as u32)).is_ok();
    sgf.push('[');
    for (offset, symbol) in value.text.char_indices() {
        match symbol {
            ']' | '\\' => sgf.extend(['\\', symbol]),
            ':' if was_escaped(offset) => sgf.push_str("\\:"),
            '\x0b' | '\x0c' | '\u{85}' => sgf.push(' '),
            // SGF has no escape for the characters that would steer a terminal that prints the file.
            _ => sgf.push(defused(symbol)),
        }
    }
    sgf.push(']');
}
