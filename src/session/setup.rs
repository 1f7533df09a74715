//! How a game comes to be: new, from a record, resumed, or as a rematch.

use super::activity::OpenGame;
use super::context::Context;
use super::event::GameEvent;
use crate::players::Level;
use crate::rng::Rng;
use crate::rules::{ByColor, Color, Game, Position};
use crate::store::settings::{GameSettings, Role, Turn};
use crate::store::{GameFile, Listed, SavedGame, Seat, Unranked};

/// A game between the player and `opponent`, on an empty board unless `from` is given.
pub(crate) fn new_game(
    context: &mut Context,
    settings: &GameSettings,
    opponent: Seat,
    from: Option<Game>,
) -> OpenGame {
    let seed = context.take_seed();
    let mut coin = Rng::new(seed);
    let color = match settings.role {
        Role::Red => Color::Red,
        Role::Blue => Color::Blue,
        Role::Random => {
            let color = Color::ALL[coin.below(2)];
            context.emit(GameEvent::RoleDrawn(color));
            color
        }
    };
    let is_first = match settings.turn {
        Turn::First => true,
        Turn::Second => false,
        Turn::Random => {
            let is_first = coin.below(2) == 0;
            context.emit(GameEvent::TurnDrawn { is_first });
            is_first
        }
    };
    let mut seats = ByColor::from_fn(|_| opponent.clone());
    seats[color] = Seat::Person(context.name().clone());
    let is_copy = from.is_some();
    let empty = Position::empty(settings.size, if is_first { color } else { !color });
    let game = from.unwrap_or_else(|| Game::new(empty, settings.pie_rule));
    let mut saved = SavedGame::new(game, seats, seed, settings.move_time, context.now());
    saved.unranked = saved.unranked.or(is_copy.then_some(Unranked::FromAnotherGame));
    saved.into()
}

/// A new game between the same players, after the first `moves` moves of `old`.
pub(super) fn branch(context: &mut Context, old: &SavedGame, moves: usize) -> SavedGame {
    let game = old.record().truncated(moves).to_game(old.game.pie_rule());
    let seed = context.take_seed();
    let mut saved = SavedGame::new(game, old.seats.clone(), seed, old.move_time, context.now());
    saved.unranked.get_or_insert(Unranked::FromAnotherGame);
    saved
}

/// A new game from just before move `number` of `old`, in which the player makes that move
/// against the computer.
pub(super) fn retry(context: &mut Context, old: &SavedGame, number: usize) -> SavedGame {
    let mut saved = branch(context, old, number - 1);
    let mover = saved.game.position().to_move();
    let level = old.against_computer().map_or(Level::Master, |(_, _, level)| level);
    saved.seats[mover] = Seat::Person(context.name().clone());
    saved.seats[!mover] = Seat::Computer(level);
    saved.unranked = Some(Unranked::FromAnotherGame);
    saved
}

/// The same start with the sides changed.
pub(super) fn rematch(context: &mut Context, old: &SavedGame) -> SavedGame {
    let game = Game::new(*old.game.start(), old.game.pie_rule());
    let seats = ByColor::from_fn(|color| old.seats[!color].clone());
    SavedGame::new(game, seats, context.take_seed(), old.move_time, context.now())
}

/// The latest unfinished game that is not in play elsewhere.
pub(crate) fn resume_latest(context: &mut Context) -> Option<OpenGame> {
    context.saved_games().iter().find_map(resume)
}

/// `None` if the game is finished, or in play elsewhere.
pub(super) fn resume(listed: &Listed) -> Option<OpenGame> {
    let is_unfinished = |saved: &SavedGame| saved.game.outcome().is_none();
    if !is_unfinished(&listed.saved) {
        return None;
    }
    match GameFile::claim(listed.path.clone()) {
        Ok(file) => {
            let saved = file.as_ref()?.load().filter(is_unfinished)?;
            Some(OpenGame { saved, file })
        }
        // A folder that cannot be written can still be played from; saving will warn.
        Err(_) => Some(listed.saved.clone().into()),
    }
}
