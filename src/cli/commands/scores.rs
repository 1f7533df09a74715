use std::cmp::Reverse;

use anyhow::Result;
use clap::Args;
use console::{Alignment, pad_str};
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use crate::cli::game_source::skipped;
use crate::format::text::{counted, excerpt};
use crate::players::Level;
use crate::store::scores::{Standing, leaderboard, points};
use crate::store::{Listed, Name, Store};
use crate::ui::output::{paragraph, warn, yellow};

#[derive(Args)]
#[command(after_help = "Example:\n  hex scores --json")]
pub(in crate::cli) struct Scores {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Scores {
    pub(super) fn run(self) -> Result<()> {
        let (games, damaged) = Store::open().games.list();
        damaged.iter().for_each(|damage| warn(&skipped(damage)));
        if !self.json {
            return print_board(&games);
        }
        let players: Vec<Value> = ranked(&games).iter().map(player_json).collect();
        say!("{:#}", json!({ "players": players }))
    }
}

/// The leaderboard with each player's rank, which equal points share.
fn ranked(games: &[Listed]) -> Vec<(usize, Name, Standing)> {
    let board = leaderboard(games);
    let totals: Vec<u64> = board.iter().map(|(_, standing)| standing.points).collect();
    let rank = |points| 1 + totals.partition_point(|&total| total > points);
    board.into_iter().map(|(name, standing)| (rank(standing.points), name, standing)).collect()
}

fn player_json((rank, name, standing): &(usize, Name, Standing)) -> Value {
    let record = standing.record.iter().map(|(Reverse((level, size)), results)| {
        json!({ "level": level.name(), "size": size.side(), "wins": results.wins, "losses": results.losses })
    });
    let best_wins = standing.best_wins.iter().map(|win| {
        let (level, started) = (win.level.name(), win.started.to_string());
        json!({ "level": level, "size": win.size.side(), "moves": win.moves, "started": started })
    });
    json!({
        "rank": rank,
        "name": name.to_string(),
        "points": standing.points,
        "wins": standing.total().wins,
        "losses": standing.total().losses,
        "record": record.collect::<Value>(),
        "best_wins": best_wins.collect::<Value>(),
    })
}

pub(in crate::cli) fn print_board(games: &[Listed]) -> Result<()> {
    let board = ranked(games);
    say!("{}", yellow("Leaderboard"))?;
    if board.is_empty() {
        say!("No ranked game has been finished yet.")?;
    } else {
        say!("Rank  {:<24}  Points    Won   Lost", "Player")?;
    }
    for (rank, name, standing) in &board {
        let (name, total) = (excerpt(&name.to_string(), 24), standing.total());
        let name = pad_str(&name, 24, Alignment::Left, None);
        say!("{rank:>4}  {name}  {:>6} {:>6} {:>6}", standing.points, total.wins, total.losses)?;
    }
    for (_, name, standing) in &board {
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
