//! What is said when a game ends or is left: the result, the points, the rating, and where the game is kept.

use crate::draw::marks::banner;
use crate::rating::Terms;
use crate::rules::{Color, PieRule};
use crate::session::context::Context;
use crate::session::event::{Award, Event, GameEvent, LinkStage, RatingChange};
use crate::store::scores::{self, Ranked, Standing};
use crate::store::{FileError, SavedGame};

pub(super) enum Storage {
    Saved,
    NothingToSave,
    Failed(FileError),
}

pub(super) fn announce(saved: &SavedGame, storage: Storage, context: &mut Context) {
    let (record, outcome) = (saved.record(), saved.outcome());
    if let Some(clocks) = saved.clocks {
        context.emit(Event::Clocks(clocks, None));
    }
    if let Some((outcome, banner)) = outcome.zip(banner(&record)) {
        context.emit(GameEvent::Decided(banner));
        // Points and ratings are worked out from the saved games.
        let counts = saved.unranked.is_none() && matches!(storage, Storage::Saved);
        let games = counts.then(|| context.ranked_games());
        if let Some(award) = award(saved, outcome.winner, games.as_deref()) {
            context.emit(GameEvent::Awarded(award));
        }
        if let Some(change) = games.and_then(|games| rating_change(saved, &games)) {
            context.emit(GameEvent::Rated(change));
        }
    }
    let last_word = match (outcome, &storage) {
        _ if saved.awaits_link() => None,
        (Some(_), _) => Some(GameEvent::Ended),
        (None, Storage::Saved) => Some(GameEvent::SavedForLater),
        (None, Storage::NothingToSave) => Some(GameEvent::LeftUnplayed),
        (None, Storage::Failed(_)) => None,
    };
    if let Storage::Failed(error) = storage {
        context.emit(GameEvent::NotSaved { error, link: record.to_link().ok() });
    }
    link_to_send(saved).into_iter().chain(last_word).for_each(|event| context.emit(event));
}

/// Unless the last move was the friend's own.
fn link_to_send(saved: &SavedGame) -> Option<GameEvent> {
    let (friend, color) = saved.remote_friend()?;
    let is_news = saved.game.turns().last().map_or(saved.awaits_link(), |(last, _)| last != color);
    let link = saved.record().to_link().ok().filter(|_| is_news)?;
    let stage = match (saved.outcome(), saved.game.pie_rule()) {
        (Some(_), _) => LinkStage::Over,
        (None, PieRule::On) if saved.game.moves().len() < 2 => LinkStage::PieRuleOffered,
        (None, _) => LinkStage::Playing,
    };
    Some(GameEvent::LinkToSend { friend: friend.clone(), link, stage })
}

/// `games` are given if `saved` is ranked, and among them.
fn award(saved: &SavedGame, winner: Color, games: Option<&[Ranked]>) -> Option<Award> {
    let Some((name, color, opponent)) = saved.against_computer() else {
        return Some(Award::WinFor(saved.seats[winner].clone()));
    };
    if color != winner {
        return None;
    }
    Some(match saved.unranked {
        Some(reason) => Award::Unranked(reason),
        None if scores::is_repeat(saved, games?) => Award::Repeat,
        None => Award::Points { name: name.clone(), opponent, points: scores::points(opponent) },
    })
}

fn rating_change(saved: &SavedGame, games: &[Ranked]) -> Option<RatingChange> {
    let (name, color, opponent) = saved.against_computer()?;
    // Any that come after it were played by a clock that was ahead.
    let count = games.partition_point(|game| game.last_played <= saved.last_played);
    let (standing, terms) = (Standing::of(name, &games[..count]), Terms::of(&saved.game, color));
    let (after, wins, is_won) =
        (standing.rating(), standing.total().wins, saved.outcome()?.winner == color);
    let next = (!after.has_outgrown(terms)).then(|| after.even_rank(terms));
    Some(RatingChange { opponent, is_won, wins, after, terms, next })
}
