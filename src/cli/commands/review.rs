use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::{Value, json};

use crate::cli::args::{AdviserArgs, EffortArgs, ForceArg, OutputFile, RuleArgs, ThreadsArg};
use crate::cli::game_source::GameArgs;
use crate::cli::json::{color_name, rounded};
use crate::cli::learner;
use crate::coach::kept::Opinions;
use crate::coach::review::{self, Judged, ReviewRequest};
use crate::format::text::printable;
use crate::limits::StopFlag;
use crate::rules::{Move, PieRule};
use crate::store::Store;
use crate::store::analyses::GameKey;
use crate::ui::output::warn;
use crate::ui::progress;
use crate::ui::review::print_whole;

#[derive(Args)]
#[command(
    after_help = "A review unranks an unfinished game, so such a game must be named, or agreed to.\n\nExamples:\n  hex review\n  hex review game.sgf --nodes 5000 -o review.svg\n  hex review game.sgf --engine \"katahex gtp -config my.cfg -model my.bin.gz\""
)]
pub(in crate::cli) struct Review {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    rule: RuleArgs,
    #[command(flatten)]
    effort: EffortArgs,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    adviser: AdviserArgs,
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
        let adviser = self.adviser.load()?;
        let (loaded, help) = self.game.load_for_advice()?;
        let record = loaded.with_later_moves().announced();
        ensure!(
            record.move_count() > 0,
            "this game has no moves to review; hex solve judges a position"
        );
        let (assumed, effort) = (self.rule.for_record(&record), self.effort.for_adviser(&adviser));
        let (store, bar) = (Store::open().analyses, progress::share());
        let request = ReviewRequest::new(record, assumed.rule, effort);
        let (review, kept) = progress::noting_if_loading(&adviser, || {
            let means = (&adviser, self.threads.count(), &StopFlag::default());
            request.run_and_keep(&store, means, &mut |it| progress::set_share(&bar, it.progress))
        })?;
        drop(bar);
        kept.unwrap_or_else(|error| warn(&format!("the review cannot be kept in {error}")));
        // An engine whose work was all kept has not been started.
        let kept_name =
            || Opinions::load(&store, GameKey::of(&review.record), &adviser.id()).engine;
        let engine = printable(&adviser.name().or_else(kept_name).unwrap_or("your engine".into()));
        help.give()?;
        // Neither output is lost if the other fails.
        let written = output.map_or(Ok(()), |output| match output.format.is_picture() {
            true => output.write(&review.sheet()),
            false => output.write(&review.annotated().to_readable_sgf()?),
        });
        let printed = match self.json {
            true => say!("{:#}", review_json(&review, assumed.rule, &engine)),
            false => print_whole(&review).and_then(|()| {
 let verdicts = Vec::from_iter(review.highlights().into_iter().map(Judged::judgement));
 learner::explain_terms(&verdicts.join(" "))?;
                let advice = if assumed.is_guess() { " Add --pie if it applied." } else { "" };
                say!("\nReviewed by {engine}, with {effort}.\n{assumed}{advice}\nTo step through it and try other moves, give the same game to hex analyze.")
            }),
        };
        written.and(printed)
    }
}

fn review_json(review: &review::Review, rule: PieRule, engine: &str) -> Value {
    let names = |line: &[Move]| line.iter().map(Move::to_string).collect::<Vec<_>>();
    let entry = |judged: &Judged| {
        let action = judged.step.event.action;
        json!({
            "number": judged.number,
            "player": color_name(judged.step.event.color),
            "move": action.as_move().map_or(action.to_string(), |played| played.to_string()),
            "best_move": judged.best().map(|best| best.to_string()),
            "red_chance_before": rounded(judged.before.red),
            "red_chance_after": rounded(judged.after.red),
            "mistake": judged.is_mistake,
            "proven": judged.is_proven(),
            "throws_away_win": judged.throws_away_win(),
            "reason": judged.reason(),
            "lesson": judged.lesson(),
            "best_line": names(&judged.best_line),
            "refutation": names(judged.refutation()),
        })
    };
    json!({
        "engine": engine,
        "effort": review.effort,
        "pie_rule": rule == PieRule::On,
        "moves": review.moves.iter().map(entry).collect::<Value>(),
        "deciding_moves": review.moments().iter().map(|judged| judged.number).collect::<Value>(),
        "conclusion": review.conclusion(),
    })
}
