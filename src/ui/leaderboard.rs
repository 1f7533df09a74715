//! The leaderboard, printed.

use std::cmp::Reverse;

use anyhow::Result;
use console::{Alignment, pad_str};
use jiff::tz::TimeZone;

use super::output::{paragraph, yellow};
use crate::format::text::{counted, excerpt};
use crate::players::Level;
use crate::store::Listed;
use crate::store::scores::{Placing, leaderboard, points};

pub(crate) fn print(games: &[Listed]) -> Result<()> {
    let board = leaderboard(games);
    say!("{}", yellow("Leaderboard"))?;
    if board.is_empty() {
        say!("No ranked game has been finished yet.")?;
    } else {
        say!("Rank  {:<24}  Points    Won   Lost", "Player")?;
    }
    for Placing { rank, name, standing } in &board {
        let (name, total) = (excerpt(&name.to_string(), 24), standing.total());
        let name = pad_str(&name, 24, Alignment::Left, None);
        say!("{rank:>4}  {name}  {:>6} {:>6} {:>6}", standing.points, total.wins, total.losses)?;
    }
    for Placing { name, standing, .. } in &board {
        say!("\n{}", yellow(name))?;
        for (Reverse((level, size)), results) in &standing.record {
            say!("  {level:<8} {size:>5}  {} won, {} lost", results.wins, results.losses)?;
        }
        for (index, win) in standing.best_wins.iter().enumerate() {
            let label = if index == 0 { "Best wins:" } else { "" };
            let day = win.started.to_zoned_datetime(TimeZone::system()).date();
            say!(
                "  {label:<10} {} on {} in {}, {day}",
                win.level,
                win.size,
                counted(win.moves, "move")
            )?;
        }
    }
    let rates: Vec<String> =
        Level::ALL.iter().map(|&level| format!("{level} {}", points(level))).collect();
    say!()?;
    paragraph(&format!("A win earns: {}.", rates.join(", ")))
}
