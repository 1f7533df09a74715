//! How a game comes to be: new, from a record, resumed, or as a rematch.

use crate::players::Rank;
use crate::rating::Terms;
use crate::rng::Rng;
use crate::rules::handicap::Handicap;
use crate::rules::{ByColor, Color, Game, PieRule};
use crate::session::activity::OpenGame;
use crate::session::context::Context;
use crate::session::event::GameEvent;
use crate::store::library::{Reach, Which};
use crate::store::scores::Standing;
use crate::store::settings::{GameSettings, Role, Turn};
use crate::store::{Difficulty, Listed, Name, RecordFile, SavedGame, Seat, Unranked};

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
    let is_coached = matches!(against, Against::Computer(Difficulty::Teaching));
    let mut settings = *settings;
    if is_coached {
        (settings.pace.clock, settings.handicap) = Default::default();
    }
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
        Against::Computer(Difficulty::Auto | Difficulty::Teaching) => {
            Seat::Computer(Rank::LOWEST.into())
        }
        Against::Computer(Difficulty::Engine) => Seat::Engine(Name::engine()),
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
    if is_coached || matches!(against, Against::Computer(Difficulty::Auto)) {
        pick_rank(context, &mut saved);
    }
    if is_coached { OpenGame::from(saved).coached() } else { saved.into() }
}

/// Seats the rank that should give the person an even game.
fn pick_rank(context: &mut Context, saved: &mut SavedGame) {
    let Some((name, color, _)) = saved.against_computer() else {
        return;
    };
    let standing = Standing::of(name, &context.ranked_games());
    let terms = Terms::of(&saved.game, color);
    let rank = standing.rating().even_rank(terms);
    context.emit(GameEvent::RankPicked(rank, standing.ratings.last().copied(), terms));
    (saved.seats[!color], saved.is_auto) = (Seat::Computer(rank.into()), true);
}

/// The same start with the sides changed. A handicap stays with its player.
pub(in crate::session) fn rematch(context: &mut Context, old: &SavedGame) -> SavedGame {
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

/// Why there is no game to resume.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NothingToResume {
    #[error("there is no unfinished game to resume")]
    NoGame,
    #[error("your unfinished game, {0}, is open in another window; go on there, or leave it first")]
    OpenElsewhere(String),
    #[error("there is no unfinished game to resume: your game with {0} waits for an answer to {1}")]
    AwaitsLink(Name, String),
}

/// The game that [`resume_latest`] would take, unless it is in play elsewhere.
pub(crate) fn to_continue(context: &mut Context) -> Option<SavedGame> {
    let mut games =
        context.saved_games(Which::UnfinishedGames, Reach::NewestGames).map(|listed| listed.saved);
    games.find(|saved| saved.outcome().is_none() && !saved.awaits_link())
}

/// The latest unfinished game that is not in play elsewhere, or waiting for a friend's link.
pub(crate) fn resume_latest(context: &mut Context) -> Result<OpenGame, NothingToResume> {
    let (mut open_elsewhere, mut waiting) = (None, None);
    for listed in context.saved_games(Which::UnfinishedGames, Reach::Everything) {
        let saved = &listed.saved;
        if let Some((friend, _)) = saved.remote_friend().filter(|_| saved.awaits_link()) {
            let link = || saved.record().to_link().ok();
            waiting =
                waiting.or_else(|| Some(NothingToResume::AwaitsLink(friend.clone(), link()?)));
        } else if let Some(game) = resume(&listed) {
            return Ok(game);
        } else {
            let (ByColor { red, blue }, size) = (&saved.seats, saved.game.position().size());
            open_elsewhere
                .get_or_insert(NothingToResume::OpenElsewhere(format!("{red} v {blue} on {size}")));
        }
    }
    Err(open_elsewhere.or(waiting).unwrap_or(NothingToResume::NoGame))
}

/// `None` if the game is finished, or in play elsewhere.
pub(in crate::session) fn resume(listed: &Listed) -> Option<OpenGame> {
    let is_unfinished = |saved: &SavedGame| saved.outcome().is_none();
    if !is_unfinished(&listed.saved) {
        return None;
    }
    match RecordFile::claim(&listed.path) {
        Ok(file) => {
            // It may have changed since the list was made.
            let saved =
                Some(Listed::read(file.as_ref()?.path()).ok()?.saved).filter(is_unfinished)?;
            Some(OpenGame { file, ..saved.into() })
        }
        // A folder that cannot be written can still be played from; saving will warn.
        Err(_) => Some(listed.saved.clone().into()),
    }
}
