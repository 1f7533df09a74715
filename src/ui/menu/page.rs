//! The main menu's items, and how they are laid out.

use anyhow::Result;

use crate::format::text::excerpt;
use crate::store::Name;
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
    Resume,
    TwoPlayers,
    PastGames,
    Leaderboard,
    PieRule,
    Name,
    MoveTime,
    HowToPlay,
    Puzzles,
    MoreWays,
    Analysis,
}

/// In the order of their numbers, from 1. No number ever changes its meaning.
pub(super) fn items(game: &GameSettings, name: &Name) -> Vec<(Item, String)> {
    vec![
        (Item::Start, "Start Game".into()),
        (Item::Size, "Set Board Size".into()),
        (Item::Difficulty, "Set Difficulty".into()),
        (Item::Role, "Set Player Role (Red / Blue)".into()),
        (Item::Turn, "Set Turn Order (First / Second)".into()),
        (Item::Exit, "Exit".into()),
        (Item::Resume, "Resume Game".into()),
        (Item::TwoPlayers, "Two-Player Game".into()),
        (Item::PastGames, "Past Games".into()),
        (Item::Leaderboard, "Leaderboard".into()),
        (Item::PieRule, format!("Pie Rule: {}", yellow(format!("{:?}", game.pie_rule)))),
        (Item::Name, format!("Name: {}", yellow(excerpt(&name.to_string(), 20)))),
        (
            Item::MoveTime,
            format!("Master's Time: {}", yellow(format!("{} s", game.pace.move_time))),
        ),
        (Item::HowToPlay, "How to Play".into()),
        (Item::Puzzles, "Puzzles".into()),
        (Item::MoreWays, "More Ways to Play".into()),
        (Item::Analysis, "Analysis Board".into()),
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
    let extras: String = clock.into_iter().chain(handicap).collect();
    say!("Human Plays: {role} | Turn: {turn}{extras}\n{light}")?;
    let (original, added) = items.split_at(ORIGINAL_ITEMS);
    for (number, (_, label)) in (1..).zip(original) {
        say!("{number}) {label}")?;
    }
    say!()?;
    let rows = added.len().div_ceil(2);
    let entry = |index: usize| {
        added.get(index).map(|(_, label)| format!("{:>2}) {label}", ORIGINAL_ITEMS + 1 + index))
    };
    for row in 0..rows {
        let (left, right) = (entry(row).unwrap_or_default(), entry(rows + row).unwrap_or_default());
        let left = console::pad_str(&left, 22, console::Alignment::Left, None);
        say!("{}", format!("{left}{right}").trim_end())?;
    }
    say!("{light}")
}
