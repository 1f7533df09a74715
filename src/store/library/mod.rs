//! The library: the person's games and studies and the imported games, searched as one.

mod card;
mod catalogue;
pub(crate) mod import;
mod index;
mod scan;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use jiff::Timestamp;

pub(crate) use self::card::Kind;
use self::card::{Card, PlayerId, Swap};
pub(crate) use self::catalogue::folded;
use self::catalogue::{Catalogue, Row};
pub(crate) use self::index::{Index, Reach, Which};
use self::scan::Hit;
pub(crate) use self::scan::{Query, Verdict};
use super::analyses::GameKey;
use super::error::{FileError, is_absent};
use super::scores::Results;
use super::{Name, record_file};
use crate::format::day::Day;
use crate::format::{self, Record};
use crate::rules::{ByColor, Cell, Color, Move, Size};
use crate::system::atomic;

pub(super) const FILE: &str = "library.db";
const FORMAT: u32 = 1;
const TABLES: &str = "
    CREATE TABLE imports (id INTEGER PRIMARY KEY AUTOINCREMENT, source TEXT NOT NULL, time TEXT NOT NULL,
        games INTEGER NOT NULL, is_finished INTEGER NOT NULL);
    CREATE TABLE records (id INTEGER PRIMARY KEY, import INTEGER NOT NULL, sgf TEXT NOT NULL);
    CREATE INDEX records_import ON records (import);
    CREATE TABLE own_names (name TEXT PRIMARY KEY);";

pub(crate) struct Library {
    pub(crate) own: Index,
    imported: Catalogue,
    home: PathBuf,
    copies: OnceCell<HashSet<Row>>,
}

/// A game that a search has found. [`Library::describe`] gives the rest.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    row: Row,
    card: Card,
    /// The colour of the player who was searched for.
    pub(crate) side: Option<Color>,
    /// In such a search, the first stone, and the colour with which its player went on.
    pub(crate) opening: Option<(Cell, Color)>,
}

impl Found {
    pub(crate) fn kind(&self) -> Kind {
        self.card.kind
    }

    fn place(&self) -> impl Ord + use<> {
        (self.card.kind, Reverse((self.card.order, self.row)))
    }
}

#[derive(Clone)]
pub(crate) struct Description {
    pub(crate) kind: Kind,
    pub(crate) names: ByColor<Option<String>>,
    pub(crate) size: Size,
    pub(crate) day: Option<Day>,
    pub(crate) winner: Option<Color>,
    pub(crate) moves: usize,
    pub(crate) key: GameKey,
    /// `None` for an imported game.
    pub(crate) path: Option<PathBuf>,
}

/// What was played in a position.
#[derive(Clone, Default)]
pub(crate) struct Exploration {
    pub(crate) games: usize,
    /// The most played first.
    pub(crate) moves: Vec<Explored>,
}

#[derive(Clone, Copy)]
pub(crate) struct Explored {
    pub(crate) played: Move,
    pub(crate) games: usize,
    /// For the person who made the move, whichever colour they ended with.
    pub(crate) results: Results,
}

/// Whether the library's file is made if there is none yet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum IfMissing {
    Skip,
    Create,
}

impl Library {
    pub(crate) fn open(home: &Path, if_missing: IfMissing) -> Result<Self, FileError> {
        let path = home.join(FILE);
        if if_missing == IfMissing::Create {
            fs::create_dir_all(home).map_err(|cause| FileError::new(home, cause))?;
        }
        let file = (if_missing == IfMissing::Create || !is_absent(&path)).then_some(&*path);
        let opened = Catalogue::open(file, FORMAT, TABLES);
        let (imported, format) = opened.map_err(|cause| FileError::new(&path, cause))?;
        if format > FORMAT {
            return Err(FileError::new(
                &path,
                format!("it is in format {format}, which needs a newer hex"),
            ));
        }
        let own = Index::open(home, Reach::Everything)?;
        Ok(Self { own, imported, home: home.to_owned(), copies: OnceCell::new() })
    }

    fn failure(&self, cause: impl std::fmt::Display) -> FileError {
        FileError::new(&self.home.join(FILE), cause)
    }

    fn scan(&self, query: &Query, mut take: impl FnMut(Hit)) -> Result<(), FileError> {
        self.own.catalogue.scan(query, &mut take).map_err(|cause| self.own.failure(cause))?;
        self.imported.scan(query, take).map_err(|cause| self.failure(cause))
    }

    /// Only games between people or programs, and each once. A study with no names is analysis.
    fn scan_games(&self, query: &Query, mut take: impl FnMut(Hit)) -> Result<(), FileError> {
        if self.copies.get().is_none() {
            let _ = self
                .copies
                .set(self.own.copies(&self.imported).map_err(|cause| self.failure(cause))?);
        }
        let is_copy = |row| self.copies.get().is_some_and(|copies| copies.contains(&row));
        self.scan(query, |hit| {
            let is_nameless = hit.card.players == ByColor::<PlayerId>::default();
            if !(hit.card.kind == Kind::Study && (is_nameless || is_copy(hit.row))) {
                take(hit);
            }
        })
    }

    /// How many games answer `query`, and the first `most`: the played ones, the studies and then
    /// the imported ones, each with the latest first.
    pub(crate) fn search(
        &self,
        query: &Query,
        most: usize,
    ) -> Result<(usize, Vec<Found>), FileError> {
        let (mut total, mut found, mut worst) = (0, Vec::<Found>::new(), None);
        self.scan(query, |hit| {
            let game = Found::from(hit);
            total += 1;
            if worst.as_ref().is_none_or(|worst| game.place() < *worst) {
                found.push(game);
            }
            if found.len() > most.saturating_mul(2).max(1024) {
                worst = Some(found.select_nth_unstable_by_key(most, Found::place).1.place());
                found.truncate(most);
            }
        })?;
        found.sort_unstable_by_key(Found::place);
        found.truncate(most);
        Ok((total, found))
    }

    /// The finished games of the query's players, in the same order.
    pub(crate) fn finished_games(&self, query: &Query) -> Result<Vec<Found>, FileError> {
        let mut found = Vec::new();
        self.scan_games(query, |hit| found.extend(hit.card.winner.map(|_| Found::from(hit))))?;
        found.sort_unstable_by_key(Found::place);
        Ok(found)
    }

    /// The moves that were made in the query's position.
    pub(crate) fn explore(&self, query: &Query) -> Result<Exploration, FileError> {
        let Some(position) = query.position else { return Ok(Exploration::default()) };
        let (side, is_opening) = (position.size().side(), position.occupied().is_empty());
        let (mut games, mut moves) = (0, vec![None::<Explored>; side * side + 1]);
        self.scan_games(query, |Hit { card, next, .. }| {
            games += 1;
            let Some(played) = next else { return };
            let index = if let Move::Place(cell) = played {
                cell.row() * side + cell.column()
            } else {
                side * side
            };
            let Some(explored) = moves.get_mut(index) else { return };
            let explored =
                explored.get_or_insert(Explored { played, games: 0, results: Results::default() });
            let changes_colour =
                card.swap == Some(Swap::Sides) && (is_opening || played == Move::Swap);
            explored.games += 1;
            card.winner.inspect(|&winner| {
                explored.results.add((winner == position.to_move()) != changes_colour);
            });
        })?;
        let mut moves = Vec::from_iter(moves.into_iter().flatten());
        moves.sort_by_key(|explored| Reverse(explored.games));
        Ok(Exploration { games, moves })
    }

    fn catalogue_of(&self, game: &Found) -> &Catalogue {
        if game.kind() == Kind::Imported { &self.imported } else { &self.own.catalogue }
    }

    pub(crate) fn describe(&self, game: &Found) -> Result<Description, FileError> {
        let (catalogue, Card { kind, size, day, winner, players, .. }) =
            (self.catalogue_of(game), game.card);
        let describe = || {
            let mut select =
                catalogue.0.prepare_cached("SELECT moves, analysis FROM games WHERE id = ?")?;
            let (moves, key): (u32, i64) =
                select.query_row([game.row.0], |row| Ok((row.get(0)?, row.get(1)?)))?;
            let names =
                ByColor { red: catalogue.name(players.red)?, blue: catalogue.name(players.blue)? };
            let path = (kind != Kind::Imported).then(|| self.own.path(game.row)).transpose()?;
            Ok(Description {
                kind,
                names,
                size,
                day,
                winner,
                moves: moves as usize,
                key: GameKey(key as u64),
                path,
            })
        };
        describe().map_err(|cause| self.missing(cause))
    }

    fn missing(&self, cause: rusqlite::Error) -> FileError {
        match cause {
            rusqlite::Error::QueryReturnedNoRows => {
                self.failure("another window has changed that game; search again")
            }
            cause => self.failure(cause),
        }
    }

    pub(crate) fn record(&self, game: &Found) -> Result<Record, FileError> {
        if game.kind() != Kind::Imported {
            return Ok(record_file::read(
                &self.own.path(game.row).map_err(|cause| self.missing(cause))?,
            )?
            .0);
        }
        let select = self.imported.0.prepare_cached("SELECT sgf FROM records WHERE id = ?");
        let sgf = select
            .and_then(|mut select| select.query_row([game.row.0], |row| row.get::<_, String>(0)));
        let record =
            format::read(sgf.map_err(|cause| self.missing(cause))?.as_bytes(), Size::STANDARD)
                .next();
        record.ok_or_else(|| self.failure("a game is empty"))?.map_err(|cause| self.failure(cause))
    }

    /// Takes an imported game out of the library, and returns the file in which it is left.
    pub(crate) fn delete_imported(&self, game: &Found) -> Result<PathBuf, FileError> {
        let folder = self.home.join("deleted");
        let (path, sgf) =
            (record_file::new_path(&folder, Timestamp::now()), self.record(game)?.to_sgf());
        let written = fs::create_dir_all(&folder).and_then(|()| atomic::write_synced(&path, sgf));
        written.map_err(|cause| FileError::new(&path, cause))?;
        let sql = "SELECT id FROM games WHERE identity = (SELECT identity FROM games WHERE id = ?)";
        let delete = || {
            let mut edit = self.imported.edit()?;
            for id in self.imported.column(sql, [game.row.0])? {
                edit.run("UPDATE imports SET games = games - 1 WHERE id = (SELECT import FROM records WHERE id = ?)", [id])?;
                edit.run("DELETE FROM records WHERE id = ?", [id])?;
                edit.remove(Row(id))?;
            }
            edit.commit()
        };
        delete().map(|()| path).map_err(|cause| self.failure(cause))
    }

    /// Their name here, and those under which they have played elsewhere.
    pub(crate) fn names_of(&self, person: &Name) -> Result<Vec<String>, FileError> {
        let is_other = |name: &String| folded(name) != folded(&person.to_string());
        Ok([person.to_string()]
            .into_iter()
            .chain(self.own_names()?.into_iter().filter(is_other))
            .collect())
    }

    fn own_names(&self) -> Result<Vec<String>, FileError> {
        self.imported
            .column("SELECT name FROM own_names ORDER BY rowid", [])
            .map_err(|cause| self.failure(cause))
    }

    pub(crate) fn set_own(&self, name: &str, is_own: bool) -> Result<(), FileError> {
        let same = |known: &&String| folded(known) == folded(name);
        let sql = if is_own {
            "INSERT OR IGNORE INTO own_names VALUES (?)"
        } else {
            "DELETE FROM own_names WHERE name = ?"
        };
        let name =
            self.own_names()?.iter().find(same).map_or(name.trim(), String::as_str).to_owned();
        self.imported.0.execute(sql, [name]).map(drop).map_err(|cause| self.failure(cause))
    }

    /// Those that contain `part`, to suggest in place of a name that nobody has.
    pub(crate) fn names_like(&self, part: &str) -> Vec<String> {
        let sql = "SELECT name FROM players WHERE instr(folded, ?) ORDER BY length(name) LIMIT 5";
        let names = [&self.own.catalogue, &self.imported]
            .map(|it| it.column::<String>(sql, [folded(part)]));
        let names = names.into_iter().flatten().flatten().map(|name| (folded(&name), name));
        BTreeMap::from_iter(names).into_values().collect()
    }
}

impl From<Hit> for Found {
    fn from(Hit { row, card, side, opening, .. }: Hit) -> Self {
        Self { row, card, side, opening }
    }
}
