//! How a game comes to be: new, from a record, resumed, or as a rematch.

use super::activity::OpenGame;
use super::context::Context;
use super::event::GameEvent;
use crate::players::{Level, Rank};
use crate::rating::Terms;
use crate::rng::Rng;
use crate::rules::handicap::Handicap;
use crate::rules::{ByColor, Color, Game, PieRule};
use crate::store::scores::Standing;
use crate::store::settings::{GameSettings, Role, Turn};
use crate::store::{Difficulty, GameFile, Listed, Pace, SavedGame, Seat, Unranked};

/// The other side of a new game.
#[derive(Clone)]
pub(crate) enum Against {
    Computer(Difficulty),
    Seat(Seat),
}

/// A game between the player and another side, on an empty board unless `from` is given.
pub(crate) fn new_game(
    context: &mut Context,
    settings: &GameSettings,
    against: Against,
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
    let other = match &against {
        Against::Seat(seat) => seat.clone(),
        &Against::Computer(Difficulty::Fixed(opponent)) => Seat::Computer(opponent),
        Against::Computer(Difficulty::Auto) => Seat::Computer(Rank::LOWEST.into()),
    };
    let mut seats = ByColor::from_fn(|_| other.clone());
    seats[color] = Seat::Person(context.name().clone());
    let is_copy = from.is_some();
    let start =
        settings.handicap.start(settings.size, color, if is_first { color } else { !color });
    let has_handicap = !is_copy && !start.occupied().is_empty();
    // A swap would take the handicap away.
    let pie_rule = if has_handicap { PieRule::Off } else { settings.pie_rule };
    let game = from.unwrap_or_else(|| Game::new(start, pie_rule));
    let mut saved = SavedGame::new(game, seats, seed, settings.pace, context.now());
    saved.unranked = (has_handicap.then_some(Unranked::Handicap))
        .or(saved.unranked)
        .or(is_copy.then_some(Unranked::FromAnotherGame));
    if matches!(against, Against::Computer(Difficulty::Auto)) {
        pick_rank(context, &mut saved);
    }
    saved.into()
}

/// Seats the rank that should give the person an even game.
fn pick_rank(context: &mut Context, saved: &mut SavedGame) {
    let Some((name, color, _)) = saved.against_computer() else {
        return;
    };
    let standing = Standing::of(name, &context.saved_games());
    let terms = Terms::of(&saved.game, color);
    let rank = standing.rating().even_rank(terms);
    context.emit(GameEvent::RankPicked(rank, standing.ratings.last().copied(), terms));
    (saved.seats[!color], saved.is_auto) = (Seat::Computer(rank.into()), true);
}

/// A new game between the same players, at this keyboard and with no clock, after the first `moves` moves of `old`.
pub(super) fn branch(context: &mut Context, old: &SavedGame, moves: usize) -> SavedGame {
    let game = old.record().truncated(moves).to_game(old.game.pie_rule());
    let seed = context.take_seed();
    let pace = Pace { clock: None, ..old.pace() };
    let seats = ByColor::from_fn(|color| match old.seats[color].clone() {
        Seat::Remote(name) => Seat::Person(name),
        seat => seat,
    });
    let mut saved = SavedGame::new(game, seats, seed, pace, context.now());
    saved.unranked.get_or_insert(Unranked::FromAnotherGame);
    saved
}

/// A new game from just before move `number` of `old`, in which the player makes that move
/// against the computer.
pub(super) fn retry(context: &mut Context, old: &SavedGame, number: usize) -> SavedGame {
    let mut saved = branch(context, old, number - 1);
    let mover = saved.game.position().to_move();
    let opponent = old.against_computer().map_or(Level::Master.into(), |(.., opponent)| opponent);
    saved.seats[mover] = Seat::Person(context.name().clone());
    saved.seats[!mover] = Seat::Computer(opponent);
    saved.unranked = Some(Unranked::FromAnotherGame);
    saved
}

/// The same start with the sides changed. A handicap stays with its player.
pub(super) fn rematch(context: &mut Context, old: &SavedGame) -> SavedGame {
    let (start, has_handicap) = (*old.game.start(), old.unranked == Some(Unranked::Handicap));
    let (handicap, owner) = Handicap::of_start(&start);
    let start =
        if has_handicap { handicap.start(start.size(), !owner, start.to_move()) } else { start };
    let game = Game::new(start, old.game.pie_rule());
    let seats = ByColor::from_fn(|color| old.seats[!color].clone());
    let mut saved = SavedGame::new(game, seats, context.take_seed(), old.pace(), context.now());
    let lasts = |reason: &Unranked| matches!(reason, Unranked::Handicap | Unranked::Coached);
    saved.unranked = old.unranked.filter(lasts).or(saved.unranked);
    if old.is_auto {
        pick_rank(context, &mut saved);
    }
    saved
}

/// The latest unfinished game that is not in play elsewhere, or waiting for a friend's link.
pub(crate) fn resume_latest(context: &mut Context) -> Option<OpenGame> {
    context.saved_games().iter().filter(|listed| !listed.saved.awaits_link()).find_map(resume)
}

/// `None` if the game is finished, or in play elsewhere.
pub(super) fn resume(listed: &Listed) -> Option<OpenGame> {
    let is_unfinished = |saved: &SavedGame| saved.outcome().is_none();
    if !is_unfinished(&listed.saved) {
        return None;
    }
    match GameFile::claim(listed.path.clone()) {
        Ok(file) => {
            let saved = file.as_ref()?.load().filter(is_unfinished)?;
            Some(OpenGame { file, ..saved.into() })
        }
        // A folder that cannot be written can still be played from; saving will warn.
        Err(_) => Some(listed.saved.clone().into()),
    }
}
