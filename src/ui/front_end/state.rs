//! What the front end keeps from one session to the next.

use super::background::Background;
use crate::session::event::Board;
use crate::session::{JobRunner, NearMiss};
use crate::ui::live_picture::LivePicture;
use crate::ui::running_clocks::RunningClocks;
use crate::ui::screen::Screen;
use crate::ui::terminal::Terminal;

pub(crate) struct FrontEnd {
    pub(crate) terminal: Terminal,
    /// Whether to go line by line even on a terminal.
    pub(crate) is_plain: bool,
    /// Whether the menu follows the last session, or the program ends.
    pub(crate) has_menu: bool,
    /// Dropped before the picture, whose last warnings must be seen.
    pub(super) screen: Option<Screen>,
    pub(super) picture: LivePicture,
    pub(super) runner: JobRunner,
    pub(super) background: Option<Background>,
    /// The one that was shown last.
    pub(super) board: Option<Board>,
    pub(super) clocks: Option<RunningClocks>,
    pub(super) last_answer: LastAnswer,
}

/// What the words about a command depend on, apart from its events.
#[derive(Clone, Copy, Default)]
pub(super) struct LastAnswer {
    pub(super) near_miss: Option<NearMiss>,
    pub(super) was_end_of_pipe: bool,
}

impl FrontEnd {
    pub(crate) fn new(picture: LivePicture, runner: JobRunner, is_plain: bool) -> Self {
        Self {
            terminal: Terminal::new(),
            is_plain,
            has_menu: false,
            screen: None,
            picture,
            runner,
            background: None,
            board: None,
            clocks: None,
            last_answer: LastAnswer::default(),
        }
    }
}
