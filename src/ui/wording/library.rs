//! How the library's games, imports and statistics are spoken of.

use console::{Alignment, pad_str};

use crate::coach::statistics::Statistics;
use crate::format::Flaw;
use crate::format::text::{NOT_UTF_8, counted, excerpt, printable, wrap};
use crate::rules::Color;
use crate::session::event::LibraryEvent;
use crate::store::SavedGame;
use crate::store::library::import::{Cause, Tally};
use crate::store::library::{Description, Kind};
use crate::store::scores::Results;
use crate::ui::message::{Message, Tone};
use crate::ui::output::{ink, shown_path, yellow};

pub(in crate::ui) fn of(event: &LibraryEvent) -> Message {
    match event {
        LibraryEvent::Page { query, total, first_number, games } => {
            let width = (first_number + games.len()).to_string().len().max(3);
            let row = |(number, game)| format!("\n{number:>width$}) {}", row(game, 77 - width));
            let parts = [
                query.position.map(|_| " with this position".to_owned()),
                query
                    .players
                    .as_ref()
                    .map(|names| format!(" of {}", excerpt(&names.join(", "), 16))),
                query.is_strong.then(|| " of strong players".to_owned()),
                (!query.words.is_empty()).then(|| format!(" for '{}'", excerpt(&query.words, 14))),
            ];
            let found = format!(
                ": {}{}",
                counted(*total, "game"),
                String::from_iter(parts.into_iter().flatten())
            );
            let rows: String = (*first_number..).zip(games).map(row).collect();
            Message::new(Tone::Heading, "My Games").then_plain(found).then_plain(rows)
        }
        LibraryEvent::Imported(found) => Message::plain(tally(found)),
        LibraryEvent::Statistics(found) => Message::plain(statistics(found)),
        LibraryEvent::Deleted(path) => Message::plain(format!(
            "Deleted, and no longer in any score. Its file is now {}.",
            shown_path(path)
        )),
        LibraryEvent::Failed(cause) => {
            Message::new(Tone::Bad, printable(&format!("Sorry, {cause}.")))
        }
    }
}

/// One line of under `columns`.
pub(crate) fn row(game: &Description, columns: usize) -> String {
    let room = (columns - 45) / 2;
    let [red, blue] = Color::ALL
        .map(|color| excerpt(game.names[color].as_deref().unwrap_or(&color.to_string()), room));
    let state = match (game.kind, game.winner) {
        (Kind::Study, _) => "study".to_owned(),
        (_, Some(winner)) => format!("{winner} won"),
        (_, None) => "unfinished".to_owned(),
    };
    let (players, day) =
        (format!("{red} v {blue}"), game.day.map_or("no date".to_owned(), |day| day.to_string()));
    let players = pad_str(&players, 2 * room + 3, Alignment::Left, None);
    format!("{day:<10} {:<5}  {players} {state}, {}", game.size, counted(game.moves, "move"))
}

pub(crate) fn tally(tally: &Tally) -> String {
    let skipped: usize = tally.skipped.values().map(|(count, _)| count).sum();
    let others = [
        (tally.updated, "brought up to date"),
        (tally.known, "already there"),
        (skipped, "skipped"),
    ];
    let others = others
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, what)| format!("{count} {what}"));
    let others = Some(Vec::from_iter(others).join(", ")).filter(|text| !text.is_empty());
    let mut lines = vec![format!(
        "Imported {}{}.",
        counted(tally.added, "game"),
        others.map_or(String::new(), |text| format!("; {text}"))
    )];
    for (cause, (count, first)) in &tally.skipped {
        let cause = match cause {
            Cause::NoMoves => "with no moves",
            Cause::Flaw(Flaw::OtherGame) => "of a game other than Hex",
            Cause::Flaw(Flaw::BoardSize) => "on a board that is not from 2x2 to 19x19",
            Cause::Flaw(Flaw::IllegalMove) => "with an illegal move",
            Cause::Flaw(Flaw::Unreadable) => "that cannot be read",
        };
        lines.push(format!("  {count} {cause}. The first is {first}"));
    }
    lines.extend(
        tally.failures.iter().map(|error| printable(&format!("Cannot read all of {error}"))),
    );
    lines.extend(tally.has_damaged_text.then(|| format!("note: {NOT_UTF_8}")));
    lines
        .extend((!tally.is_finished).then(|| "Stopped. The same import adds the rest.".to_owned()));
    lines.join("\n")
}

pub(crate) fn statistics(statistics: &Statistics) -> String {
    let mut parts = Vec::from_iter(statistics.charts().iter().map(|chart| chart.to_text(ink())));
    let Results { wins, losses } = statistics.total;
    let (games, reviewed) = (wins + losses, statistics.reviewed);
    let mut advice = Vec::new();
    if parts.is_empty() {
        advice.push("There is no finished game under that name. To say which names are yours: hex games me NAME.".to_owned());
    } else if !statistics.mistakes_by_kind.is_empty() {
        advice.push("A game's opening is as many moves as the board has rows, and its middle game twice as many more.".to_owned());
    } else if reviewed > 0 {
        advice.push(format!(
            "The reviews of {} found no mistake of yours.",
            counted(reviewed, "game")
        ));
    }
    if reviewed < games {
        advice.push("To learn where your games go wrong: hex games review.".to_owned());
    }
    parts.insert(0, yellow(printable(&statistics.title())).to_string());
    parts.push(wrap(&advice.join(" "), 79).join("\n"));
    parts.join("\n\n")
}

/// What Continue would go on with.
pub(in crate::ui) fn unfinished(saved: &SavedGame) -> String {
    let [red, blue] = Color::ALL.map(|color| excerpt(&saved.seats[color].to_string(), 16));
    let (size, moves) = (saved.game.position().size(), counted(saved.game.moves().len(), "move"));
    format!("{red} v {blue} on {size}, after {moves}")
}
