//! What the screen shows, as events change it.

use std::time::Duration;

use crate::rules::{ByColor, Cell};
use crate::session::Prompt;
use crate::session::analysis_board::event::{AnalysisEvent, Panel};
use crate::session::event::{Board, Event, GameEvent, LearningEvent};
use crate::ui::message::Message;
use crate::ui::wording;

#[derive(Default)]
pub(super) struct Scene {
    pub(super) board: Option<Board>,
    /// It counts the boards, so that the picture of one is made only once.
    pub(super) revision: u64,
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
    pub(super) study: Option<Panel>,
    /// A lesson or a puzzle has one.
    pub(super) title: Option<String>,
    /// What a lesson's step asks, or how a game ended and what it earned, which stays whatever is typed.
    pinned: Vec<Message>,
}

impl Scene {
    pub(super) fn take(&mut self, event: &Event, message: Option<Message>) {
        self.revision += u64::from(matches!(event, Event::Board(_) | Event::BoardRefined(_)));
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
            (Event::Game(GameEvent::Thinking(_) | GameEvent::EngineLoading), Some(message)) => {
                self.question = message.then_plain(" ");
            }
            (Event::Learning(LearningEvent::Instruction(_)), message) => {
                self.pinned = Vec::from_iter(message);
            }
            (Event::Learning(LearningEvent::PuzzleSet(puzzle)), _) => {
                self.pinned = vec![wording::learning::puzzle_task(puzzle)];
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
        // The tree shows the variations, but not why one cannot be entered.
        let is_broken = |study: &&Panel| study.variations.iter().any(|way| way.obstacle.is_some());
        let ways =
            self.study.iter().filter(is_broken).flat_map(wording::analysis_board::variations);
        let notes = ways.chain(self.study.iter().flat_map(wording::analysis_board::notes));
        self.pinned
            .iter()
            .cloned()
            .chain(notes)
            .chain(self.messages.iter().cloned())
            .chain(preamble)
            .chain(self.warnings.iter().cloned())
            .collect()
    }
}
