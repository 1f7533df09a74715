//! A review, printed.

use anyhow::Result;

use super::output::{self, ink, paragraph, red, yellow};
use crate::coach::review::Review;

pub(super) fn print_moves(review: &Review) -> Result<()> {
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
pub(super) fn print_summary(review: &Review) -> Result<()> {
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
pub(crate) fn print_whole(review: &Review) -> Result<()> {
    print_moves(review)?;
    print_summary(review)?;
    for judged in review.moments() {
        let (position, marks) = review.board(judged);
        say!("\n{}", yellow(judged.title()))?;
        output::board(&position, &marks)?;
    }
    Ok(())
}
