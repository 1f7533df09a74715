use std::num::NonZeroU64;

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};

use crate::cli::args::{NetArg, ThreadsArg};
use crate::cli::game_source::GameArgs;
use crate::cli::json::{cell_names, color_name, rounded};
use crate::coach::review::Chance;
use crate::draw::marks::{Marks, Tint};
use crate::limits::{Limits, TimeLimit};
use crate::rng::{Rng, Seed};
use crate::rules::Color;
use crate::search::{Analysis, Candidate, Engine, Goal, Parameters};
use crate::system::interrupt;
use crate::ui::output::{self, yellow};
use crate::ui::progress;

const LONGEST_PRINTED_LINE: usize = 12;

#[derive(Args)]
#[command(after_help = "With --size and no GAME, the board is empty.\n\nExamples:\n  \
    hex analyze game.sgf --move 20\n  hex analyze \"f6 e8\" --move-time 5 --json")]
pub(in crate::cli) struct Analyze {
    #[command(flatten)]
    game: GameArgs,
    /// The time to think; 0 for until Ctrl+C
    #[arg(long, value_name = "SECONDS", default_value = "1")]
    #[arg(default_value_if("nodes", clap::builder::ArgPredicate::IsPresent, "0"))]
    move_time: TimeLimit,
    /// Examine at most N positions, by default on one thread and with no time limit
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    net: NetArg,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Analyze {
    pub(super) fn run(self) -> Result<()> {
        let mut engine = Engine::new(self.net.load()?, Parameters::MASTER);
        let record = self.game.load_or_empty_board()?;
        let position = record.position();
        let limits = Limits {
            time: self.move_time.0,
            nodes: self.nodes.map(NonZeroU64::get),
            threads: self.threads.count_for(self.nodes),
            stop: interrupt::stop_flag(),
            ..Limits::default()
        };
        let (spinner, rng, mover) =
            (progress::spinner(), &mut Rng::new(Seed(0)), position.to_move());
        let analysis = engine.analyse_reporting(&position, Goal::Chance, &limits, rng, |so_far| {
            spinner.set_message(headline(mover, so_far));
        });
        spinner.finish_and_clear();
        if self.json {
            return say!("{:#}", analysis_json(mover, &analysis));
        }
        let best = analysis.best_move().into_iter().collect();
        output::board(&position, &Marks::of_record(&record).with_area(best, Tint::Good, "best"))?;
        say!("\n{}", headline(mover, &analysis))?;
        print_candidates(mover, &analysis.candidates)
    }
}

fn headline(mover: Color, analysis: &Analysis) -> String {
    let chance = Chance::new(mover, analysis.chance, analysis.is_proven).red_percent();
    let certainty = if analysis.is_proven { "proven" } else { "estimated" };
    format!("{mover} to move. Red's chance: {chance} ({certainty}, {} positions).", analysis.nodes)
}

fn print_candidates(mover: Color, candidates: &[Candidate]) -> Result<()> {
    if !candidates.is_empty() {
        say!("\n{}", yellow("Move   Red    Visits  Line"))?;
    }
    candidates.iter().try_for_each(|Candidate { cell, chance, is_proven, visits, line }| {
        let chance = Chance::new(mover, *chance, *is_proven).red_percent();
        let line = cell_names(line.iter().copied().take(LONGEST_PRINTED_LINE)).join(" ");
        say!("{:<5} {chance:>4} {visits:>9}  {line}", cell.to_string())
    })
}

fn analysis_json(mover: Color, analysis: &Analysis) -> Value {
    let red_chance = |chance| rounded(Chance::new(mover, chance, false).red);
    let candidate = |candidate: &Candidate| {
        json!({
            "move": candidate.cell.to_string(),
            "red_chance": red_chance(candidate.chance),
            "visits": candidate.visits,
            "proven": candidate.is_proven,
            "line": cell_names(candidate.line.iter().copied()),
        })
    };
    json!({
        "to_move": color_name(mover),
        "red_chance": red_chance(analysis.chance),
        "proven": analysis.is_proven,
        "nodes": analysis.nodes,
        "candidates": analysis.candidates.iter().map(candidate).collect::<Value>(),
    })
}
