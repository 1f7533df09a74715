//! The line front end: it prints each event below the last.

use std::time::Duration;

use anyhow::Result;
use console::style;

use super::message::{Message, Tone};
use super::output::{self, bold, green, paragraph, red, yellow};
use super::review;
use super::terminal::Terminal;
use super::tree;
use super::wording::analysis_board::{self, Row};
use super::wording::board;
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
            let rows = analysis_board::candidates(panel).into_iter().map(Row::into_message);
            let mut lines = Vec::from_iter(analysis_board::verdict(panel).into_iter().chain(rows));
            lines.extend(analysis_board::explorer(panel, usize::MAX));
            lines.extend(panel.clocks.map(board::clocks));
            lines.extend(
                analysis_board::variations(panel).into_iter().chain(analysis_board::notes(panel)),
            );
            lines.iter().try_for_each(tell)
        }
        (Event::Analysis(AnalysisEvent::Tree(tree)), _) => {
            tree::draw(tree, (79, usize::MAX), false).lines.iter().try_for_each(tell)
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
    let paint = |(tone, text): &(Tone, String)| match *tone {
        Tone::Plain => text.clone(),
        Tone::Faint => style(text).dim().to_string(),
        Tone::Current => style(text).reverse().to_string(),
        Tone::Good => green(text).to_string(),
        Tone::Bad => red(text).to_string(),
        Tone::Heading => yellow(text).to_string(),
        Tone::Side(color) => bold(color, text).to_string(),
    };
    message.spans.iter().map(paint).collect()
}
