//! A review on the terminal, and browsing one after a game.

use std::time::Duration;

use anyhow::Result;

use crate::cli::play::{export, setup};
use crate::cli::session::Session;
use crate::coach::review::{Judged, Review};
use crate::format::Record;
use crate::limits::{Limits, Seconds};
use crate::rules::PieRule;
use crate::store::{SavedGame, Seat};
use crate::ui::output::{self, ink, paragraph, red, yellow};
use crate::ui::progress;

/// The time for each position, unless another is asked for.
pub(in crate::cli) const MOVE_TIME: Seconds = Seconds(Duration::from_millis(500));

const COMMANDS: &str = "Enter: next moment. N: move N. retry [N]: play it again. list. q: menu.";

pub(in crate::cli) fn analyse(record: Record, pie_rule: PieRule, limits: &Limits) -> Review {
    let bar = progress::bar(record.move_count(), "moves");
    Review::of(record, pie_rule, limits, || bar.inc(1))
}

pub(in crate::cli) fn print_moves(review: &Review) -> Result<()> {
    say!("{}", yellow("Move                  Red's chance  Best    Verdict"))?;
    for judged in &review.moves {
        let (before, after) = (judged.before.red_percent(), judged.after.red_percent());
        let best = judged.best().map_or("-".to_owned(), |best| best.to_string());
        let remark = match (judged.throws_away_win(), judged.is_mistake()) {
            (true, _) => ", throws away the win",
            (_, true) => ", mistake",
            _ => "",
        };
        let title = format!("{}{}", if judged.number < 10 { " " } else { "" }, judged.title());
        say!(
            "{title:<21} {before:>4} to {after:>4}  {best:<7} {}{}",
            judged.certainty(),
            red(remark)
        )?;
    }
    Ok(())
}

/// The chart, and the moments that decided the game.
pub(in crate::cli) fn print_summary(review: &Review) -> Result<()> {
    say!("\n{}\n", review.chart().to_text(ink()))?;
    let moments = review.moments();
    say!(
        "{}",
        yellow(if moments.is_empty() { "No clear mistake was found." } else { "Deciding moments" })
    )?;
    moments
        .iter()
        .try_for_each(|judged| paragraph(&format!("{}: {}", judged.title(), judged.verdict())))
}

/// The summary between the table and the board of each deciding moment.
pub(in crate::cli) fn print_whole(review: &Review) -> Result<()> {
    print_moves(review)?;
    print_summary(review)?;
    for judged in review.moments() {
        let (position, marks) = review.board(judged);
        say!("\n{}", yellow(judged.title()))?;
        output::board(&position, &marks)?;
    }
    Ok(())
}

/// Reviews a finished game, and returns a new one if the player wants to retry a move.
pub(in crate::cli) fn browse(
    session: &mut Session,
    saved: &SavedGame,
) -> Result<Option<SavedGame>> {
    let limits = Limits { time: Some(MOVE_TIME.0), ..session.limits() };
    session.terminal.clear()?;
    say!("{}", yellow("Review"))?;
    let review = analyse(saved.record(), saved.game.pie_rule(), &limits);
    print_summary(&review)?;
    let is_own = |judged: &Judged| matches!(saved.seats[judged.step.event.color], Seat::Person(_));
    let (moments, mut shown) = (review.moments(), None);
    loop {
        say!("{COMMANDS}")?;
        let Some(line) = session.terminal.ask("Review > ")? else {
            return Ok(None);
        };
        let numbered = |text: &str| review.moves.get(text.parse::<usize>().ok()?.checked_sub(1)?);
        let (word, rest) = export::split_command(&line);
        let chosen = match &*word {
            "q" | "quit" => return Ok(None),
            "list" => {
                print_moves(&review)?;
                continue;
            }
            "" => match moments.iter().find(|moment| Some(moment.number) > shown) {
                None => return Ok(None),
                next => next.copied(),
            },
            "r" | "retry" if rest.is_empty() => shown
                .map(|number| &review.moves[number - 1])
                .or(moments.iter().copied().rfind(|moment| is_own(moment))),
            "r" | "retry" => numbered(rest),
            number => numbered(number),
        };
        let Some(judged) = chosen else {
            say!(
                "{}",
                red(format!("Name a move from 1 to {}, as in: retry 1", review.moves.len()))
            )?;
            continue;
        };
        if word.starts_with('r') {
            return Ok(Some(setup::retry(session, saved, judged.number)));
        }
        let (position, marks) = review.board(judged);
        session.show(&position, &marks)?;
        paragraph(&format!("{}: {}", yellow(judged.title()), judged.verdict()))?;
        shown = Some(judged.number);
    }
}
