//! A board in words, for someone who cannot see it.

use std::time::Duration;

use crate::rules::clocks::clock_face;
use crate::rules::{ByColor, CellSet, Color};
use crate::session::event::Board;
use crate::ui::message::Message;

/// The `moves` command: the moves, each side's stones, whatever is marked, and the state of play.
pub(in crate::ui) fn in_words(Board { position, marks }: &Board) -> Message {
    let mut lines = vec![format!("The board is {}.", position.size())];
    let moves = (1..).zip(&marks.heading.moves);
    let moves =
        moves.map(|(number, event)| format!("Move {number}, {} {}.", event.color, event.action));
    lines.push(moves.collect::<Vec<_>>().join(" "));
    lines.extend(
        Color::ALL.map(|color| format!("{color}'s stones: {}.", listed(position.stones(color)))),
    );
    lines.extend(
        marks
            .areas
            .iter()
            .map(|area| format!("Marked '{}': {}.", area.meaning, listed(area.cells))),
    );
    lines.push(format!("{}.", marks.heading.caption));
    let lines = lines.iter().flat_map(|line| crate::format::text::wrap(line, 79));
    Message::plain(lines.collect::<Vec<_>>().join("\n"))
}

pub(in crate::ui) fn clocks(remaining: ByColor<Duration>) -> Message {
    let [red, blue] = Color::ALL.map(|color| clock_face(remaining[color]));
    Message::plain(format!("Time left: Red {red}, Blue {blue}."))
}

fn listed(cells: CellSet) -> String {
    match cells.is_empty() {
        true => "none".to_owned(),
        false => cells.iter().map(|cell| cell.to_string()).collect::<Vec<_>>().join(", "),
    }
}
