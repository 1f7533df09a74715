//! Importing games, and taking an import back.

use std::ffi::OsString;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use serde_json::json;

use super::open;
use crate::format::day::Day;
use crate::format::text::counted;
use crate::rules::Size;
use crate::store::library::IfMissing;
use crate::store::library::import::{self, PastImport, Tally};
use crate::system::interrupt;
use crate::ui::progress;
use crate::ui::wording::library as words;

#[derive(Args)]
pub(super) struct Import {
    /// A file of SGF, links or move lists, PlayHex's archive (.json or .json.gz), a folder, or - for stdin
    #[arg(value_name = "PATH", default_value = "-", hide_default_value = true)]
    paths: Vec<OsString>,
    /// The board size of move lists [default: 11]
    #[arg(long, value_name = "N")]
    size: Option<Size>,
    /// Print the counts as JSON
    #[arg(long)]
    json: bool,
}

impl Import {
    pub(super) fn run(self) -> Result<()> {
        let is_typed = std::io::IsTerminal::is_terminal(&std::io::stdin());
        ensure!(
            !(is_typed && self.paths == ["-"]),
            "name a file or a folder, or pipe the games in"
        );
        let import = import::Import::of(&self.paths, self.size.unwrap_or(Size::STANDARD))
            .context("cannot import")?;
        let (library, bar) = (open(IfMissing::Create)?, progress::share());
        let tally = library.import(&import, &interrupt::stop_flag(), &|so_far| {
            progress::set_imported(&bar, so_far);
        })?;
        drop(bar);
        let Tally { added, updated, known, .. } = tally;
        if self.json {
            let skipped: usize = tally.skipped.values().map(|(count, _)| count).sum();
            say!(
                "{:#}",
                json!({ "added": added, "updated": updated, "known": known, "skipped": skipped })
            )?;
            crate::ui::output::note(&words::tally(&tally));
        } else {
            say!("{}", words::tally(&tally))?;
        }
        ensure!(tally.is_finished, interrupt::Stopped);
        if let Some(failure) = tally.failures.first() {
            bail!("cannot import all of {failure}");
        }
        ensure!(added + updated + known > 0, "there is no game in that to import");
        Ok(())
    }
}

#[derive(Args)]
pub(super) struct Undo {
    /// Its number in hex games imports [default: the latest]
    number: Option<u32>,
}

impl Undo {
    pub(super) fn run(self) -> Result<()> {
        let library = open(IfMissing::Skip)?;
        let mut imports = library.imports()?.into_iter();
        let import =
            imports.rfind(|import| self.number.is_none_or(|number| number == import.number));
        let import = import.context("there is no such import; hex games imports lists them")?;
        library.undo(&import)?;
        say!("Took back the import of {} from {}.", counted(import.games, "game"), import.source)
    }
}

pub(super) fn list() -> Result<()> {
    let imports = open(IfMissing::Skip)?.imports()?;
    for PastImport { number, source, time, games } in &imports {
        say!("{number:>3}) {}  {} from {source}", Day::of(*time), counted(*games, "game"))?;
    }
    say!(
        "{}",
        if imports.is_empty() {
            "Nothing has been imported."
        } else {
            "hex games undo N takes one back."
        }
    )
}
