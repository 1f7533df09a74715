use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Args;
use serde_json::{Value, json};

use crate::cli::app::App;
use crate::cli::args::{
    AdviserArgs, BadUsage, ForceArg, OutputFile, RuleArgs, SessionArgs, ThreadsArg,
};
use crate::cli::game_source::{GameArgs, PartArgs};
use crate::cli::json::{cell_names, color_name, rounded};
use crate::coach::adviser::AnalysisRequest;
use crate::coach::review::Chance;
use crate::draw::marks::Marks;
use crate::draw::picture;
use crate::format::text::counted;
use crate::limits::{Limits, TimeLimit};
use crate::rules::{Color, PieRule};
use crate::search::{Analysis, Candidate, Goal};
use crate::session::analysis_board::open::OpenStudy;
use crate::session::analysis_board::view::with_candidates;
use crate::session::{Activity, JobRunner};
use crate::store::Store;
use crate::store::library::{Reach, Which};
use crate::store::studies::ListedStudy;
use crate::system::interrupt;
use crate::ui::progress;
use crate::ui::terminal::reclaim_keyboard;

const USUAL_TIME: Duration = Duration::from_secs(1);
const SWAP_MAP_TIME: Duration = Duration::from_secs(5);

#[derive(Args)]
#[command(
    after_help = "With --size and no GAME, the board is empty, and --pie then shows the swap \
    map.\n\nExamples:\n  hex analyze game.sgf\n  hex analyze --size 11 --pie -o map.png\n  \
    hex analyze \"f6 e8\" --move-time 5 --json"
)]
pub(in crate::cli) struct Analyze {
    #[command(flatten)]
    game: GameArgs,
    /// Go on with your latest analysis
    #[arg(long, conflicts_with_all = ["source", "size", "PartArgs", "json", "output"])]
    resume: bool,
    #[command(flatten)]
    rule: RuleArgs,
    /// Judge one position, and print JSON
    #[arg(long)]
    json: bool,
    /// Judge one position, and draw it in FILE: .svg or .png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArg,
    /// The time for a position, except on the screen, which thinks on; 0 for until Ctrl+C
    /// [default: 1, or 5 for a swap map]
    #[arg(long, value_name = "SECONDS")]
    move_time: Option<TimeLimit>,
    /// Examine at most N positions instead, by default on one thread
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    adviser: AdviserArgs,
    #[command(flatten)]
    session: SessionArgs,
}

impl Analyze {
    pub(super) fn run(self) -> Result<()> {
        if self.json || self.output.is_some() {
            return self.judge_once();
        }
        let mut runner = JobRunner::new(self.threads.count_for(self.nodes));
        let adviser = self.adviser.load()?;
        runner.analysis_limits = self.limits(USUAL_TIME);
        if runner.analysis_limits.time.is_none() && self.nodes.is_none() {
            bail!(BadUsage("--move-time 0 goes with --json or -o".to_owned()));
        }
        let mut study = self.study()?;
        study.rule = self.rule.for_record(&study.record);
        study.judges_every_position = self.move_time.is_some() || self.nodes.is_some();
        let input = self.game.source.as_deref().map(Path::new);
        let mut app = App::new(self.session, runner, input)?;
        app.context.adviser = adviser;
        app.run(Activity::AnalysisBoard(Box::new(study)))
    }

    fn study(&self) -> Result<OpenStudy> {
        if self.resume {
            let studies = Store::open().index(Reach::Everything)?.paths(Which::Studies)?;
            let latest = studies.first().context("there is no analysis to go on with")?;
            return Ok(ListedStudy::read(latest)?.into());
        }
        // The board keeps the whole game, and only starts at --move.
        let whole = GameArgs {
            part: PartArgs { move_number: None, ..self.game.part },
            ..self.game.clone()
        };
        let mut study = match (&self.game.source, self.game.size) {
            (None, Some(size)) => OpenStudy::empty(size, PieRule::Off),
            _ => {
                let loaded = whole.load()?;
                loaded.announce();
                let saved_game = loaded.saved_game();
                saved_game
                    .map_or_else(|| OpenStudy::of_source(loaded.record, &loaded.source), Into::into)
            }
        };
        if self.game.source.as_ref().is_some_and(|source| source == "-") {
            reclaim_keyboard();
        }
        let last = study.record.move_count() + study.record.later_move_count();
        study.move_number = self.game.part.move_number;
        match study.move_number {
            Some(number) if number > last => {
                bail!("the game has {}, so there is no move {number}", counted(last, "move"))
            }
            _ => Ok(study),
        }
    }

    fn limits(&self, usual_time: Duration) -> Limits {
        Limits {
            time: self
                .move_time
                .map_or(self.nodes.is_none().then_some(usual_time), |limit| limit.0),
            nodes: self.nodes.map(NonZeroU64::get),
            threads: self.threads.count_for(self.nodes),
            ..Limits::default()
        }
    }

    fn judge_once(&self) -> Result<()> {
        self.game.refuse_as_output(self.output.as_deref())?;
        let output = OutputFile::check(self.output.as_deref(), None, &self.force)?;
        let adviser = self.adviser.load()?;
        let (record, help) = self.game.load_or_empty_board()?;
        let rule = self.rule.for_record(&record).rule;
        let request = AnalysisRequest::new(record.position(), rule);
        let usual_time = if request.is_swap_map { SWAP_MAP_TIME } else { USUAL_TIME };
        let (limits, spinner) = (
            Limits { stop: interrupt::stop_flag(), ..self.limits(usual_time) },
            progress::spinner(),
        );
        let report = &mut |so_far: &Analysis| {
            spinner.set_message(format!("{} positions", so_far.nodes));
        };
        let analysis = progress::noting_if_loading(&adviser, || {
            request.analyst(&adviser).examine(&request.position, Goal::Candidates, &limits, report)
        })?;
        spinner.finish_and_clear();
        if let Some(output) = output {
            let marks = with_candidates(Marks::of_record(&record), request, &analysis, &[]);
            output.write(&picture::draw(&request.position, &marks))?;
        }
        help.give()?;
        if self.json {
            let mut json = analysis_json(request.position.to_move(), rule, &analysis);
            json["engine"] = adviser.name().into();
            say!("{json:#}")?;
        }
        Ok(())
    }
}

fn analysis_json(mover: Color, rule: PieRule, analysis: &Analysis) -> Value {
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
        "pie_rule": rule == PieRule::On,
        "nodes": analysis.nodes,
        "candidates": analysis.candidates.iter().map(candidate).collect::<Value>(),
    })
}
