//! How Past Games speaks of saved games.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::format::Record;
use crate::format::text::{NOT_UTF_8, counted, excerpt, printable};
use crate::rules::Color;
use crate::session::event::{HistoryEvent, PastGame};
use crate::store::SavedGame;
use crate::ui::message::{Message, Tone};
use crate::ui::output::shown_path;

pub(in crate::ui) fn of(event: &HistoryEvent) -> Message {
    match event {
        HistoryEvent::Page { first_number, games } => {
            let row = |(number, game): (usize, &PastGame)| match game {
                PastGame::Played(listed) => format!("\n{number:>3}) {}", summary(&listed.saved)),
                PastGame::Study(study) => {
                    format!("\n{number:>3}) {}", line(study.changed, &study.record, "study"))
                }
            };
            let rows: String = (*first_number..).zip(games).map(row).collect();
            Message::new(Tone::Heading, "Past Games").then_plain(rows)
        }
        HistoryEvent::Imported { count, is_damaged } => {
            let note = if *is_damaged { format!("\nnote: {NOT_UTF_8}") } else { String::new() };
            Message::new(Tone::Good, format!("Imported {}.", counted(*count, "game")))
                .then_plain(note)
        }
        HistoryEvent::Deleted(path) => Message::plain(format!(
            "Deleted, and no longer in any score. Its file is now {}.",
            shown_path(path)
        )),
        HistoryEvent::Failed(cause) => {
            Message::new(Tone::Bad, printable(&format!("Sorry, {cause}.")))
        }
    }
}

fn summary(saved: &SavedGame) -> String {
    let result =
        saved.outcome().map_or("unfinished".to_owned(), |end| format!("{} won", end.winner));
    line(saved.started, &saved.record(), &result)
}

fn line(when: Timestamp, record: &Record, state: &str) -> String {
    let when = when.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M");
    let [red, blue] =
        Color::ALL.map(|color| excerpt(record.name(color).unwrap_or(&color.to_string()), 11));
    let players = format!("{red} v {blue}");
    let players = console::pad_str(&players, 25, console::Alignment::Left, None);
    format!(
        "{when}  {:<5}  {players}  {state}, {}",
        record.size(),
        counted(record.move_count(), "move")
    )
}

/// What Continue would go on with.
pub(in crate::ui) fn unfinished(saved: &SavedGame) -> String {
    let [red, blue] = Color::ALL.map(|color| excerpt(&saved.seats[color].to_string(), 16));
    let (size, moves) = (saved.game.position().size(), counted(saved.game.moves().len(), "move"));
    format!("{red} v {blue} on {size}, after {moves}")
}
