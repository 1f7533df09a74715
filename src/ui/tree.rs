//! The variations as a tree that grows to the right.

use std::ops::Range;

use super::message::{Message, Tone};
use crate::format::event::Action;
use crate::format::record::cursor::outline::OutlineNode;
use crate::session::analysis_board::event::MoveTree;

/// The columns of a node: the line that leads to it, its name and its marks.
const PITCH: usize = 5;
const MISTAKE: char = '?';
const COMMENT: char = '*';

pub(super) struct Drawing {
    pub(super) lines: Vec<Message>,
    /// Each node's id, line and columns.
    pub(super) nodes: Vec<(String, usize, Range<usize>)>,
}

/// The part around the current node that fits so many columns and lines.
pub(super) fn draw(tree: &MoveTree, (width, height): (usize, usize), has_unicode: bool) -> Drawing {
    let [level, fork, upright, branch, last] =
        if has_unicode { ['─', '┬', '│', '├', '└'] } else { ['-', '+', '|', '+', '`'] };
    let current = tree.nodes.iter().find(|node| node.is_current);
    let (row, column) = current.map_or((0, 0), |node| (node.row, node.column));
    let length = tree.nodes.iter().map(|node| node.column + 1).max().unwrap_or(0);
    let columns = window(column, width / PITCH, length);
    let shown = || tree.nodes.iter().filter(|node| columns.contains(&node.column));
    let mut rows = Vec::from_iter(shown().map(|node| node.row));
    rows.sort_unstable();
    rows.dedup();
    let rows = &rows[window(rows.partition_point(|&other| other < row), height, rows.len())];

    let mut cells = vec![vec![(' ', None); columns.len()]; rows.len()];
    for node in shown() {
        let x = node.column - columns.start;
        let parent_row = node.parent_row.unwrap_or(node.row);
        for (y, &row) in
            rows.iter().enumerate().filter(|(_, row)| (parent_row..=node.row).contains(row))
        {
            let (joint, occupant) = &mut cells[y][x];
            *joint = match row == node.row {
                true if node.parent_row.is_none() && node.event.is_none() => ' ',
                true if row == parent_row => level,
                true => last,
                false if row == parent_row => fork,
                false if [last, branch].contains(joint) => branch,
                false => upright,
            };
            *occupant = occupant.or((row == node.row).then_some(node));
        }
    }
    let mut drawing = Drawing { lines: Vec::new(), nodes: Vec::new() };
    for (y, cells) in cells.iter().enumerate() {
        let mut line = Message::default();
        let end = cells.iter().rposition(|&(joint, node)| joint != ' ' || node.is_some());
        for (x, &(joint, node)) in cells.iter().enumerate().take(end.map_or(0, |end| end + 1)) {
            let start = line.spans.len();
            line = node
                .into_iter()
                .fold(line.then(Tone::Faint, joint), |line, node| named(line, node, tree));
            drawing
                .nodes
                .extend(node.map(|node| (node.id.to_string(), y, x * PITCH..(x + 1) * PITCH)));
            let used: usize =
                line.spans[start..].iter().map(|(_, text)| text.chars().count()).sum();
            let goes_on = cells.get(x + 1).is_some_and(|(joint, _)| [level, fork].contains(joint));
            let filler = if goes_on { level } else { ' ' }.to_string();
            if Some(x) != end {
                line = line.then(Tone::Faint, filler.repeat(PITCH - used));
            }
        }
        drawing.lines.push(line);
    }
    drawing
}

/// `count` of `length` places, around `middle`.
fn window(middle: usize, count: usize, length: usize) -> Range<usize> {
    let end = (middle.saturating_sub(count / 2).saturating_add(count)).min(length);
    end.saturating_sub(count)..end
}

fn named(line: Message, node: &OutlineNode, tree: &MoveTree) -> Message {
    let name = match node.event.map(|event| event.action) {
        Some(Action::Place(cell)) => cell.to_string(),
        Some(action) if action.is_swap() => "sw".to_owned(),
        Some(action) => action.to_string()[..3].to_owned(),
        None => if node.parent_row.is_some() { "set" } else { "o" }.to_owned(),
    };
    let is_mistake =
        node.is_on_main_line && node.event.is_some() && tree.mistakes.contains(&node.number);
    let marks = [(is_mistake, MISTAKE), (node.has_comment, COMMENT)].into_iter();
    let marks: String = marks
        .filter_map(|(applies, mark)| applies.then_some(mark))
        .take(PITCH - 1 - name.len())
        .collect();
    let tone = node.event.map_or(Tone::Plain, |event| Tone::Side(event.color));
    line.then(if node.is_current { Tone::Current } else { tone }, name).then(Tone::Heading, marks)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::read;
    use crate::format::record::cursor::Cursor;
    use crate::rules::Size;

    #[test]
    fn forks_comments_and_mistakes_are_drawn_and_a_small_window_keeps_the_current_move() {
        let sgf = b"(;SZ[11];B[c3](;W[b2]C[hm](;B[a1])(;B[k11]))(;W[d4];B[e5])(;W[f6]))";
        let mut cursor = Cursor::new(read(sgf, Size::STANDARD).next().unwrap().unwrap());
        let text = |cursor: &Cursor, window| {
            let tree = MoveTree { nodes: cursor.outline(), mistakes: vec![2] };
            let drawing = draw(&tree, window, true);
            (Vec::from_iter(drawing.lines.iter().map(Message::text)), drawing.nodes)
        };
        let (lines, nodes) = text(&cursor, (80, 9));
        assert_eq!(
            lines,
            [" o────C3──┬B2?*┬A1", "          │    └K11", "          ├D4───E5", "          └F6"]
        );
        assert_eq!(cursor.go_to_node(&nodes.last().unwrap().0), Ok(true));
        assert_eq!(text(&cursor, (10, 1)).0, ["     └F6"]);
    }
}
