//! The line front end: it prints each event below the last.

use std::time::Duration;

use anyhow::Result;
use console::Style;

use super::message::{Message, Tone};
use super::output::{self, paragraph};
use super::review;
use super::terminal::Terminal;
use super::wording::analysis_board;
use crate::draw::text_board::side_style;
use crate::session::analysis_board::event::AnalysisEvent;
use crate::session::event::{Event, GameEvent, LearningEvent, ReviewEvent};

/// The original's pause.
const COIN_PAUSE: Duration = Duration::from_secs(1);

/// Prints an event, whose words are `message` if it has any.
pub(super) fn show(event: &Event, message: Option<Message>, terminal: &Terminal) -> Result<()> {
    if has_blank_line_before(event) {
        say!()?;
    }
    match (event, message) {
        (Event::NewPage, _) => terminal.clear(),
        (Event::Board(board), _) => output::board(&board.position, &board.marks),
        (Event::Review(ReviewEvent::Summary(judged)), _) => review::print_summary(judged),
        (Event::Analysis(AnalysisEvent::Panel(panel)), _) => {
            say!()?;
            analysis_board::table(panel)
                .iter()
                .chain(&analysis_board::notes(panel))
                .try_for_each(tell)
        }
        (_, None) => Ok(()),
        (Event::Game(GameEvent::Decided(_)), Some(banner)) => {
            say!("{0}\n {1} \n{0}", "=".repeat(40), painted(&banner))
        }
        (Event::Game(GameEvent::RoleDrawn(_) | GameEvent::TurnDrawn { .. }), Some(message)) => {
            tell(&message).map(|()| terminal.pause(COIN_PAUSE))
        }
        (_, Some(message)) => tell(&message),
    }
}

fn has_blank_line_before(event: &Event) -> bool {
    matches!(
        event,
        Event::Game(GameEvent::Thinking(_) | GameEvent::Decided(_) | GameEvent::Ended)
            | Event::Learning(
                LearningEvent::Instruction(_)
                    | LearningEvent::PuzzleSet(_)
                    | LearningEvent::MissedWinSet(_)
            )
    )
}

pub(super) fn tell(message: &Message) -> Result<()> {
    let text = painted(message);
    if message.is_prose { paragraph(&text) } else { say!("{text}") }
}

pub(super) fn painted(message: &Message) -> String {
    let style = |tone| match tone {
        Tone::Plain => Style::new(),
        Tone::Good => Style::new().green().bold(),
        Tone::Bad => Style::new().red().bold(),
        Tone::Heading => Style::new().yellow().bold(),
        Tone::Side(color) => side_style(color),
    };
    message.spans.iter().map(|(tone, text)| style(*tone).apply_to(text).to_string()).collect()
}
