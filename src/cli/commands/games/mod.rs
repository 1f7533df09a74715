//! `hex games`: searching the library, and the commands under it.

mod import;
mod player;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, Subcommand};
use serde_json::{Value, json};

use crate::cli::args::{BadUsage, ForceArg};
use crate::cli::game_source::{GAME_HELP, PartArgs};
use crate::cli::json::color_name;
use crate::cli::learner;
use crate::format::day::Day;
use crate::format::text::{counted, printable};
use crate::rules::Size;
use crate::store::Store;
use crate::store::library::{Description, Found, IfMissing, Library, Query, Verdict, folded};
use crate::system::atomic;
use crate::ui::output::{note, print, warn};
use crate::ui::output_format::{OutputFormat, objection};
use crate::ui::wording::library as words;

const USUAL_LIMIT: usize = 20;

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true)]
#[command(
    after_help = "Examples:\n  hex games import archive.json.gz club/\n  hex games --player Ann --size 13 --result won\n  \
    hex games --position \"a4 swap j4\" --size 13 -o found.sgf\n  hex games stats -o me.png"
)]
pub(in crate::cli) struct Games {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    filter: Filter,
    /// List at most N games; 0 for all [default: 20, or all as SGF]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print the games as SGF
    #[arg(long, conflicts_with_all = ["json", "output"])]
    sgf: bool,
    /// Write the games to FILE as SGF
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArg,
}

#[derive(Subcommand)]
enum Command {
    /// Add games from files, folders or stdin
    Import(import::Import),
    /// List the imports that can be taken back
    Imports,
    /// Take an import back
    Undo(import::Undo),
    /// Say which names are yours, or list them
    Me(player::Me),
    /// Chart your results, and your mistakes
    Stats(player::Stats),
    /// Review all your games; it can be stopped, and goes on where it was
    Review(player::Review),
}

#[derive(Args)]
struct Filter {
    /// Only the games of NAME, in either case; give it again for another of their names
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Only your own games, under any of your names
    #[arg(long, conflicts_with = "player")]
    mine: bool,
    /// Only games between strong players
    #[arg(long)]
    strong: bool,
    /// Only this board size; also that of a move list in --position
    #[arg(long, value_name = "N")]
    size: Option<Size>,
    /// red, blue or unfinished; or won or lost, by --player or by you
    #[arg(long, value_name = "RESULT")]
    result: Option<Verdict>,
    /// From this date on, such as 2024, 2024-05 or 2024-05-17
    #[arg(long, value_name = "DATE")]
    since: Option<Day>,
    /// Up to and including this date
    #[arg(long, value_name = "DATE")]
    until: Option<Day>,
    #[arg(long, value_name = "GAME", help = format!("Only games that reached this position. {GAME_HELP}"))]
    position: Option<OsString>,
    /// Take that position after N moves
    #[arg(long = "move", value_name = "N", requires = "position")]
    move_number: Option<usize>,
}

impl Filter {
    /// With `is_own`, the games are the person's unless a player is named.
    fn query(&self, library: &Library, is_own: bool) -> Result<Query> {
        let is_own =
            is_own || self.mine || matches!(self.result, Some(Verdict::Won | Verdict::Lost));
        let players = match (&self.player[..], is_own) {
            ([], false) => None,
            ([], true) => Some(own_names(library)?),
            (names, _) => Some(names.to_vec()),
        };
        let part = PartArgs { game_number: None, move_number: self.move_number };
        let position = self.position.as_ref().map(|game| part.load(game, self.size)).transpose()?;
        let position = position.map(|loaded| loaded.announced().position());
        let Self { size, result: verdict, since, until, strong: is_strong, .. } = *self;
        Ok(Query { players, size, verdict, since, until, position, is_strong, ..Query::default() })
    }

    /// For a search that has found nothing.
    fn advise(&self, library: &Library, query: &Query) {
        for name in &self.player {
            let alike = library.names_like(name);
            if !alike.is_empty() && alike.iter().all(|other| folded(other) != folded(name)) {
                note(&printable(&format!(
                    "note: nobody is called {name}, but there is {}",
                    alike.join(", ")
                )));
            }
        }
        if let (Some(position), None) = (query.position, self.size) {
            note(&format!(
                "note: that position is on {}; --size gives the board of a list of moves",
                position.size()
            ));
        }
    }
}

fn open(if_missing: IfMissing) -> Result<Library> {
    let library = Library::open(Store::open().home(), if_missing)?;
    library.own.unreadable.iter().for_each(|error| warn(&error.as_skipped()));
    Ok(library)
}

fn own_names(library: &Library) -> Result<Vec<String>> {
    let name = learner::name();
    Ok(library.names_of(&name)?)
}

impl Games {
    pub(super) fn run(self) -> Result<()> {
        match self.command {
            Some(Command::Import(command)) => command.run(),
            Some(Command::Imports) => import::list(),
            Some(Command::Undo(command)) => command.run(),
            Some(Command::Me(command)) => command.run(),
            Some(Command::Stats(command)) => command.run(),
            Some(Command::Review(command)) => command.run(),
            None => self.search(),
        }
    }

    fn search(&self) -> Result<()> {
        let library = open(IfMissing::Skip)?;
        let query = self.filter.query(&library, false)?;
        let is_export = self.sgf || self.output.is_some();
        let limit = self.limit.unwrap_or(if is_export { 0 } else { USUAL_LIMIT });
        let (total, found) = library.search(&query, if limit == 0 { usize::MAX } else { limit })?;
        if let Some(path) = &self.output {
            self.write(path, &library, &found)?;
        }
        if self.json {
            let games = found.iter().map(|game| Ok(game_json(&library.describe(game)?)));
            return say!(
                "{:#}",
                json!({ "total": total, "games": games.collect::<Result<Value>>()? })
            );
        }
        if total == 0 {
            self.filter.advise(&library, &query);
        }
        match &self.output {
            Some(path) => say!(
                "Wrote {} to {}.",
                counted(found.len(), "game"),
                crate::ui::output::shown_path(path)
            ),
            None if self.sgf => {
                found.iter().try_for_each(|game| print(&library.record(game)?.to_sgf()))
            }
            None => {
                found
                    .iter()
                    .try_for_each(|game| say!("{}", words::row(&library.describe(game)?, 80)))?;
                let rest = if total > found.len() { "; --limit 0 lists them all" } else { "" };
                say!("{}{rest}.", counted(total, "game"))
            }
        }
    }

    fn write(&self, path: &Path, library: &Library, found: &[Found]) -> Result<()> {
        if OutputFormat::of_path(path) != Some(OutputFormat::Sgf) {
            bail!(BadUsage("end FILE in .sgf".to_owned()));
        }
        if let Some(cause) = objection(path, self.force.replace(), "") {
            bail!("cannot write {}: {cause}", path.display());
        }
        let games = found
            .iter()
            .map(|game| library.record(game).map(|it| it.to_sgf()).map_err(std::io::Error::other));
        atomic::write_parts(path, games)
            .map_err(|cause| anyhow::anyhow!("cannot write {}: {cause}", path.display()))
    }
}

fn game_json(game: &Description) -> Value {
    json!({
        "kind": format!("{:?}", game.kind).to_lowercase(),
        "red": game.names.red,
        "blue": game.names.blue,
        "size": game.size.side(),
        "date": game.day.map(|day| day.to_string()),
        "winner": game.winner.map(color_name),
        "moves": game.moves,
        "file": game.path.as_ref().map(|path| path.to_string_lossy()),
    })
}
