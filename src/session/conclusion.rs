//! What is said when a game ends or is left: the result, the points, and where the game is kept.

use super::context::Context;
use super::event::{Award, Event, GameEvent};
use crate::draw::marks::banner;
use crate::rules::Color;
use crate::store::{FileError, SavedGame, scores};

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
        if let Some(award) = award(saved, outcome.winner, &storage, context) {
            context.emit(GameEvent::Awarded(award));
        }
    }
    let is_left_for_later = outcome.is_none() && matches!(storage, Storage::Saved);
    if let Storage::Failed(error) = storage {
        context.emit(GameEvent::NotSaved { error, link: record.to_link().ok() });
    }
    if let Some(link) = link_to_send(saved) {
        context.emit(link);
    }
    match (saved.awaits_link(), is_left_for_later) {
        (true, _) => {}
        (false, true) => context.emit(GameEvent::SavedForLater),
        (false, false) => context.emit(GameEvent::Ended),
    }
}

/// Unless the last move was the friend's own.
fn link_to_send(saved: &SavedGame) -> Option<GameEvent> {
    let (friend, color) = saved.remote_friend()?;
    let is_news = saved.game.turns().last().map_or(saved.awaits_link(), |(last, _)| last != color);
    let link = saved.record().to_link().ok().filter(|_| is_news)?;
    Some(GameEvent::LinkToSend { friend: friend.clone(), link, is_over: saved.outcome().is_some() })
}

fn award(
    saved: &SavedGame,
    winner: Color,
    storage: &Storage,
    context: &mut Context,
) -> Option<Award> {
    let Some((name, color, level)) = saved.against_computer() else {
        return Some(Award::WinFor(saved.seats[winner].clone()));
    };
    // Points are worked out from the saved games.
    if color != winner || matches!(storage, Storage::Failed(_)) {
        return None;
    }
    Some(match saved.unranked {
        Some(reason) => Award::Unranked(reason),
        None if scores::is_repeat(saved, &context.saved_games()) => Award::Repeat,
        None => Award::Points { name: name.clone(), level, points: scores::points(level) },
    })
}
