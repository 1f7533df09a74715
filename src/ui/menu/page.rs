//! The main menu's items, and how they are laid out.

use anyhow::Result;

use crate::rules::PieRule;
use crate::store::settings::GameSettings;
use crate::ui::output::{cyan, yellow};
use crate::ui::wording::levels;

const WIDTH: usize = 41;
/// The items in the original's menu, which stand apart from the rest.
const ORIGINAL_ITEMS: usize = 6;

#[derive(Clone, Copy)]
pub(super) enum Item {
    Start,
    Size,
    Difficulty,
    Role,
    Turn,
    Exit,
    Continue,
    Learn,
    MyGames,
    More,
}

/// In the order of their numbers, from 1. `unfinished` names the game that can be continued.
pub(super) fn items(unfinished: Option<&str>) -> [(Item, String); 10] {
    let game =
        unfinished.map_or(" (no game is unfinished)".into(), |game| format!(": {}", yellow(game)));
    [
        (Item::Start, "Start Game".into()),
        (Item::Size, "Set Board Size".into()),
        (Item::Difficulty, "Set Difficulty".into()),
        (Item::Role, "Set Player Role (Red / Blue)".into()),
        (Item::Turn, "Set Turn Order (First / Second)".into()),
        (Item::Exit, "Exit".into()),
        (Item::Continue, format!("Continue{game}")),
        (Item::Learn, "Learn".into()),
        (Item::MyGames, "My Games".into()),
        (Item::More, "More Ways to Play, and Settings".into()),
    ]
}

pub(super) fn print(game: &GameSettings, items: &[(Item, String)]) -> Result<()> {
    let (heavy, light) = (cyan("=".repeat(WIDTH)), cyan("-".repeat(WIDTH)));
    let (size, summary) =
        (yellow(format!("{} Board", game.size)), levels::summary(game.difficulty));
    let (role, turn) = (yellow(format!("{:?}", game.role)), yellow(format!("{:?}", game.turn)));
    say!("{heavy}\n{}\n{heavy}", cyan(format!("{:>1$}", "H E X", WIDTH.div_ceil(2) + 2)))?;
    say!("Board Size: {size} | Difficulty: {} ({summary})", yellow(game.difficulty))?;
    let clock = game.pace.clock.map(|clock| format!(" | Clock: {}", yellow(clock)));
    let handicap =
        (!game.handicap.is_none()).then(|| format!(" | Handicap: {}", yellow(game.handicap)));
    let rule = (game.pie_rule == PieRule::On).then(|| format!(" | {}", yellow("Pie Rule")));
    let extras: String = [rule, clock, handicap].into_iter().flatten().collect();
    say!("Human Plays: {role} | Turn: {turn}{extras}\n{light}")?;
    for (number, (_, label)) in (1..).zip(items) {
        say!("{number}) {label}{}", if number == ORIGINAL_ITEMS { "\n" } else { "" })?;
    }
    say!("{light}")
}
