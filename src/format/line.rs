//! Builds the one line of play that a link or a move list holds.

use super::error::{Bound, ReadError};
use super::event::{Action, Event, sgf_letter};
use super::record::Record;
use super::text::quoted;
use crate::rules::{Cell, Color, Size};

/// Moves that alternate from Red, unless they say whose they are.
#[derive(Default)]
pub(super) struct Line {
    events: Vec<Event>,
}

impl Line {
    pub(super) fn to_move(&self) -> Color {
        mover_after(self.events.last().copied())
    }

    pub(super) fn next_number(&self) -> usize {
        self.events.len() + 1
    }

    pub(super) fn push(&mut self, event: Event) {
        // As in SGF, a swap after which the same colour moves again was one of sides.
        if let Some(last) = self.events.last_mut()
            && *last == (Event { action: Action::SwapPieces, ..event })
            && !event.action.gives_up()
        {
            last.action = Action::SwapSides;
        }
        self.events.push(event);
    }

    /// [`Line::push`] for input, which may be of any length.
    pub(super) fn try_push(&mut self, event: Event) -> Result<(), ReadError> {
        Bound::Values.check(self.next_number())?;
        self.push(event);
        Ok(())
    }

    /// [`take_event`] for the next move.
    pub(super) fn take_event(&self, rest: &mut &str) -> Result<Event, ReadError> {
        take_event(rest, self.to_move()).map_err(|cause| cause.at_move(self.next_number()))
    }

    /// The smallest board that has every cell played.
    pub(super) fn smallest_size(&self) -> Option<Size> {
        let reach = self.events.iter().filter_map(|event| match event.action {
            Action::Place(cell) => Some(cell.column().max(cell.row()) + 1),
            _ => None,
        });
        Size::new(reach.max()?)
    }

    pub(super) fn into_record(self, size: Size) -> Result<Record, ReadError> {
        Ok(Record::of_events(size, self.events)?)
    }
}

pub(super) fn mover_after(last: Option<Event>) -> Color {
    last.map_or(Color::Red, |last| match last.action {
        Action::SwapSides => last.color,
        _ => !last.color,
    })
}

/// Takes a cell, or one of HexWorld's other moves such as `:s`, off the front of `rest`.
pub(super) fn take_event(rest: &mut &str, mover: Color) -> Result<Event, ReadError> {
    let placed = |(cell, after)| (Event { color: mover, action: Action::Place(cell) }, after);
    let found = match rest.starts_with(':') {
        true => split_marked(rest, mover),
        false => split_cell(rest).map(placed),
    };
    let missing = || ReadError::new(format!("no cell or move at {}", quoted(rest)));
    let (event, after) = found.ok_or_else(missing)?;
    *rest = after;
    Ok(event)
}

/// An event as a HexWorld link writes it.
pub(super) fn token(Event { color, action }: Event) -> String {
    let side = || sgf_letter(color).to_ascii_lowercase();
    match action {
        Action::Place(cell) => format!("{cell:#}"),
        Action::SwapPieces => ":s".to_owned(),
        Action::SwapSides => ":S".to_owned(),
        Action::Pass => ":p".to_owned(),
        Action::Resign => format!(":r{}", side()),
        Action::Forfeit => format!(":f{}", side()),
    }
}

/// Only a resignation or a forfeit names its colour; the others are the mover's.
fn split_marked(text: &str, mover: Color) -> Option<(Event, &str)> {
    let by_either = |action| [mover, !mover].map(|color| Event { color, action });
    let mut events = Action::WORDS.into_iter().flat_map(by_either);
    events.find_map(|event| Some((event, text.strip_prefix(&token(event))?)))
}

/// A letter and its digits.
fn split_cell(text: &str) -> Option<(Cell, &str)> {
    let length = 1 + text.bytes().skip(1).take_while(u8::is_ascii_digit).count();
    let (name, after) = text.split_at_checked(length)?;
    Some((name.parse().ok()?, after))
}
