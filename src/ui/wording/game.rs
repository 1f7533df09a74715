//! What is said during a game. The original's messages are kept to the letter.

use super::levels::{place, strategy};
use crate::draw::marks::edge_names;
use crate::format::text::{counted, printable};
use crate::players::Opponent;
use crate::rating::{Opener, Terms};
use crate::rules::{ByColor, Color, Move, PieRule, Position};
use crate::session::event::{Award, GameEvent, LinkStage, RatingChange};
use crate::store::{Name, Seat};
use crate::ui::message::{Message, Tone};
use crate::ui::progress::ENGINE_LOADING;

const HELP: &str = "Type help for commands and rules.";

/// `None` for what a person has just typed and needs no telling.
pub(in crate::ui) fn of(event: &GameEvent) -> Option<Message> {
    let good = |text: &str| Some(Message::new(Tone::Good, text));
    let text = match event {
        GameEvent::RoleDrawn(color) => {
            return good(&format!("Random Role: You are playing as {color}!"));
        }
        GameEvent::TurnDrawn { is_first } => {
            let place = if *is_first { "First" } else { "Second" };
            return good(&format!("Random Turn: You are going {place}!"));
        }
        GameEvent::RankPicked(rank, Some(_), terms) => {
            format!("{rank} should give you an even game {}.", on_terms(*terms))
        }
        GameEvent::RankPicked(rank, None, _) => {
            format!("Your first opponent is {rank}. Later ones will follow your results.")
        }
        GameEvent::Began { size, computer, is_resumed } => {
            let verb = if *is_resumed { "Resuming" } else { "Starting" };
            format!("{verb} on {size} Board {}.", company(computer.as_ref()))
        }
        GameEvent::RanksAlike(rank, size) => {
            format!("On {size} the ranks from {} up play alike.", rank.number())
        }
        GameEvent::BelongsTo(name) => format!("This is {name}'s game."),
        GameEvent::Sides(seats) => return Some(instructions(seats)),
        GameEvent::Handicap(stones, owner) => {
            format!("{owner} starts with a handicap of {stones}.")
        }
        GameEvent::Rule(PieRule::On) => "This game is played with the pie rule.".to_owned(),
        GameEvent::Rule(PieRule::Off) => "This game is played without the pie rule.".to_owned(),
        GameEvent::LinkIsOld => "You have answered that link already.".to_owned(),
        GameEvent::LinkHasYourMoves(moves) => {
            let warning =
                format!("The link adds {}: some of those are made for you.", listed(moves));
            return Some(Message::new(Tone::Bad, warning).into_prose());
        }
        GameEvent::LinkBeginsGame { moves } => {
            let warning = format!(
                "None of your saved games goes with this link, so its {moves} moves begin a new one."
            );
            return Some(Message::new(Tone::Bad, warning).into_prose());
        }
        GameEvent::IsUnranked(reason) => format!("This game is unranked: {reason}."),
        GameEvent::BecameUnranked(reason) => format!("This game is now unranked: {reason}."),
        GameEvent::StaysRanked => "The game stays ranked.".to_owned(),
        GameEvent::LeftUnplayed => "No move was made, so there is nothing to save.".to_owned(),
        GameEvent::Aborted => {
            "Time ran out before the first move, so the game does not count.".to_owned()
        }
        GameEvent::EngineLoading => ENGINE_LOADING.to_owned(),
        GameEvent::Thinking(color) => format!("AI ({}) is thinking...", capitals(*color)),
        GameEvent::Moved { played, is_by_computer, position } => match (played, is_by_computer) {
            (Move::Place(cell), true) => format!("AI claims cell {cell}."),
            (Move::Swap, true) => format!("AI swaps: {}", swap(position)?),
            (Move::Resign, true) => "AI resigns.".to_owned(),
            (Move::Swap, false) => swap(position)?,
            (Move::Place(_) | Move::Resign, false) => return None,
        },
        GameEvent::TookBack(moves) => format!("Took back {}.", listed(moves)),
        GameEvent::Replayed(moves) => format!("Played {} again.", listed(moves)),
        GameEvent::Decided(banner) => return good(banner),
        GameEvent::LinkToSend { friend, link, stage } => {
            return Some(link_to_send(friend, link, *stage));
        }
        GameEvent::Awarded(award) => awarded(award),
        GameEvent::Rated(change) => rated(change),
        GameEvent::SavedForLater => {
            "Saved. To go on: Continue in the menu, or hex play --resume.".to_owned()
        }
        GameEvent::NotSaved { error, link } => {
            let loss = printable(&format!("This game is not saved: {error}."));
            let copy = link.as_ref().map(|link| format!("\nTo keep it, copy this link: {link}"));
            return Some(Message::new(Tone::Bad, loss).then_plain(copy.unwrap_or_default()));
        }
        GameEvent::Ended => return good("Game Over!"),
    };
    Some(Message::plain(text))
}

pub(super) fn capitals(color: Color) -> String {
    color.to_string().to_uppercase()
}

fn company(computer: Option<&Seat>) -> String {
    match computer {
        Some(&Seat::Computer(Opponent::Level(level))) => format!("using {}", strategy(level)),
        Some(Seat::Computer(Opponent::Rank(rank))) => format!("against {rank}"),
        Some(engine) => format!("against {engine}"),
        None => "with two players".to_owned(),
    }
}

/// An even opponent holds only for these, and on a small board it lies far from the rating.
fn on_terms(Terms { size, opener }: Terms) -> String {
    match opener {
        Opener::Player => format!("on {size} when you open"),
        Opener::Opponent => format!("on {size} when it opens"),
        Opener::Neither => format!("on {size}"),
    }
}

/// A loss gets advice, and no figure that has gone down.
fn rated(&RatingChange { opponent, is_won, wins, after, terms, next }: &RatingChange) -> String {
    let state = match (after.is_settled(), is_won, opponent) {
        (true, true, _) => {
            format!("Your level is {}, with a rating of {}. ", place(after.value), after.value)
        }
        (true, false, _) => format!("Your level is {}. ", place(after.value)),
        (false, true, _) if wins == 1 => "That is your first win. ".to_owned(),
        (false, true, _) => format!("That makes {wins} wins. "),
        (false, false, Opponent::Level(_)) => {
            format!("{opponent} is {}. ", place(opponent.rating()))
        }
        (false, false, Opponent::Rank(rank))
            if wins == 0 && next.is_some_and(|next| next.number() + 5 < rank.number()) =>
        {
            "If you are new to Hex, ".to_owned()
        }
        (false, false, Opponent::Rank(_)) => String::new(),
    };
    match next {
        Some(rank) => format!("{state}{rank} should give you an even game {}.", on_terms(terms)),
        None => format!("{state}Next, try a larger board."),
    }
}

fn awarded(award: &Award) -> String {
    match award {
        Award::Points { name, opponent, points } => {
            format!("{name} earns {} for beating {opponent}.", counted(*points as usize, "point"))
        }
        Award::Unranked(reason) => format!("No points for an unranked game: {reason}."),
        Award::Repeat => "No new points: you have won this very game before.".to_owned(),
        Award::WinFor(seat) => format!("{seat} wins."),
    }
}

fn listed(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" and ")
}

fn link_to_send(friend: &Name, link: &str, stage: LinkStage) -> Message {
    let rule = "\nTell them to add --pie, or to turn on the pie rule: the link does not carry it.";
    let next = "\nWhen the answer comes: More Ways to Play in the menu, or hex play --remote LINK.";
    let advice = match stage {
        LinkStage::PieRuleOffered => [rule, next].concat(),
        LinkStage::Playing => next.to_owned(),
        LinkStage::Over => String::new(),
    };
    Message::new(Tone::Heading, format!("Send this link to {friend}:"))
        .then_plain(format!("\n{link}{advice}"))
}

fn instructions(seats: &ByColor<Seat>) -> Message {
    let how = "Enter your moves by specifying coordinates (e.g., A1, B3).\n\
               Press Ctrl+D if you wish to exit early.";
    Message::new(Tone::Heading, format!("{}\n{how}", goals(seats))).then_plain(format!(" {HELP}"))
}

/// The instructions without what the screen's own prompt says.
pub(in crate::ui) fn brief_instructions(seats: &ByColor<Seat>) -> Message {
    Message::plain(format!("{}\n{HELP}", goals(seats)))
}

fn goals(seats: &ByColor<Seat>) -> String {
    let goal = |color: Color| {
        let (side, edges) =
            (capitals(color), edge_names(color).map(str::to_uppercase).join(" to "));
        match (&seats[color], &seats[!color]) {
            (own, _) if own.is_computer() => None,
            (_, other) if other.is_computer() => {
                Some(format!("You are {side}. Your goal is to CONNECT {edges}."))
            }
            (player, _) => Some(format!("{player} is {side}, to CONNECT {edges}.")),
        }
    };
    Color::ALL.into_iter().filter_map(goal).collect::<Vec<_>>().join("\n")
}

/// Describes the swap that led to `position`.
fn swap(position: &Position) -> Option<String> {
    let (first, second, stone) =
        (position.to_move(), !position.to_move(), position.occupied().first()?);
    let original = stone.mirrored();
    Some(format!("{first}'s {original} becomes {second}'s {stone}, and {first} moves again."))
}
