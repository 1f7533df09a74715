//! A game against a friend who is elsewhere, in which each move travels as a link.

use super::setup;
use crate::format::Record;
use crate::format::event::Action;
use crate::format::event::played_in_turn;
use crate::rng::Rng;
use crate::rules::{ByColor, Color, Game, Move, PieRule, Position};
use crate::session::activity::OpenGame;
use crate::session::context::Context;
use crate::session::event::GameEvent;
use crate::store::library::{Reach, Which};
use crate::store::settings::{GameSettings, Role, Turn};
use crate::store::{Listed, Name, Pace, SavedGame, Seat};

/// Two games that share fewer first moves than this may well do so by chance.
const TELLING_MOVES: usize = 3;

/// Why a friend's link cannot be played on.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum BadLink {
    #[error("a game by link starts on an empty board, and has no passes or changes of side")]
    Irregular,
    #[error("it has a swap, but your saved game with {0} is played without the pie rule")]
    Swap(Name),
    #[error(
        "it differs from your game with {0} at move {1}; if it is another friend's, give --opponent"
    )]
    Differs(Name, usize),
    #[error("that game is in play elsewhere")]
    InPlay,
    #[error("it fits your games with both {0} and {1}; say whose it is with --opponent")]
    Ambiguous(Name, Name),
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
    let games = Vec::from_iter(context.saved_games(Which::GamesByLink, Reach::Everything));
    let Some(listed) = saved_game_for(&sent, &games, context.name(), friend.as_ref())? else {
        let has_swap = sent.moves().contains(&Move::Swap);
        // A link cannot say that Blue's opening was swapped.
        let is_pie = has_swap || (pie_rule == PieRule::On && sent.start().to_move() == Color::Red);
        let color = sent.turns().last().map_or(sent.start().to_move(), |(last, _)| !last);
        let saved = seated(context, Game::new(*sent.start(), is_pie.into()), color, friend);
        return Ok(OpenGame { incoming: sent.moves().to_vec(), ..saved.into() });
    };
    let mut open = match listed.saved.outcome() {
        Some(_) => listed.saved.clone().into(),
        None => setup::resume(listed).ok_or(BadLink::InPlay)?,
    };
    // Until the player has answered the first stone, the rule can still be agreed on.
    let is_unanswered = open
        .saved
        .game
        .turns()
        .all(|(color, _)| matches!(open.saved.seats[color], Seat::Remote(_)));
    if pie_rule == PieRule::On
        && is_unanswered
        && sent.start().to_move() == Color::Red
        && open.saved.game.moves().len() <= 1
    {
        open.saved.game = open.saved.record().to_game(PieRule::On);
    }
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
    let game = played_in_turn(Game::new(Position::empty(link.size(), first), PieRule::On), events)?;
    (game.position().occupied() == link.position().occupied()).then_some(game)
}

/// Of the player's games by link, the one that `sent` goes on from, or else the unfinished one that
/// it is an earlier state of.
fn saved_game_for<'a>(
    sent: &Game,
    games: &'a [Listed],
    player: &Name,
    friend: Option<&Name>,
) -> Result<Option<&'a Listed>, BadLink> {
    let is_named = |name: &Name| {
        friend.is_none_or(|friend| {
            friend.to_string().to_lowercase() == name.to_string().to_lowercase()
        })
    };
    let (mut continued, mut answered, mut differing) = (Vec::new(), Vec::new(), None);
    for listed @ Listed { saved, .. } in games {
        let Some((name, color)) = saved.remote_friend().filter(|(name, _)| is_named(name)) else {
            continue;
        };
        if saved.game.start() != sent.start() || saved.seats[!color] != Seat::Person(player.clone())
        {
            continue;
        }
        let (ours, theirs) = (saved.game.moves(), sent.moves());
        let shared = ours.iter().zip(theirs).take_while(|(one, other)| one == other).count();
        let (is_telling, is_open) = (shared >= TELLING_MOVES, saved.outcome().is_none());
        if shared == ours.len() && (is_telling || theirs.len() <= shared + 1) {
            continued.push((name, listed));
        } else if shared == theirs.len()
            && is_open
            && (is_telling || (shared > 0 && ours.len() == shared + 1))
        {
            answered.push((name, listed));
        } else if is_telling && is_open {
            differing.get_or_insert(BadLink::Differs(name.clone(), shared + 1));
        }
    }
    let length = |(_, listed): &(&Name, &Listed)| listed.saved.game.moves().len();
    let longest = continued.iter().map(length).max();
    continued.retain(|game| Some(length(game)) == longest);
    let fitting = if continued.is_empty() { answered } else { continued };
    let Some(&(name, latest)) = fitting.first() else {
        return differing.map_or(Ok(None), Err);
    };
    match fitting.iter().find(|(other, _)| friend.is_none() && *other != name) {
        Some(&(other, _)) => Err(BadLink::Ambiguous(name.clone(), other.clone())),
        None => Ok(Some(latest)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::read;
    use crate::rules::Size;
    use crate::session::Activity;
    use crate::session::event::LinkStage;
    use crate::session::testing::Harness;

    fn open(harness: &mut Harness, moves: &str, pie_rule: PieRule) -> Result<(), BadLink> {
        let link = read(format!("5c1,{moves}").as_bytes(), Size::STANDARD).next().unwrap().unwrap();
        let game = receive(&mut harness.context, &link, pie_rule, None)?;
        harness.begin(Activity::Game(game));
        Ok(())
    }

    fn has_sent(harness: &Harness, moves: &str, stage: LinkStage) -> bool {
        let link = format!("https://hexworld.org/board/#5c1,{moves}");
        harness.emitted(GameEvent::LinkToSend { friend: Name::friend(), link, stage })
    }

    #[test]
    fn links_back_and_forth_make_one_saved_game_that_keeps_its_rule() {
        let mut harness = Harness::new();
        open(&mut harness, "c2", PieRule::On).unwrap();
        harness.enter("swap");
        assert!(has_sent(&harness, "c2:s", LinkStage::Playing));
        assert!(setup::resume_latest(&mut harness.context).is_err());
        open(&mut harness, "c2:sc3", PieRule::Off).unwrap();
        harness.enter("resign");
        assert!(has_sent(&harness, "c2:sc3:rw", LinkStage::Over));
        assert_eq!(harness.saved_games().len(), 1);
        assert_eq!(harness.latest_game().game.pie_rule(), PieRule::On);
    }

    #[test]
    fn a_link_that_was_answered_gives_the_answer_again() {
        let mut harness = Harness::new();
        open(&mut harness, "c2", PieRule::Off).unwrap();
        harness.enter("c3");
        for moves in ["c2", "c2c3"] {
            open(&mut harness, moves, PieRule::Off).unwrap();
            assert!(has_sent(&harness, "c2c3", LinkStage::Playing));
        }
        assert_eq!(harness.saved_games().len(), 1);
    }

    #[test]
    fn the_second_players_rule_is_remembered_and_can_be_given_late() {
        let mut invited = Harness::new();
        (invited.settings.role, invited.settings.pie_rule) = (Role::Blue, PieRule::On);
        let game = invite(&mut invited.context, &invited.settings, None);
        invited.begin(Activity::Game(game));
        let mut forgetful = Harness::new();
        open(&mut forgetful, "c2", PieRule::Off).unwrap();
        forgetful.enter("quit");
        for (mut harness, rule) in [(invited, PieRule::Off), (forgetful, PieRule::On)] {
            open(&mut harness, "c2", rule).unwrap();
            harness.enter("swap");
            assert!(
                has_sent(&harness, "c2:s", LinkStage::Playing) && harness.saved_games().len() == 1
            );
        }
    }

    #[test]
    fn a_link_that_changes_or_makes_the_players_moves_does_not_pass_in_silence() {
        let mut harness = Harness::new();
        open(&mut harness, "a1a2a3", PieRule::Off).unwrap();
        harness.enter("b1");
        assert_eq!(
            open(&mut harness, "a1a2a3b2c1", PieRule::Off),
            Err(BadLink::Differs(Name::friend(), 4))
        );
        open(&mut harness, "a1a2a3b1c1c2c3", PieRule::Off).unwrap();
        let added = ["c1", "c2", "c3"].map(|name| Move::Place(crate::testing::cell(name)));
        assert!(harness.emitted(GameEvent::LinkHasYourMoves(added.into())));
        open(&mut harness, "a1e5a3b1c1", PieRule::Off).unwrap();
        assert!(harness.emitted(GameEvent::LinkBeginsGame { moves: 5 }));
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

    #[test]
    fn a_link_that_fits_two_friends_games_joins_only_the_one_that_is_named() {
        let mut harness = Harness::new();
        let [ben, cy] = ["Ben", "Cy"].map(|name| name.parse::<Name>().unwrap());
        for friend in [&ben, &cy] {
            harness.clock.advance_minutes(1);
            let game = invite(&mut harness.context, &harness.settings, Some(friend.clone()));
            harness.begin(Activity::Game(game));
            harness.enter("c3");
        }
        assert_eq!(
            open(&mut harness, "c3e5", PieRule::Off),
            Err(BadLink::Ambiguous(cy, ben.clone()))
        );
        let link = read(b"5c1,c3e5", Size::STANDARD).next().unwrap().unwrap();
        let game = receive(&mut harness.context, &link, PieRule::Off, Some(ben.clone())).unwrap();
        assert_eq!(game.saved.remote_friend().unwrap().0, &ben);
    }
}
