//! Moves as people paste them: `f6 swap c4`, `1. f6 2. swap`, `F6, G4`. Red starts.

use super::event::{Action, Event};
use super::text::quoted;
use super::{ReadError, Record};
use crate::rules::{Color, Size};

pub(super) fn read(text: &str, size: Size) -> Result<Record, ReadError> {
    let words = text.split(|symbol: char| symbol.is_whitespace() || [',', ';'].contains(&symbol));
    let mut line = Alternating::default();
    for word in words.map(without_number).filter(|word| !word.is_empty()) {
        let action = Action::parse(word).ok_or_else(|| {
            let cause = format!("{} is not a cell, swap, pass or resign", quoted(word));
            ReadError::new(cause).at_move(line.next_number())
        })?;
        line.push(action);
    }
    line.into_record(size)
}

/// Drops a leading `12.` or `12)`.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let numbered = rest.strip_prefix(['.', ')']).filter(|_| rest.len() < word.len());
    numbered.unwrap_or(word)
}

/// Gives colours to moves that are listed without them.
#[derive(Default)]
pub(super) struct Alternating {
    events: Vec<Event>,
}

impl Alternating {
    pub(super) fn to_move(&self) -> Color {
        self.events.last().map_or(Color::Red, |last| match last.action {
            Action::SwapSides => last.color,
            _ => !last.color,
        })
    }

    pub(super) fn next_number(&self) -> usize {
        self.events.len() + 1
    }

    pub(super) fn push(&mut self, action: Action) {
        self.push_by(self.to_move(), action);
    }

    pub(super) fn push_by(&mut self, color: Color, action: Action) {
        self.events.push(Event { color, action });
    }

    pub(super) fn into_record(self, size: Size) -> Result<Record, ReadError> {
        Ok(Record::of_events(size, self.events)?)
    }
}
