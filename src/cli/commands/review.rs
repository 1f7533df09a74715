use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::{Value, json};

use crate::cli::args::{ForceArg, NetArg, OutputFile, RuleArgs, ThreadsArg};
use crate::cli::game_source::GameArgs;
use crate::cli::json::{color_name, rounded};
use crate::coach::review::{self, Judged};
use crate::limits::{Limits, Seconds};
use crate::rules::{Move, PieRule};
use crate::session::REVIEW_MOVE_TIME;
use crate::ui::progress;
use crate::ui::review::print_whole;

#[derive(Args)]
#[command(
    after_help = "A review unranks an unfinished game, so such a game must be named, or agreed to.\n\nExamples:\n  hex review\n  hex review game.sgf --move-time 2 -o review.svg"
)]
pub(in crate::cli) struct Review {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    rule: RuleArgs,
    /// The time for each position
    #[arg(long, value_name = "SECONDS", default_value_t = REVIEW_MOVE_TIME)]
    move_time: Seconds,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    net: NetArg,
    /// Also write a sheet (.svg or .png), or the game with comments and better lines (.sgf)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArg,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Review {
    pub(super) fn run(self) -> Result<()> {
        self.game.refuse_as_output(self.output.as_deref())?;
        let output = OutputFile::check(self.output.as_deref(), Some("sgf"), &self.force)?;
        let net = self.net.load()?;
        let (loaded, help) = self.game.load_for_advice()?;
        let record = loaded.with_later_moves().announced();
        ensure!(
            record.move_count() > 0,
            "this game has no moves to review; hex solve judges a position"
        );
        let threads = self.threads.count();
        let limits = Limits { time: Some(self.move_time.0), threads, ..Limits::default() };
        let assumed = self.rule.for_record(&record);
        let bar = progress::bar(record.move_count(), "moves");
        let review = review::Review::of(record, assumed.rule, &net, &limits, |_| bar.inc(1));
        drop(bar);
        help.give()?;
        // Neither output is lost if the other fails.
        let written = output.map_or(Ok(()), |output| match output.format.is_picture() {
            true => output.write(&review.sheet()),
            false => output.write(&review.annotated().to_readable_sgf()?),
        });
        let printed = match self.json {
            true => say!("{:#}", review_json(&review, assumed.rule)),
            false => print_whole(&review).and_then(|()| {
                let advice = if assumed.is_guess() { " Add --pie if it applied." } else { "" };
                say!("\n{assumed}{advice}\nTo step through it and try other moves, give the same game to hex analyze.")
            }),
        };
        written.and(printed)
    }
}

fn review_json(review: &review::Review, rule: PieRule) -> Value {
    let names = |line: &[Move]| line.iter().map(Move::to_string).collect::<Vec<_>>();
    let entry = |judged: &Judged| {
        let action = judged.step.event.action;
        json!({
            "number": judged.number,
            "player": color_name(judged.step.event.color),
            "move": action.to_move().map_or(action.to_string(), |played| played.to_string()),
            "best_move": judged.best().map(|best| best.to_string()),
            "red_chance_before": rounded(judged.before.red),
            "red_chance_after": rounded(judged.after.red),
            "proven": judged.is_proven(),
            "throws_away_win": judged.throws_away_win(),
            "reason": judged.reason(),
            "lesson": judged.lesson(),
            "best_line": names(&judged.best_line),
            "refutation": names(judged.refutation()),
        })
    };
    json!({
        "pie_rule": rule == PieRule::On,
        "moves": review.moves.iter().map(entry).collect::<Value>(),
        "deciding_moves": review.moments().iter().map(|judged| judged.number).collect::<Value>(),
        "conclusion": review.conclusion(),
    })
}
