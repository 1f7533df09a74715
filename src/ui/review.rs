//! A review, printed.

use anyhow::Result;

use super::lines;
use super::message::{Message, Tone};
use super::output::{self, ink, paragraph, yellow};
use crate::coach::review::Review;

/// A line for each move.
pub(super) fn table(review: &Review) -> Message {
    let mut table =
        Message::new(Tone::Heading, "Move                  Red's chance  Best    Verdict");
    for judged in &review.moves {
        let (before, after) = (judged.before.red_percent(), judged.after.red_percent());
        let best = judged.best().map_or("-".to_owned(), |best| best.to_string());
        let remark = match (judged.throws_away_win(), judged.is_mistake) {
            (true, _) => ", throws away the win",
            (_, true) => ", mistake",
            _ => "",
        };
        let title = format!("{}{}", if judged.number < 10 { " " } else { "" }, judged.title());
        let row =
            format!("\n{title:<21} {before:>4} to {after:>4}  {best:<7} {}", judged.certainty());
        table = table.then_plain(row).then(Tone::Bad, remark);
    }
    table
}

/// The chart, the moments that decided the game, and what its loser can learn.
pub(super) fn print_summary(review: &Review) -> Result<()> {
    say!("\n{}\n", review.chart().to_text(ink()))?;
    review.conclusion().iter().try_for_each(|conclusion| paragraph(conclusion))?;
    let heading = if review.moments().is_empty() { "A better defence" } else { "Deciding moments" };
    for (index, judged) in review.highlights().into_iter().enumerate() {
        say!()?;
        if index == 0 {
            say!("{}", yellow(heading))?;
        }
        paragraph(&format!("{}: {}", judged.title(), judged.verdict()))?;
    }
    Ok(())
}

/// The table, the boards of each deciding moment, and last the summary, so that it stays in view.
pub(crate) fn print_whole(review: &Review) -> Result<()> {
    lines::tell(&table(review))?;
    for judged in review.highlights() {
        let (position, marks) = review.board(judged);
        say!("\n{}", yellow(judged.title()))?;
        output::board(&position, &marks)?;
        for (position, marks) in judged.line_boards() {
            say!("\n{}", yellow(&marks.heading.caption))?;
            output::board(&position, &marks)?;
            paragraph(&marks.heading.note)?;
        }
    }
    print_summary(review)
}
