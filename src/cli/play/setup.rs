//! How a game comes to be: new, from a record, resumed, or as a rematch.

use std::time::Duration;

use anyhow::Result;

use super::Sitting;
use crate::cli::session::Session;
use crate::players::Level;
use crate::rng::Rng;
use crate::rules::{ByColor, Color, Game, Position};
use crate::store::settings::{GameSettings, Role, Turn};
use crate::store::{GameFile, Listed, SavedGame, Seat, Unranked};
use crate::ui::output::green;

const COIN_PAUSE: Duration = Duration::from_secs(1);

/// A game between the session's player and `opponent`, on an empty board unless `from` is given.
pub(in crate::cli) fn new_game(
    session: &mut Session,
    settings: &GameSettings,
    opponent: Seat,
    from: Option<Game>,
) -> Result<SavedGame> {
    let seed = session.take_seed();
    let mut coin = Rng::new(seed);
    let announce =
        |result: String| say!("{}", green(result)).map(|()| session.terminal.pause(COIN_PAUSE));
    let color = match settings.role {
        Role::Red => Color::Red,
        Role::Blue => Color::Blue,
        Role::Random => {
            let color = Color::ALL[coin.below(2)];
            announce(format!("Random Role: You are playing as {color}!"))?;
            color
        }
    };
    let first = match settings.turn {
        Turn::First => color,
        Turn::Second => !color,
        Turn::Random => {
            let (first, place) = [(color, "First"), (!color, "Second")][coin.below(2)];
            announce(format!("Random Turn: You are going {place}!"))?;
            first
        }
    };
    let mut seats = ByColor::from_fn(|_| opponent.clone());
    seats[color] = Seat::Person(session.name.clone());
    let is_copy = from.is_some();
    let game =
        from.unwrap_or_else(|| Game::new(Position::empty(settings.size, first), settings.pie_rule));
    let mut saved = SavedGame::new(game, seats, seed, settings.move_time);
    saved.unranked = saved.unranked.or(is_copy.then_some(Unranked::FromAnotherGame));
    Ok(saved)
}

/// A new game between the same players, after the first `moves` moves of `old`.
pub(in crate::cli) fn branch(session: &mut Session, old: &SavedGame, moves: usize) -> SavedGame {
    let game = old.record().truncated(moves).to_game(old.game.pie_rule());
    let mut saved = SavedGame::new(game, old.seats.clone(), session.take_seed(), old.move_time);
    saved.unranked.get_or_insert(Unranked::FromAnotherGame);
    saved
}

/// A new game from just before move `number` of `old`, in which the session's player makes that
/// move against the computer.
pub(in crate::cli) fn retry(session: &mut Session, old: &SavedGame, number: usize) -> SavedGame {
    let mut saved = branch(session, old, number - 1);
    let mover = saved.game.position().to_move();
    let level = old.against_computer().map_or(Level::Master, |(_, _, level)| level);
    saved.seats[mover] = Seat::Person(session.name.clone());
    saved.seats[!mover] = Seat::Computer(level);
    saved.unranked = Some(Unranked::FromAnotherGame);
    saved
}

/// The same start with the sides changed.
pub(in crate::cli) fn rematch(session: &mut Session, old: &SavedGame) -> SavedGame {
    let game = Game::new(*old.game.start(), old.game.pie_rule());
    let seats = ByColor::from_fn(|color| old.seats[!color].clone());
    SavedGame::new(game, seats, session.take_seed(), old.move_time)
}

/// The latest unfinished game that is not in play elsewhere.
pub(in crate::cli) fn resume_latest(session: &mut Session) -> Option<Sitting> {
    session.saved_games().iter().find_map(resume)
}

/// `None` if the game is finished, or in play elsewhere.
pub(in crate::cli) fn resume(listed: &Listed) -> Option<Sitting> {
    let is_unfinished = |saved: &SavedGame| saved.game.outcome().is_none();
    if !is_unfinished(&listed.saved) {
        return None;
    }
    match GameFile::claim(listed.path.clone()) {
        Ok(file) => {
            let saved = file.as_ref()?.load().filter(is_unfinished)?;
            Some(Sitting { saved, file })
        }
        // A folder that cannot be written can still be played from; saving will warn.
        Err(_) => Some(listed.saved.clone().into()),
    }
}
