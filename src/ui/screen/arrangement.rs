//! Puts a scene's parts in their places. Nothing here touches the terminal.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::column::Column;
use super::layout::{BoardPlace, Layout, Needs};
use super::look::Look;
use super::panel::Target;
use super::scene::Scene;
use super::{board, chart, panel};
use crate::draw::marks::Marks;
use crate::session::analysis_board::event::Panel;
use crate::session::analysis_board::view::SHOWN_CANDIDATES;
use crate::ui::message::{Message, Tone};
use crate::ui::tree;
use crate::ui::wording::analysis_board as words;

const GAME: Needs = Needs { messages: 5, extras: 0 };
const LESSON: Needs = Needs { messages: 6, extras: 0 };
const ANALYSIS: Needs = Needs { messages: 16, extras: 8 };
/// Its figures need large cells more than its words need room.
const SWAP_MAP: Needs = Needs { messages: 4, extras: 0 };
/// In a window with so many lines, the chart and the tree fit beside the board.
const TALL_WINDOW: u16 = 46;
/// The least and the most lines of each.
const CHART_LINES: (usize, usize) = (3, 7);
const TREE_LINES: (usize, usize) = (2, 6);
/// The candidates' lines of play leave so many to the messages, so that they do not shift about.
const MESSAGE_LINES: usize = 6;
const SHORTEST_ANSWER: u16 = 12;

/// Where things were drawn.
#[derive(Default)]
pub(super) struct Drawn {
    pub(super) prompt: Rect,
    pub(super) board: Option<BoardPlace>,
    pub(super) targets: Vec<Target>,
}

impl Scene {
    /// Draws all but the prompt. If the pixels of a `character` are given, the board's place may be
    /// left blank for a picture.
    pub(super) fn draw(
        &self,
        buffer: &mut Buffer,
        look: Look,
        character: Option<(u16, u16)>,
    ) -> Drawn {
        let window = buffer.area;
        let nothing = Drawn { prompt: last_line(window), ..Drawn::default() };
        let Some(board) = &self.board else {
            return nothing;
        };
        let needs = match (&self.study, &self.title) {
            (Some(study), _) if study.is_swap_map && study.last_move_number == 0 => SWAP_MAP,
            (Some(_), _) if window.height >= TALL_WINDOW => Needs { extras: 0, ..ANALYSIS },
            (Some(_), _) => ANALYSIS,
            (None, Some(_)) => LESSON,
            (None, None) => GAME,
        };
        let size = board.position.size();
        let Some(mut layout) = Layout::fit(window, size, needs, character) else {
            let (columns, lines) = Layout::smallest_window(size);
            let advice = format!(
                "This window is too small for {size}. Make it at least {columns}x{lines}, or use --plain."
            );
            let column = &mut Column(Rect { height: window.height.saturating_sub(1), ..window });
            panel::messages(buffer, column, &[Message::new(Tone::Heading, advice)], look);
            return nothing;
        };
        if let BoardPlace::Text(grid) = layout.board {
            board::draw(buffer, grid, board, self.cursor, look);
        }
        let targets = self.draw_text(buffer, &mut layout, &board.marks, look);
        Drawn { prompt: layout.prompt, board: Some(layout.board), targets }
    }

    fn draw_text(
        &self,
        buffer: &mut Buffer,
        layout: &mut Layout,
        marks: &Marks,
        look: Look,
    ) -> Vec<Target> {
        let Layout { side, below, has_wide_side, .. } = layout;
        let title = self.title.iter().map(|title| Message::new(Tone::Heading, title));
        side.wrap(&Vec::from_iter(title), look)
            .iter()
            .take(2)
            .for_each(|line| side.put(buffer, line));
        panel::players(buffer, side, &marks.heading, self.clocks, self.study.is_none(), look);
        let messages = self.all_messages();
        let holds = |column: &Column| column.wrap(&messages, look).len() <= column.height();
        let is_beside = *has_wide_side
            || (!holds(below) && side.height() * side.width() > below.height() * below.width());
        // The lines of the side that the messages need.
        let reserved = if is_beside { side.wrap(&messages, look).len() } else { 0 };
        let key = panel::key(marks, side.width(), look);
        side.take(usize::from(side.height() > reserved + key.len() + 6));
        if let Some(study) = &self.study {
            let is_below = !*has_wide_side && below.height() >= ANALYSIS.messages.into();
            let (column, reserved) = match is_below {
                true => (&mut *below, MESSAGE_LINES),
                false => (&mut *side, reserved + key.len()),
            };
            draw_opinion(buffer, column, study, reserved, look);
        } else if self.title.is_none() && !marks.heading.moves.is_empty() {
            let room = side.height().saturating_sub(reserved + key.len() + 1);
            let room = if is_beside { room.min(side.height() / 3) } else { room };
            let block = side.take(room.min(marks.heading.moves.len().div_ceil(2)));
            panel::latest_moves(buffer, block, &marks.heading, look);
            side.take(usize::from(room > 0));
        }
        let room = side.height().saturating_sub(reserved);
        key.iter().take(room).for_each(|line| side.put(buffer, line));
        let words = if is_beside { &mut *side } else { &mut *below };
        words.take(usize::from(words.height() > words.wrap(&messages, look).len() + 1));
        let before = words.height();
        panel::messages(buffer, words, &messages, look);
        words.take(MESSAGE_LINES.saturating_sub(before - words.height()));
        let extras = if below.height() >= CHART_LINES.0 + TREE_LINES.0 { below } else { side };
        self.study
            .as_ref()
            .map_or(Vec::new(), |study| draw_game(buffer, extras, study, marks, look))
    }

    /// Draws the question, shortened if the line is, and returns the place for the answer.
    pub(super) fn draw_question(&self, buffer: &mut Buffer, line: Rect, look: Look) -> Rect {
        let (question, room) =
            (look.line(&self.question), line.width.saturating_sub(SHORTEST_ANSWER));
        let (mut x, _) = buffer.set_line(line.x, line.y, &question, room);
        if question.width() > room.into() {
            (x, _) = buffer.set_stringn(x, line.y, " > ", (line.right() - x).into(), Style::new());
        }
        Rect { x, width: line.right() - x, ..line }
    }
}

/// The verdict, and as much of the candidates as leaves `reserved` lines free.
fn draw_opinion(
    buffer: &mut Buffer,
    column: &mut Column,
    study: &Panel,
    reserved: usize,
    look: Look,
) {
    let mut verdict = column.take(2);
    words::verdict(study).iter().for_each(|line| verdict.put(buffer, &look.line(line)));
    if study.explorer.is_some() {
        // It comes before the engine's own moves, which the board shows too.
        let room = column.height().saturating_sub(reserved + 1);
        let moves =
            room.saturating_sub(SHOWN_CANDIDATES + 4).clamp(SHOWN_CANDIDATES, 2 * SHOWN_CANDIDATES);
        let lines = words::explorer(study, moves);
        let mut block = column.take(room.min(lines.len() + 1));
        lines.iter().for_each(|line| block.put(buffer, &look.line(line)));
    }
    let (rows, room) = (words::candidates(study), column.height().saturating_sub(reserved + 1));
    let spare =
        column.height().saturating_sub(reserved.max(MESSAGE_LINES + 2) + SHOWN_CANDIDATES + 2);
    let spare = spare
        .min(SHOWN_CANDIDATES * if column.height() >= TALL_WINDOW as usize - 8 { 2 } else { 1 });
    // The lines stay free while the engine has no candidates yet.
    let is_listed = !rows.is_empty() || !study.is_swap_map;
    let height = if is_listed && room > 1 { room.min(SHOWN_CANDIDATES + 1 + spare) } else { 0 };
    panel::table(buffer, &mut column.take(height), &rows, spare, look);
}

/// The chart of the chances, and the tree of the moves.
fn draw_game(
    buffer: &mut Buffer,
    column: &mut Column,
    study: &Panel,
    marks: &Marks,
    look: Look,
) -> Vec<Target> {
    column.take(usize::from(column.height() > CHART_LINES.0 + TREE_LINES.1));
    let mut targets = Vec::new();
    let tree_lines = (column.height() * 2 / 5).clamp(TREE_LINES.0, TREE_LINES.1);
    let chart_lines = column.height().saturating_sub(tree_lines).min(CHART_LINES.1);
    if study.last_move_number > 0 && chart_lines >= CHART_LINES.0 {
        let block = column.take(chart_lines);
        if let Some(chances) = &marks.heading.chart {
            targets = chart::draw(buffer, block, (&words::chart_title(study), chances), look);
        }
    }
    if study.tree.nodes.len() > 1 {
        let corner = column.0;
        let drawing = tree::draw(&study.tree, (column.width(), column.height()), look.has_unicode);
        drawing.lines.iter().for_each(|line| column.put(buffer, &look.line(line)));
        targets.extend(drawing.nodes.into_iter().map(|(id, line, columns)| Target {
            area: Rect::new(
                corner.x + columns.start as u16,
                corner.y + line as u16,
                columns.len() as u16,
                1,
            ),
            command: format!("node {id}"),
        }));
    }
    targets
}

pub(super) fn last_line(window: Rect) -> Rect {
    window.rows().next_back().unwrap_or_default()
}
