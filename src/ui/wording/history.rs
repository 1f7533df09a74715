//! How Past Games speaks of saved games.

use jiff::tz::TimeZone;

use crate::format::text::{counted, excerpt};
use crate::rules::Color;
use crate::session::event::HistoryEvent;
use crate::store::SavedGame;
use crate::ui::message::{Message, Tone};

pub(in crate::ui) fn of(event: &HistoryEvent) -> Message {
    match event {
        HistoryEvent::Page { first_number, games } => {
            let row = |(number, saved)| format!("\n{number:>3}) {}", summary(saved));
            let rows: String = (*first_number..).zip(games).map(row).collect();
            Message::new(Tone::Heading, "Past Games").then_plain(rows)
        }
        HistoryEvent::Replaying(saved) => Message::plain(summary(saved)),
        HistoryEvent::Status(status) => Message::new(Tone::Heading, status),
    }
}

fn summary(saved: &SavedGame) -> String {
    let when = saved.started.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M");
    let [red, blue] = Color::ALL.map(|color| excerpt(&saved.seats[color].to_string(), 11));
    let players = format!("{red} v {blue}");
    let players = console::pad_str(&players, 25, console::Alignment::Left, None);
    let result =
        saved.outcome().map_or("unfinished".to_owned(), |end| format!("{} won", end.winner));
    let moves = counted(saved.game.moves().len(), "move");
    format!("{when}  {:<5}  {players}  {result}, {moves}", saved.game.position().size())
}
