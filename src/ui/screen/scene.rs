//! What the screen shows, as events change it, and its drawing. Nothing here touches the terminal.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::column::Column;
use super::grid::Grid;
use super::layout::Layout;
use super::look::Look;
use super::{board, chart, panel};
use crate::draw::marks::Marks;
use crate::rules::{ByColor, Cell};
use crate::session::Prompt;
use crate::session::analysis_board::event::{AnalysisEvent, Panel};
use crate::session::analysis_board::view::SHOWN_CANDIDATES;
use crate::session::event::{Board, Event, GameEvent, LearningEvent};
use crate::ui::message::{Message, Tone};
use crate::ui::wording;

/// The characters kept free for messages in a game, and for the longer ones of the coach.
const GAME_ROOM: usize = 190;
const LESSON_ROOM: usize = 450;
/// The analysis board's heading and its verdict.
const VERDICT_LINES: usize = 2;
/// Also the candidates and their headings. The lines stay free while the engine has none.
const TABLE_LINES: usize = VERDICT_LINES + 1 + SHOWN_CANDIDATES;
const CHART_LINES: usize = 7;
const SHORTEST_ANSWER: u16 = 12;

/// How much of the analysis stands beside the board.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Full,
    WordsOnly,
}

#[derive(Default)]
pub(super) struct Scene {
    pub(super) board: Option<Board>,
    pub(super) clocks: Option<ByColor<Duration>>,
    /// The cell that is being typed, picked or pointed at.
    pub(super) cursor: Option<Cell>,
    /// `None` while the computer thinks.
    pub(super) prompt: Option<Prompt>,
    pub(super) question: Message,
    /// What has been said since the last answer.
    pub(super) messages: Vec<Message>,
    /// They stay for as long as their cause does.
    pub(super) warnings: Vec<Message>,
    /// What has been said about the last board, to be left in the scrollback.
    pub(super) last_words: Vec<Message>,
    /// What was said of the last move, which alone stays beside the result.
    move_told: Option<Message>,
    /// On the analysis board.
    study: Option<Panel>,
    /// A lesson or a puzzle has one.
    title: Option<String>,
    /// What a lesson's step asks, or how a game ended and what it earned, which stays whatever is typed.
    pinned: Vec<Message>,
}

impl Scene {
    pub(super) fn take(&mut self, event: &Event, message: Option<Message>) {
        match (event, message) {
            (Event::NewPage, _) => {
                (self.title, self.pinned, self.messages) = (None, Vec::new(), Vec::new());
            }
            (Event::Title(title), _) => self.title = Some(title.clone()),
            (Event::Board(board), _) => {
                (self.board, self.clocks) = (Some((**board).clone()), board.marks.heading.clocks);
                self.last_words.clear();
            }
            (Event::BoardRefined(board), _) => self.board = Some((**board).clone()),
            (Event::Analysis(AnalysisEvent::Panel(panel)), _) => {
                self.study = Some((**panel).clone());
            }
            (Event::Clocks(clocks, _), _) => self.clocks = Some(clocks.remaining),
            (Event::Game(GameEvent::Thinking(_)), Some(message)) => {
                self.question = message.then_plain(" ");
            }
            (Event::Learning(LearningEvent::Instruction(_)), message) => {
                self.pinned = Vec::from_iter(message);
            }
            (Event::Learning(LearningEvent::PuzzleSet(position)), _) => {
                self.pinned = vec![wording::learning::puzzle_task(position)];
            }
            (Event::Learning(LearningEvent::MissedWinSet(missed)), _) => {
                self.pinned = vec![wording::learning::missed_win_task(missed)];
            }
            (Event::Game(GameEvent::Decided(_)), Some(banner)) => {
                self.last_words.push(banner.clone());
                self.pinned = self.move_told.take().into_iter().chain([banner]).collect();
                self.messages.clear();
            }
            (Event::Game(GameEvent::Awarded(_) | GameEvent::Rated(_)), Some(message)) => {
                self.last_words.push(message.clone());
                self.pinned.push(message);
            }
            (Event::Game(GameEvent::Moved { .. }), message) => {
                self.messages.extend(message.clone());
                self.move_told = message;
            }
            (Event::Game(GameEvent::Sides(seats)), _) => {
                self.messages.push(wording::game::brief_instructions(seats));
            }
            (
                Event::Refused(_)
                | Event::Game(GameEvent::StaysRanked)
                | Event::Analysis(AnalysisEvent::Refused(_) | AnalysisEvent::Reviewed { .. }),
                Some(message),
            ) => self.messages.push(message),
            (_, Some(message)) => {
                self.last_words.push(message.clone());
                self.messages.push(message);
            }
            (_, None) => {}
        }
    }

    /// Everything that is being said, the oldest first.
    pub(super) fn all_messages(&self) -> Vec<Message> {
        let preamble = self.prompt.iter().flat_map(wording::prompt::preamble);
        let notes = self.study.iter().flat_map(wording::analysis_board::notes);
        self.pinned
            .iter()
            .cloned()
            .chain(notes)
            .chain(self.messages.iter().cloned())
            .chain(preamble)
            .chain(self.warnings.iter().cloned())
            .collect()
    }

    /// Draws all but the prompt. Returns the prompt's line, and the board's place if it has one.
    pub(super) fn draw(&self, buffer: &mut Buffer, look: Look) -> (Rect, Option<Grid>) {
        let window = buffer.area;
        let Some(board) = &self.board else {
            return (last_line(window), None);
        };
        let size = board.position.size();
        // A swap map's figures need large cells more than its words need room.
        let is_wordy =
            self.title.is_some() || self.study.as_ref().is_some_and(|study| !study.is_swap_map);
        let room = if is_wordy { LESSON_ROOM } else { GAME_ROOM };
        let Some(layout) = Layout::fit(window, size, room) else {
            let (columns, lines) = Layout::smallest_window(size);
            let advice = format!(
                "This window is too small for {size}. Make it at least {columns}x{lines}, or use --plain."
            );
            let column = window.rows().take(usize::from(window.height).saturating_sub(1)).collect();
            panel::messages(buffer, column, &[&Message::new(Tone::Heading, advice)], look);
            return (last_line(window), None);
        };
        board::draw(buffer, layout.grid, board, self.cursor, look);
        // In a small window, the candidates and the chart make way for the coach's words.
        let is_coaching =
            self.study.as_ref().is_some_and(|study| study.is_at_mistake || !study.line.is_empty());
        let is_whole = |detail| {
            self.draw_panel(&mut buffer.clone(), layout.clone(), &board.marks, detail, look)
        };
        let detail =
            if is_coaching && !is_whole(Detail::Full) { Detail::WordsOnly } else { Detail::Full };
        self.draw_panel(buffer, layout.clone(), &board.marks, detail, look);
        (layout.prompt, Some(layout.grid))
    }

    /// Draws all that stands around the board. Returns whether every message found room.
    fn draw_panel(
        &self,
        buffer: &mut Buffer,
        Layout { mut side, mut corner, mut below, .. }: Layout,
        marks: &Marks,
        detail: Detail,
        look: Look,
    ) -> bool {
        let heading = &marks.heading;
        if let Some(title) = &self.title {
            let lines = side.wrap(&[&Message::new(Tone::Heading, title)], look);
            lines.iter().take(2).for_each(|line| side.put(buffer, line));
        }
        panel::players(buffer, &mut side, heading, self.clocks, self.study.is_none(), look);
        side.take(1);
        if let Some(study) = &self.study {
            let rows = wording::analysis_board::table(study);
            let height = match detail {
                Detail::WordsOnly => VERDICT_LINES,
                Detail::Full if study.is_swap_map => rows.len(),
                Detail::Full => TABLE_LINES,
            };
            panel::table(buffer, side.take_block(height), &rows, look);
            side.take(usize::from(detail == Detail::Full));
            if let (Some(chances), Detail::Full) = (&heading.chart, detail) {
                let place = place_for_chart(&mut side, &mut corner, &mut below);
                chart::draw(buffer, place, chances, look);
            }
        } else if self.title.is_none() {
            let is_in_corner = corner.height() > 0;
            let moves = if is_in_corner {
                std::mem::take(&mut corner)
            } else {
                side.take_block(
                    (side.height() / 4).clamp(1, 8).min(heading.moves.len().div_ceil(2)),
                )
            };
            panel::latest_moves(buffer, moves, heading, look);
            side.take(usize::from(!is_in_corner && !heading.moves.is_empty()));
        }
        let is_key_below = detail == Detail::WordsOnly && !side.is_ragged() && below.height() >= 4;
        below.take(usize::from(is_key_below));
        let is_swap_map = self.study.as_ref().is_some_and(|study| study.is_swap_map);
        let place_for_key = match is_key_below {
            true => &mut below,
            false if is_swap_map && corner.height() >= marks.areas.len() => &mut corner,
            false => &mut side,
        };
        panel::key(buffer, place_for_key, marks, look);
        let messages = self.all_messages();
        let messages: Vec<_> = messages.iter().collect();
        // Straight lines read better, but not at the price of hiding a message.
        let is_below = side.is_ragged()
            && below.capacity() > side.capacity() / 2
            && (below.holds(&messages, look) || !side.holds(&messages, look));
        panel::messages(buffer, if is_below { below } else { side }, &messages, look)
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

/// Below the board if there is room, else in its corner, else at the side.
fn place_for_chart(side: &mut Column, corner: &mut Column, below: &mut Column) -> Column {
    match (below.height(), corner.height()) {
        (4.., _) => {
            below.take(1);
            below.take_block(CHART_LINES)
        }
        (_, 3..) => corner.take_block(CHART_LINES),
        _ => side.take_block((side.height() / 4).clamp(3, CHART_LINES)),
    }
}

pub(super) fn last_line(window: Rect) -> Rect {
    window.rows().next_back().unwrap_or_default()
}
