//! Records to the SGF that HexGui and PlayHex both read.

use super::APPLICATION;
use crate::format::Record;
use crate::format::event::{Event, sgf_letter};
use crate::format::record::Node;
use crate::rules::Color;

const LINE_LENGTH: usize = 72;

enum Task {
    Node(usize),
    Bracket(char),
}

impl Record {
    /// The whole record as SGF, with its variations, comments and unknown properties.
    pub fn to_sgf(&self) -> String {
        let nodes = self.nodes();
        let mut children = vec![Vec::new(); nodes.len()];
        for (index, node) in nodes.iter().enumerate().skip(1) {
            children[node.parent.0].push(index);
        }
        let (version, side) = (env!("CARGO_PKG_VERSION"), self.size().side());
        let mut sgf = format!("(;FF[4]GM[11]CA[UTF-8]AP[{APPLICATION}:{version}]SZ[{side}]");
        let mut line_start = 0;
        let mut tasks = vec![Task::Bracket(')'), Task::Node(0)];
        while let Some(task) = tasks.pop() {
            let index = match task {
                Task::Node(index) => index,
                Task::Bracket(bracket) => {
                    sgf.push(bracket);
                    continue;
                }
            };
            if index > 0 {
                if sgf.len() - line_start > LINE_LENGTH && !sgf.ends_with('(') {
                    sgf.push('\n');
                    line_start = sgf.len();
                }
                sgf.push(';');
            }
            write_node(&mut sgf, &nodes[index]);
            match children[index].as_slice() {
                &[only] => tasks.push(Task::Node(only)),
                branches => tasks.extend(branches.iter().rev().flat_map(|&child| {
                    [Task::Bracket(')'), Task::Node(child), Task::Bracket('(')]
                })),
            }
        }
        sgf + "\n"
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
    for property in &node.properties {
        *sgf += &property.name;
        for value in &property.values {
            write_value(sgf, value);
        }
    }
}

fn write_value(sgf: &mut String, value: &str) {
    sgf.push('[');
    for symbol in value.chars() {
        match symbol {
            ']' | '\\' => sgf.extend(['\\', symbol]),
            '\n' | '\t' => sgf.push(symbol),
            '\x0b' | '\x0c' | '\r' | '\u{85}' => sgf.push(' '),
            // SGF has no escape for these, and they would steer a terminal that prints the file.
            _ if symbol.is_control() => sgf.push('\u{fffd}'),
            _ => sgf.push(symbol),
        }
    }
    sgf.push(']');
}
