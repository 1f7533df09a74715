//! The one way to name a game: a file, stdin, a link, a move list, a position, or the latest saved.

use std::ffi::{OsStr, OsString};
use std::io;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;

use super::args::BadUsage;
use crate::format::text::{NOT_UTF_8, counted};
use crate::format::{self, Record};
use crate::rules::{Color, Position, Size};
use crate::store::library::{Reach, Which};
use crate::store::source::{Source, names_a_file};
use crate::store::{GameAtStake, Listed, Store};
use crate::system::atomic::folder_of;
use crate::system::input;
use crate::ui::output::{note, warn};
use crate::ui::terminal::{dialog, is_attended};

pub(super) const GAME_HELP: &str = "A file, - for stdin, a HexWorld or trmph link, a move list \
    (\"f6 swap c4\") or a position (\"..R/.B./... R\")";

const CANNOT_UNRANK: &str = "cannot mark this unfinished game as helped";

/// Which part of a GAME is meant.
#[derive(Args, Clone, Default)]
pub(super) struct PartArgs {
    /// Take game K of a collection [default: the first]
    #[arg(long = "game", value_name = "K")]
    pub(super) game_number: Option<NonZeroUsize>,
    /// Stop after N moves
    #[arg(long = "move", value_name = "N")]
    pub(super) move_number: Option<usize>,
}

/// A GAME that defaults to the latest saved one.
#[derive(Args, Clone)]
pub(super) struct GameArgs {
    #[arg(value_name = "GAME", help = format!("{GAME_HELP} [default: your latest game]"))]
    pub(super) source: Option<OsString>,
    /// The board size of a move list [default: 11]
    #[arg(long, value_name = "N")]
    pub(super) size: Option<Size>,
    #[command(flatten)]
    pub(super) part: PartArgs,
}

/// A game, and what the user should hear about how it was chosen.
pub(super) struct Loaded {
    pub(super) record: Record,
    pub(super) source: Source,
    remarks: Vec<String>,
}

/// Help with a game. If that is a ranked one which can still be won, the help unranks it.
#[derive(Default)]
#[must_use]
pub(super) struct Help(Option<GameAtStake>);

impl Help {
    /// Comes once nothing can go wrong before the help is seen, so that no error unranks a game.
    pub(super) fn give(self) -> Result<()> {
        if let Some(game) = self.0 {
            game.unrank().context(CANNOT_UNRANK)?;
            note("note: this unfinished game is now unranked, as it has had help");
        }
        Ok(())
    }
}

impl Loaded {
    pub(super) fn announced(self) -> Record {
        self.announce();
        self.record
    }

    pub(super) fn announce(&self) {
        self.all_remarks().for_each(|remark| note(&remark));
    }

    /// The saved game that it was read from, if it was.
    pub(super) fn saved_game(&self) -> Option<Listed> {
        let path = &self.source.file.as_ref()?.path;
        let is_saved = is_same_file(folder_of(path), Store::open().games.folder());
        is_saved.then(|| Listed::read(path).ok()).flatten()
    }

    /// For a command that is about the whole game, and not the position that a link shows.
    pub(super) fn with_later_moves(self) -> Self {
        Self { record: self.record.with_later_moves(), ..self }
    }

    pub(super) fn all_remarks(&self) -> impl Iterator<Item = String> {
        let (shown, later) = (self.record.move_count(), self.record.later_move_count());
        let cursor = (later > 0).then(|| {
            let all = shown + later;
            format!(
                "note: it shows the position after {shown} of its {}; --move {all} gives the last",
                counted(all, "move")
            )
        });
        self.remarks.iter().cloned().chain(cursor)
    }
}

impl GameArgs {
    /// For a command that judges the game. Naming a game's file is consent to unranking it, but the
    /// latest game may not be the one that the person had in mind.
    pub(super) fn load_for_advice(&self) -> Result<(Loaded, Help)> {
        let loaded = self.load()?;
        let Some(listed) = loaded.saved_game() else {
            return Ok((loaded, Help::default()));
        };
        let at_stake = GameAtStake::claim(&listed.path).context(CANNOT_UNRANK)?;
        if at_stake.is_some() && self.source.is_none() && !agrees_to_unrank()? {
            bail!(
                "your latest game is unfinished, and help would unrank it; finish it with hex play \
                 --resume, or to have the help give its file as GAME: {}",
                listed.path.display()
            );
        }
        Ok((loaded, Help(at_stake)))
    }

    /// The same, but `--size` with no GAME is the empty board.
    pub(super) fn load_or_empty_board(&self) -> Result<(Record, Help)> {
        match (&self.source, self.size) {
            (None, Some(size)) => {
                Ok((Record::from(&Position::empty(size, Color::Red)), Help::default()))
            }
            _ => self.load_for_advice().map(|(loaded, help)| (loaded.announced(), help)),
        }
    }

    /// Writing a game over its own file could drop moves, or the rest of a collection.
    pub(super) fn refuse_as_output(&self, output: Option<&Path>) -> Result<()> {
        let mut pair = self.source.iter().zip(output);
        if pair.any(|(source, output)| is_same_file(Path::new(source), output)) {
            bail!(BadUsage("FILE is the game's own file; write to another".to_owned()));
        }
        Ok(())
    }

    pub(super) fn load(&self) -> Result<Loaded> {
        if let Some(source) = &self.source {
            return self.part.load(source, self.size);
        }
        let index = Store::open().index(Reach::Everything)?;
        let (games, damaged) = (index.paths(Which::Games)?, index.unreadable);
        let Some(latest) = games.first() else {
            damaged.iter().for_each(|damage| warn(&damage.as_skipped()));
            match damaged.is_empty() {
                true => bail!("there is no saved game yet: play one, or name a GAME"),
                false => bail!("no saved game can be read"),
            }
        };
        let mut loaded = self.part.load(latest.as_os_str(), None)?;
        loaded
            .remarks
            .extend(damaged.iter().map(|damage| format!("warning: {}", damage.as_skipped())));
        Ok(loaded)
    }
}

fn agrees_to_unrank() -> Result<bool> {
    Ok(is_attended() && dialog::confirm("Your latest game is unfinished. Go on, and unrank it?")?)
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

impl PartArgs {
    pub(super) fn load(&self, source: &OsStr, list_size: Option<Size>) -> Result<Loaded> {
        let (source, origin) = fetch(source)?;
        self.pick(source, list_size).with_context(|| format!("cannot read {origin}"))
    }

    fn pick(&self, source: Source, list_size: Option<Size>) -> Result<Loaded> {
        let wanted = self.game_number.map_or(1, NonZeroUsize::get);
        let mut records = format::read(&source.bytes, list_size.unwrap_or(Size::STANDARD));
        let passed = records.by_ref().take(wanted - 1).enumerate().last();
        let mut record = match (records.next(), passed) {
            (Some(record), _) => record.map_err(|error| anyhow!(error.with_size_advice()))?,
            (None, Some((index, Err(cause)))) => bail!("it ends with game {}: {cause}", index + 1),
            (None, passed) => {
                let games = counted(passed.map_or(0, |(index, _)| index + 1), "game");
                bail!("it holds {games}, so there is no game {wanted}");
            }
        };
        let mut remarks = Vec::from_iter(source.is_damaged().then(|| format!("note: {NOT_UTF_8}")));
        if self.game_number.is_none()
            && let more @ 1.. = records.count()
        {
            remarks.push(format!(
                "note: this is the first of {} games; --game K picks another",
                more + 1
            ));
        }
        if let Some(moves) = self.move_number {
            record = record.with_later_moves();
            if moves > record.move_count() {
                bail!(
                    "the game has {}, so there is no move {moves}",
                    counted(record.move_count(), "move")
                );
            }
            record = record.truncated(moves);
        }
        Ok(Loaded { record, source, remarks })
    }
}

/// The text that `source` stands for, and what to call it in an error.
fn fetch(name: &OsStr) -> Result<(Source, String)> {
    let piped = || input::read_stream(io::stdin().lock()).map(|bytes| Source { bytes, file: None });
    let (source, origin) = match name.to_str() {
        Some("-") => (piped(), "stdin".to_owned()),
        _ if names_a_file(name) => (Source::read(name), name.display().to_string()),
        _ => (Source::read(name), "the game".to_owned()),
    };
    Ok((source.with_context(|| format!("cannot read {origin}"))?, origin))
}
