//! The words for any event.

use super::{analysis_board, errors, game, learning, library, prompt};
use crate::session::event::{Event, ReviewEvent};
use crate::ui::message::{Message, Tone};

/// `None` for an event that is shown, or acted on, and not said.
pub(in crate::ui) fn of(event: &Event) -> Option<Message> {
    Some(match event {
        Event::Title(title) => Message::new(Tone::Heading, title),
        Event::Remark(text) => Message::plain(text).into_prose(),
        Event::Meaning(term) => Message::new(Tone::Faint, term.meaning).into_prose(),
        Event::Help(prompt) => prompt::of(prompt),
        Event::Refused(refusal) => errors::refusal(refusal),
        Event::Game(event) => game::of(event)?,
        Event::Review(ReviewEvent::Verdict { title, verdict }) => {
            Message::new(Tone::Heading, title).then_plain(format!(": {verdict}")).into_prose()
        }
        Event::Review(ReviewEvent::Moves(review)) => crate::ui::review::table(review),
        Event::Analysis(event) => analysis_board::of(event)?,
        Event::Library(event) => library::of(event),
        Event::Learning(event) => learning::of(event),
        Event::NewPage
        | Event::BoardSetUp(_)
        | Event::Board(_)
        | Event::BoardRefined(_)
        | Event::StartJob(..)
        | Event::StopJob(_)
        | Event::Clocks(..)
        | Event::Export(..)
        | Event::Warning(_)
        | Event::Review(_) => return None,
    })
}
