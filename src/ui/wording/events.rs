//! The words for any event.

use super::{game, help, history, learning, study, trouble};
use crate::session::event::{Event, ReviewEvent};
use crate::ui::message::{Message, Tone};

/// `None` for an event that is shown, or acted on, and not said.
pub(in crate::ui) fn of(event: &Event) -> Option<Message> {
    Some(match event {
        Event::Title(title) => Message::new(Tone::Heading, title),
        Event::Remark(text) => Message::plain(text).into_prose(),
        Event::Help(prompt) => help::of(prompt),
        Event::Refused(refusal) => trouble::refusal(refusal),
        Event::Game(event) => game::of(event)?,
        Event::Review(ReviewEvent::Verdict { title, verdict }) => {
            Message::new(Tone::Heading, title).then_plain(format!(": {verdict}")).into_prose()
        }
        Event::Study(event) => study::of(event)?,
        Event::History(event) => history::of(event),
        Event::Learning(event) => learning::of(event),
        Event::NewPage
        | Event::BoardSetUp(_)
        | Event::Board(_)
        | Event::BoardRefined(_)
        | Event::Background(_)
        | Event::Clocks(..)
        | Event::Export(..)
        | Event::Warning(_)
        | Event::Review(_) => return None,
    })
}
