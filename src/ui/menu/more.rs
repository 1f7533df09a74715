//! The sub-menu of further ways to play.

use anyhow::Result;

use super::choose::{Answer, ask, pick};
use crate::store::settings::{GameSettings, Setting};
use crate::ui::front_end::FrontEnd;
use crate::ui::output::yellow;

#[derive(Clone, Copy)]
pub(super) enum Way {
    Clock,
    Handicap,
    Invite,
    AnswerLink,
    Plain,
}

pub(super) fn way(
    front_end: &mut FrontEnd,
    game: &GameSettings,
    is_plain: bool,
) -> Result<Answer<Way>> {
    let clock = game.pace.clock.map_or("Off".to_owned(), |clock| clock.to_string());
    let display = if is_plain { "Line by Line" } else { "Full Screen" };
    let items = [
        (format!("Clock: {}", yellow(clock)), Way::Clock),
        (format!("Your Handicap Stones: {}", yellow(game.handicap)), Way::Handicap),
        ("Start a Game with a Friend Who Is Elsewhere".to_owned(), Way::Invite),
        ("Answer a Friend's Link".to_owned(), Way::AnswerLink),
        (format!("Display: {}", yellow(display)), Way::Plain),
    ];
    pick(front_end, "More Ways to Play:", 1, &items, |_| None)
}

pub(super) fn clock(front_end: &mut FrontEnd) -> Result<Answer<Setting>> {
    say!("\n{}", yellow("Give the minutes each and the seconds added a move, like 5+3, or off."))?;
    Ok(match front_end.ask_value("Clock", None)? {
        None => Answer::Kept,
        Some(text) if text.eq_ignore_ascii_case("off") || text == "0" => {
            Answer::Chosen(Setting::Clock(None))
        }
        Some(text) => Answer::parse(&text).map(|clock| Setting::Clock(Some(clock))),
    })
}

pub(super) fn handicap(front_end: &mut FrontEnd) -> Result<Answer<Setting>> {
    say!("\n{}", yellow("With how many stones do you start? Such a game is unranked."))?;
    Ok(ask(front_end, "Stones [0-9]")?.map(Setting::Handicap))
}
