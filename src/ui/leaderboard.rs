//! The leaderboard, printed.

use std::cmp::Reverse;

use anyhow::Result;
use console::{Alignment, pad_str};

use super::output::{ink, paragraph, yellow};
use super::terminal::is_attended;
use super::wording::levels::place;
use crate::draw::rating_chart;
use crate::format::day::local_date;
use crate::format::text::{counted, excerpt};
use crate::players::{Level, Opponent, Rank};
use crate::store::scores::{Pairing, Placing, Results, Standing, points};

pub(crate) fn print(board: &[Placing]) -> Result<()> {
    if is_attended() {
        // A terminal keeps only the last lines in view, so the leader and the table come last.
        for placing in board.iter().rev() {
            print_player(placing)?;
            say!()?;
        }
        print_table(board)?;
    } else {
        print_table(board)?;
        for placing in board {
            say!()?;
            print_player(placing)?;
        }
    }
    say!()?;
    print_points()
}

fn print_table(board: &[Placing]) -> Result<()> {
    say!("{}", yellow("Leaderboard"))?;
    if board.is_empty() {
        say!("No ranked game has been finished yet.")?;
    } else {
        say!("Rank  {:<24}  Points    Won   Lost  Rating", "Player")?;
    }
    for Placing { rank, name, standing, .. } in board {
        let (name, total) = (excerpt(&name.to_string(), 24), standing.total());
        let name = pad_str(&name, 24, Alignment::Left, None);
        let rating = Some(standing.rating()).filter(|rating| rating.is_settled());
        let rating = rating.map_or("-".to_owned(), |rating| rating.value.to_string());
        let (points, Results { wins, losses }) = (standing.points, total);
        say!("{rank:>4}  {name}  {points:>6} {wins:>6} {losses:>6}  {rating:>6}")?;
    }
    Ok(())
}

fn print_player(Placing { name, standing, puzzle_rating, .. }: &Placing) -> Result<()> {
    say!("{}", yellow(name))?;
    print_record(standing)?;
    puzzle_rating.iter().try_for_each(|rating| say!("  Puzzles:   rated {}", rating.value))?;
    print_ratings(standing)
}

fn print_points() -> Result<()> {
    let rate = |opponent: Opponent| format!("{opponent} {}", points(opponent));
    let rates: Vec<String> = Level::ALL.iter().map(|&level| rate(level.into())).collect();
    let [least, most] = [Rank::LOWEST, Rank::HIGHEST].map(|rank| points(rank.into()));
    paragraph(&format!(
        "A win earns: {}. The twenty ranks give {least} to {most}.",
        rates.join(", ")
    ))
}

fn print_record(standing: &Standing) -> Result<()> {
    for (Reverse(Pairing { opponent, size, .. }), results) in &standing.record {
        say!("  {opponent:<8} {size:>5}  {} won, {} lost", results.wins, results.losses)?;
    }
    for (index, win) in standing.best_wins.iter().enumerate() {
        let label = if index == 0 { "Best wins:" } else { "" };
        let day = local_date(win.started);
        let Pairing { opponent, size, .. } = win.pairing;
        say!("  {label:<10} {opponent} on {size} in {}, {day}", counted(win.moves, "move"))?;
    }
    Ok(())
}

fn print_ratings(standing: &Standing) -> Result<()> {
    let rating = standing.rating();
    if !rating.is_settled() {
        return say!("  Rating:    none yet; it takes a few close games, best on 7x7 or larger");
    }
    say!("  Rating:    {}, which is {}. Game by game:", rating.value, place(rating.value))?;
    let settled = standing.ratings.iter().skip_while(|rating| !rating.is_settled());
    let ratings = Vec::from_iter(settled.map(|rating| rating.value.rounded()));
    rating_chart::draw(&ratings, ink()).iter().try_for_each(|line| say!("{line}"))
}
