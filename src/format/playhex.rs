//! PlayHex's archive: one JSON array of games.

use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

use super::error::{Flaw, ReadError};
use super::event::{Action, Event, sgf_letter};
use super::line::Line;
use super::record::Record;
use super::text::quoted;
use crate::rules::{Color, Size};

/// `None` unless `text` opens an array of objects, or one object.
pub(super) fn has_games(text: &str) -> Option<bool> {
    let inside = text.trim_start().trim_start_matches('[').trim_start();
    let is_object = inside.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
    let is_empty = text.trim_start().starts_with('[') && inside.trim_end() == "]";
    (is_object || is_empty).then_some(is_object)
}

/// Passes over the array's own brackets and commas.
fn next_game(text: &str) -> &str {
    text.trim_start_matches(|symbol: char| symbol.is_whitespace() || "[,]".contains(symbol))
}

/// Where the first game in `text` ends, if all of it is there. One with broken syntax ends where
/// another seems to begin.
pub(super) fn first_end(text: &str) -> Option<usize> {
    let game = next_game(text);
    let mut values = Deserializer::from_str(game).into_iter::<IgnoredAny>();
    let length = match values.next()? {
        Ok(_) => values.byte_offset(),
        Err(error) if error.is_eof() => return None,
        Err(_) => {
            let opens_game =
                |at: &usize| *at > 0 && game[at + 1..].trim_start().starts_with("\"id\"");
            game.match_indices('{').map(|(at, _)| at).find(opens_game)?
        }
    };
    Some(text.len() - game.len() + length)
}

/// Reads the first game in `text`, and returns what follows it.
pub(super) fn read_first(text: &str) -> Option<(Result<Record, ReadError>, &str)> {
    let text = Some(next_game(text)).filter(|text| !text.is_empty())?;
    let (game, rest) = text.split_at(first_end(text).unwrap_or(text.len()));
    let game =
        serde_json::from_str(game).map_err(|cause| ReadError::new(cause).at("its JSON is broken"));
    Some((game.and_then(|game| record_of(&game)), rest))
}

fn record_of(game: &Value) -> Result<Record, ReadError> {
    let field = |name: &str| match &game[name] {
        Value::String(text) => Some(text.clone()).filter(|text| !text.is_empty()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    };
    let side = field("boardsize")
        .ok_or_else(|| ReadError::new("it has no boardsize, as a game of PlayHex's archive has"))?;
    let size: Size = side.parse().map_err(|cause| {
        ReadError::of(Flaw::BoardSize, cause).at(format_args!("boardsize is {}", quoted(&side)))
    })?;
    let mut line = Line::default();
    for word in field("moves").unwrap_or_default().split_whitespace() {
        let no_move = || ReadError::new(format!("{} is no move", quoted(word)));
        let action = Action::parse(word).ok_or_else(|| no_move().at_move(line.next_number()))?;
        line.try_push(Event { color: line.to_move(), action })?;
    }
    let mut record = line.into_record(size)?;
    for (color, rating) in [(Color::Red, "BR"), (Color::Blue, "WR")] {
        field(&format!("player{color}")).inspect(|name| record.set_name(color, name));
        let rated = game[format!("player{color}Rating")].as_f64();
        rated.inspect(|value| record.set_header(rating, value.round()));
        if field("winner").is_some_and(|name| name.eq_ignore_ascii_case(&color.to_string())) {
            let how = match field("outcome").as_deref() {
                Some("resign") => "Resign",
                Some("time") => "Time",
                Some("forfeit") => "Forfeit",
                _ => "",
            };
            record.set_header("RE", format!("{}+{how}", sgf_letter(color)));
        }
    }
    let time = field("startedAt").or_else(|| field("endedAt"));
    time.as_ref().and_then(|time| time.get(..10)).inspect(|day| record.set_header("DT", day));
    record.set_header("SO", "PlayHex.org");
    let page = field("id").map(|id| format!("https://playhex.org/games/{id}"));
    page.or_else(|| field("url")).inspect(|page| record.set_header("PC", page));
    game["allowSwap"].as_bool().inspect(|&is_allowed| record.state_rule(is_allowed.into()));
    Ok(record)
}
