//! The help for a prompt, laid out from its table of commands.

use crate::session::{CommandEntry, Prompt};
use crate::ui::message::Message;

const RULES: &str = "\
Take turns to claim one free cell. Red wins by joining the north and south edges
with a chain of touching cells, and Blue by joining west and east. A corner
belongs to both of its edges. Stones never move, and a game cannot be drawn.";

/// Runs down the margin beside the commands that it is true of.
const UNRANKING_NOTE: [&str; 3] = ["these make", "the game", "unranked"];

pub(in crate::ui) fn of(prompt: &Prompt) -> Message {
    let entries: Vec<&CommandEntry> = prompt.commands().documented().collect();
    match prompt {
        Prompt::Move { .. } => Message::plain(format!("{RULES}\n\n{}", columns(&entries))),
        _ => Message::plain(columns(&entries)),
    }
}

fn columns(entries: &[&CommandEntry]) -> String {
    let width = entries.iter().map(|entry| entry.usage.len()).max().unwrap_or(0);
    let mut note = UNRANKING_NOTE.into_iter();
    let line = |&&CommandEntry { usage, meaning, unranks, .. }: &&CommandEntry| match unranks {
        true => format!("  {usage:<width$}   {meaning:<38} }} {}", note.next().unwrap_or("")),
        false => format!("  {usage:<width$}   {meaning}"),
    };
    entries.iter().map(line).collect::<Vec<_>>().join("\n")
}
