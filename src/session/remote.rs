//! A game against a friend who is elsewhere, in which each move travels as a link.

use super::activity::OpenGame;
use super::context::Context;
use super::event::GameEvent;
use super::setup;
use crate::format::Record;
use crate::format::event::Action;
use crate::rng::Rng;
use crate::rules::{ByColor, Color, Game, Move, PieRule, Position};
use crate::store::settings::{GameSettings, Role, Turn};
use crate::store::{Listed, Name, Pace, SavedGame, Seat};

/// Why a friend's link cannot be played on.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum BadLink {
    #[error("a game by link starts on an empty board, and has no passes or changes of side")]
    Irregular,
    #[error("it has a swap, but your saved game with {0} is played without the pie rule")]
    Swap(Name),
    #[error("that game is in play elsewhere")]
    InPlay,
}

/// A new game. Red opens, as in every link, so to move second is to play Blue.
pub(crate) fn invite(
    context: &mut Context,
    settings: &GameSettings,
    friend: Option<Name>,
) -> OpenGame {
    let color = match (settings.role, settings.turn) {
        (Role::Blue, _) | (_, Turn::Second) => Color::Blue,
        (Role::Red, Turn::First) => Color::Red,
        _ => Color::ALL[Rng::new(context.take_seed()).below(2)],
    };
    let game = Game::new(Position::empty(settings.size, Color::Red), settings.pie_rule);
    seated(context, game, color, friend).into()
}

/// The saved game that `link` belongs to, or else a new one under `pie_rule`, with the link's new
/// moves still to be played.
pub(crate) fn receive(
    context: &mut Context,
    link: &Record,
    pie_rule: PieRule,
    friend: Option<Name>,
) -> Result<OpenGame, BadLink> {
    let sent = game_of(link).ok_or(BadLink::Irregular)?;
    let games = context.saved_games();
    let Some(listed) = saved_game_for(&sent, &games, context.name(), friend.as_ref()) else {
        let has_swap = sent.moves().contains(&Move::Swap);
        // A link cannot say that Blue's opening was swapped.
        let is_pie = has_swap || (pie_rule == PieRule::On && sent.start().to_move() == Color::Red);
        let color = sent.turns().last().map_or(sent.start().to_move(), |(last, _)| !last);
        let saved = seated(context, Game::new(*sent.start(), is_pie.into()), color, friend);
        return Ok(OpenGame { incoming: sent.moves().to_vec(), ..saved.into() });
    };
    let open = match listed.saved.outcome() {
        Some(_) => listed.saved.clone().into(),
        None => setup::resume(listed).ok_or(BadLink::InPlay)?,
    };
    let Some(incoming) = sent.moves().strip_prefix(open.saved.game.moves()) else {
        context.emit(GameEvent::LinkIsOld);
        return Ok(open);
    };
    match open.saved.remote_friend() {
        Some((name, _))
            if incoming.contains(&Move::Swap) && open.saved.game.pie_rule() == PieRule::Off =>
        {
            Err(BadLink::Swap(name.clone()))
        }
        _ => Ok(OpenGame { incoming: incoming.to_vec(), ..open }),
    }
}

fn seated(context: &mut Context, game: Game, color: Color, friend: Option<Name>) -> SavedGame {
    let mut seats = ByColor::from_fn(|_| Seat::Person(context.name().clone()));
    seats[!color] = Seat::Remote(friend.unwrap_or_else(Name::friend));
    let pace = Pace { clock: None, ..GameSettings::default().pace };
    SavedGame::new(game, seats, context.take_seed(), pace, context.now())
}

/// The link's moves as a game that allows a swap. A pass at the start only says that Blue opens.
fn game_of(link: &Record) -> Option<Game> {
    let mut events = link.events().skip_while(|event| event.action == Action::Pass).peekable();
    let first = events.peek().map_or(link.position().to_move(), |event| event.color);
    let mut game = Game::new(Position::empty(link.size(), first), PieRule::On);
    for event in events {
        let is_in_turn = event.color == game.position().to_move();
        game.play(event.action.to_move().filter(|_| is_in_turn)?).ok()?;
    }
    (game.position().occupied() == link.position().occupied()).then_some(game)
}

/// Of the player's games by link, the one that `sent` goes on from. Failing that, the unfinished one
/// that it is an earlier state of, unless it is so short that it may as well be a new game.
fn saved_game_for<'a>(
    sent: &Game,
    games: &'a [Listed],
    player: &Name,
    friend: Option<&Name>,
) -> Option<&'a Listed> {
    let theirs = games.iter().rev().filter(|Listed { saved, .. }| {
        saved.game.start() == sent.start()
            && saved.remote_friend().is_some_and(|(name, color)| {
                friend.is_none_or(|friend| friend == name)
                    && saved.seats[!color] == Seat::Person(player.clone())
            })
    });
    let moves = |listed: &&'a Listed| listed.saved.game.moves();
    let continued = theirs.clone().filter(|listed| sent.moves().starts_with(moves(listed)));
    let is_earlier_state = |listed: &&'a Listed| {
        let is_just_answered =
            moves(listed).len() == sent.moves().len() + 1 && !sent.moves().is_empty();
        let is_telling = is_just_answered || sent.moves().len() > 2;
        is_telling && listed.saved.outcome().is_none() && moves(listed).starts_with(sent.moves())
    };
    continued
        .max_by_key(|listed| moves(listed).len())
        .or_else(|| theirs.rev().find(is_earlier_state))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::read;
    use crate::rules::Size;
    use crate::session::Activity;
    use crate::session::testing::Harness;

    fn open(harness: &mut Harness, moves: &str, pie_rule: PieRule) -> Result<(), BadLink> {
        let link = read(format!("5c1,{moves}").as_bytes(), Size::STANDARD).next().unwrap().unwrap();
        let game = receive(&mut harness.context, &link, pie_rule, None)?;
        harness.begin(Activity::Game(game));
        Ok(())
    }

    fn has_sent(harness: &Harness, moves: &str, is_over: bool) -> bool {
        let link = format!("https://hexworld.org/board/#5c1,{moves}");
        harness.emitted(GameEvent::LinkToSend { friend: Name::friend(), link, is_over })
    }

    #[test]
    fn links_back_and_forth_make_one_saved_game_that_keeps_its_rule() {
        let mut harness = Harness::new();
        open(&mut harness, "c2", PieRule::On).unwrap();
        harness.enter("swap");
        assert!(has_sent(&harness, "c2:s", false));
        assert!(setup::resume_latest(&mut harness.context).is_none());
        open(&mut harness, "c2:sc3", PieRule::Off).unwrap();
        harness.enter("resign");
        assert!(has_sent(&harness, "c2:sc3:rw", true));
        assert_eq!(harness.context.saved_games().len(), 1);
        assert_eq!(harness.latest_game().game.pie_rule(), PieRule::On);
    }

    #[test]
    fn a_link_that_was_answered_gives_the_answer_again() {
        let mut harness = Harness::new();
        open(&mut harness, "c2", PieRule::Off).unwrap();
        harness.enter("c3");
        for moves in ["c2", "c2c3"] {
            open(&mut harness, moves, PieRule::Off).unwrap();
            assert!(has_sent(&harness, "c2c3", false));
        }
        assert_eq!(harness.context.saved_games().len(), 1);
    }

    #[test]
    fn a_link_that_breaks_the_games_rules_changes_nothing() {
        let mut harness = Harness::new();
        let game = invite(&mut harness.context, &harness.settings, None);
        harness.begin(Activity::Game(game));
        harness.enter("c2");
        assert_eq!(open(&mut harness, "c2:s", PieRule::On), Err(BadLink::Swap(Name::friend())));
        assert_eq!(open(&mut harness, "c2:pa1", PieRule::Off), Err(BadLink::Irregular));
        assert_eq!(harness.latest_game().game.moves().len(), 1);
    }
}
