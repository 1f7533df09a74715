//! The commands about one player's games: their names, their statistics and their reviews.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::{Value, json};

use super::{Filter, open, own_names};
use crate::cli::args::{AdviserArgs, EffortArgs, ForceArg, OutputFile, ThreadsArg};
use crate::coach::kept::Opinions;
use crate::coach::review::ReviewRequest;
use crate::coach::statistics::{Statistics, Table};
use crate::draw::picture;
use crate::format::text::{counted, printable};
use crate::store::Store;
use crate::store::library::{IfMissing, Query};
use crate::system::interrupt;
use crate::ui::progress;
use crate::ui::wording::library as words;

#[derive(Args)]
pub(super) struct Me {
    /// A name under which you have played, as on Little Golem or PlayHex
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Say that these names are not yours after all
    #[arg(long, requires = "names")]
    remove: bool,
}

impl Me {
    pub(super) fn run(self) -> Result<()> {
        let library =
            open(if self.names.is_empty() { IfMissing::Skip } else { IfMissing::Create })?;
        self.names.iter().try_for_each(|name| library.set_own(name, !self.remove))?;
        for name in own_names(&library)? {
            let query = Query { players: Some(vec![name.clone()]), ..Query::default() };
            say!("{}: {}", printable(&name), counted(library.search(&query, 0)?.0, "game"))?;
        }
        Ok(())
    }
}

#[derive(Args)]
pub(super) struct Stats {
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    adviser: AdviserArgs,
    /// Also draw the charts in FILE: .svg or .png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArg,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Stats {
    pub(super) fn run(self) -> Result<()> {
        let output = OutputFile::check(self.output.as_deref(), None, &self.force)?;
        let library = open(IfMissing::Skip)?;
        let query = self.filter.query(&library, true)?;
        let statistics =
            Statistics::of(&library, &query, (&Store::open().analyses, &self.adviser.load()?))?;
        if statistics.by_size.is_empty() {
            self.filter.advise(&library, &query);
        }
        if let Some(output) = output {
            output.write(&picture::bars::draw(&statistics.title(), &statistics.charts()))?;
        }
        match self.json {
            true => say!("{:#}", statistics_json(&statistics)),
            false => say!("{}", words::statistics(&statistics)),
        }
    }
}

fn statistics_json(statistics: &Statistics) -> Value {
    let results = |table: &Table| {
        Value::from_iter(
            table
                .iter()
                .map(|(name, it)| json!({ "name": name, "wins": it.wins, "losses": it.losses })),
        )
    };
    let mistakes = |rows: &[(String, usize)]| {
        Value::from_iter(
            rows.iter().map(|(name, count)| json!({ "name": name, "mistakes": count })),
        )
    };
    json!({
        "names": statistics.names,
        "wins": statistics.total.wins,
        "losses": statistics.total.losses,
        "by_size": results(&statistics.by_size),
        "by_colour": results(&statistics.by_color),
        "by_opening": results(&statistics.by_opening),
        "by_opponent": results(&statistics.by_opponent),
        "by_time": results(&statistics.by_time),
        "reviewed": statistics.reviewed,
        "mistakes_by_phase": mistakes(&statistics.mistakes_by_phase),
        "mistakes_by_kind": mistakes(&statistics.mistakes_by_kind),
    })
}

#[derive(Args)]
pub(super) struct Review {
    #[command(flatten)]
    filter: Filter,
    /// Review at most N more games
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    #[command(flatten)]
    effort: EffortArgs,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    adviser: AdviserArgs,
}

impl Review {
    pub(super) fn run(self) -> Result<()> {
        let (library, analyses, adviser) =
            (open(IfMissing::Skip)?, Store::open().analyses, self.adviser.load()?);
        let (query, effort) =
            (self.filter.query(&library, true)?, self.effort.for_adviser(&adviser));
        let (games, id, mut due) = (library.finished_games(&query)?, adviser.id(), Vec::new());
        for found in &games {
            let game = library.describe(found)?;
            let kept = Opinions::load(&analyses, game.key, &id).review;
            due.extend(
                (game.moves > 0 && kept.is_none_or(|kept| !kept.effort.is_at_least(effort)))
                    .then_some((found, game)),
            );
        }
        say!("{} to review, of {} finished.", counted(due.len(), "game"), games.len())?;
        let stop = interrupt::stop_flag();
        for (found, game) in due.iter().take(self.limit.unwrap_or(usize::MAX)) {
            let (record, bar) = (library.record(found)?.with_later_moves(), progress::share());
            let rule = record.assumed_rule().rule;
            let (review, kept) = progress::noting_if_loading(&adviser, || {
                let means = (&adviser, self.threads.count(), &stop);
                ReviewRequest::new(record, rule, effort).run_and_keep(&analyses, means, &mut |it| {
                    progress::set_share(&bar, it.progress);
                })
            })?;
            drop(bar);
            kept?;
            if stop.is_raised() {
                say!("Stopped. The same command goes on from here.")?;
            }
            ensure!(!stop.is_raised(), interrupt::Stopped);
            let own = review
                .moves
                .iter()
                .filter(|it| it.is_mistake && Some(it.step.event.color) == found.side);
            say!("{}; {}", words::row(game, 68), counted(own.count(), "mistake"))?;
        }
        say!("\n{}", words::statistics(&Statistics::of(&library, &query, (&analyses, &adviser))?))
    }
}
