//! Records to the SGF that HexGui reads.

use super::dialect::{APPLICATION, CURSOR};
use crate::format::Record;
use crate::format::event::{Event, sgf_letter};
use crate::format::record::node::{Node, PropertyValue};
use crate::format::text::defused;
use crate::format::tree::{NodeId, Visit};
use crate::rules::Color;

const LINE_LENGTH: usize = 72;

impl Record {
    /// The whole record as SGF, with its variations, comments and unknown properties.
    pub fn to_sgf(&self) -> String {
        let tree = self.tree();
        let (version, side) = (env!("CARGO_PKG_VERSION"), self.size().side());
        let mut sgf = format!("(;FF[4]GM[11]CA[UTF-8]AP[{APPLICATION}:{version}]SZ[{side}]");
        let mut line_start = 0;
        for visit in tree.walk() {
            match visit {
                Visit::Enter(NodeId::ROOT) => write_node(&mut sgf, &tree[NodeId::ROOT]),
                Visit::Enter(id) => {
                    if tree.has_siblings(id) {
                        sgf.push('(');
                    } else if sgf.len() - line_start > LINE_LENGTH {
                        sgf.push('\n');
                        line_start = sgf.len();
                    }
                    sgf.push(';');
                    write_node(&mut sgf, &tree[id]);
                }
                Visit::Leave(id) if tree.has_siblings(id) => sgf.push(')'),
                Visit::Leave(_) => {}
            }
        }
        sgf + ")\n"
    }
}

fn write_node(sgf: &mut String, node: &Node) {
    for run in node.setup.chunk_by(|a, b| a.1 == b.1) {
        *sgf += match run[0].1 {
            Some(Color::Red) => "AB",
            Some(Color::Blue) => "AW",
            None => "AE",
        };
        sgf.extend(run.iter().map(|(cell, _)| format!("[{cell:#}]")));
    }
    if let Some(Event { color, action }) = node.event {
        *sgf += &format!("{}[{action:#}]", sgf_letter(color));
    }
    if let Some(color) = node.to_move {
        *sgf += &format!("PL[{}]", sgf_letter(color));
    }
    if node.is_cursor {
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
