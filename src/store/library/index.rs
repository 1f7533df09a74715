//! The catalogue of the saved games and the studies. It follows their files, and can be deleted.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs::{self, DirEntry};
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use jiff::Timestamp;
use rusqlite::{ErrorCode, Result, params, params_from_iter};
use rustc_hash::FxBuildHasher;

use super::card::{Entry, Kind};
use super::catalogue::{Catalogue, Edit, PAGE, Row};
use crate::format::day::Day;
use crate::rating::{Opener, Terms};
use crate::rules::Size;
use crate::store::scores::Ranked;
use crate::store::studies::ListedStudy;
use crate::store::{FileError, Listed, record_file};
use crate::system::parallel;

const FILE: &str = "index.db";
/// An index in any other format is made again.
const FORMAT: u32 = 2;
const TABLES: &str = "
    CREATE TABLE files (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, stamp INTEGER NOT NULL,
        is_study INTEGER NOT NULL, changed INTEGER NOT NULL, is_unfinished INTEGER NOT NULL,
        is_by_link INTEGER NOT NULL);
    CREATE TABLE ranked (id INTEGER PRIMARY KEY, name TEXT NOT NULL, opponent TEXT NOT NULL,
        size INTEGER NOT NULL, opener INTEGER NOT NULL, is_won INTEGER NOT NULL, moves INTEGER NOT NULL,
        line INTEGER NOT NULL, started INTEGER NOT NULL, last_played INTEGER NOT NULL);";
/// So many files can be read before a menu seems slow.
const NEWEST: usize = 300;

/// Which files an index is brought up to date with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    Everything,
    NewestGames,
}

#[derive(Clone, Copy)]
pub(crate) enum Which {
    Games,
    UnfinishedGames,
    GamesByLink,
    Studies,
}

pub(crate) struct Index {
    pub(super) catalogue: Catalogue,
    home: PathBuf,
    /// What could not be read, and is left as it is.
    pub(crate) unreadable: Vec<FileError>,
}

/// A file of one of the two folders.
struct OwnFile {
    kind: Kind,
    file_name: OsString,
    entry: DirEntry,
}

impl OwnFile {
    fn name(&self) -> Option<String> {
        Some(format!("{}/{}", folder_name(self.kind), self.file_name.to_str()?))
    }

    /// It changes when the file does.
    fn stamp(&self) -> i64 {
        let own = self.entry.metadata().ok().filter(|metadata| !metadata.is_symlink());
        let metadata = own.or_else(|| fs::metadata(self.entry.path()).ok());
        let state = metadata.map(|it| (it.len(), it.modified().ok(), it.created().ok()));
        FxBuildHasher.hash_one((self.kind, &self.file_name, state)) as i64
    }

    fn read(&self) -> Result<Indexed, FileError> {
        let path = self.entry.path();
        let name = self.name().ok_or_else(|| FileError::new(&path, "its name is not UTF-8"))?;
        if self.kind == Kind::Study {
            let ListedStudy { record, changed, .. } = ListedStudy::read(&path)?;
            let mut entry = Entry::of(&record.with_later_moves(), Kind::Study);
            (entry.card.order, entry.card.day) =
                (changed.as_microsecond(), entry.card.day.or(Some(Day::of(changed))));
            return Ok(Indexed { name, entry, is_by_link: false, ranked: None });
        }
        let saved = Listed::read(&path)?.saved;
        let mut entry = Entry::of(&saved.record(), Kind::Played);
        (entry.card.order, entry.card.day) =
            (saved.last_played.as_microsecond(), Some(Day::of(saved.started)));
        Ok(Indexed {
            name,
            entry,
            is_by_link: saved.remote_friend().is_some(),
            ranked: Ranked::of(&saved),
        })
    }
}

struct Indexed {
    name: String,
    entry: Entry,
    is_by_link: bool,
    ranked: Option<Ranked>,
}

fn folder_name(kind: Kind) -> &'static str {
    if kind == Kind::Study { "studies" } else { "games" }
}

impl Index {
    /// If its file cannot be used, it is made in memory.
    pub(crate) fn open(home: &Path, reach: Reach) -> Result<Self, FileError> {
        let (mut files, mut unlisted) = (Vec::new(), Vec::new());
        for kind in [Kind::Played, Kind::Study] {
            match record_file::entries_in(&home.join(folder_name(kind))) {
                Ok(entries) => {
                    files.extend(entries.into_iter().map(|(file_name, entry)| OwnFile {
                        kind,
                        file_name,
                        entry,
                    }));
                }
                Err(error) => unlisted.push(error),
            }
        }
        let reach = if files.len() <= NEWEST { Reach::Everything } else { reach };
        if reach == Reach::NewestGames {
            // A game's name begins with the time at which it began.
            files.select_nth_unstable_by(NEWEST, |one, other| {
                (one.kind, &other.file_name).cmp(&(other.kind, &one.file_name))
            });
            files.truncate(NEWEST);
        }
        let path = home.join(FILE);
        let attempt = |path: Option<&Path>| {
            let (catalogue, format) = Catalogue::open(path, FORMAT, TABLES)?;
            let mut index = Self { catalogue, home: home.to_owned(), unreadable: unlisted.clone() };
            (format == FORMAT)
                .then(|| index.follow(&files, reach))
                .transpose()
                .map(|done| done.map(|()| index))
        };
        for _ in 0..if files.is_empty() { 0 } else { 2 } {
            match attempt(Some(&path)) {
                Ok(Some(index)) => return Ok(index),
                Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => break,
                _ => ["", "-wal", "-shm"]
                    .iter()
                    .for_each(|ending| _ = fs::remove_file(home.join([FILE, ending].concat()))),
            }
        }
        let index = attempt(None).map_err(|cause| FileError::new(&path, cause))?;
        index.ok_or_else(|| FileError::new(&path, "it cannot be made"))
    }

    fn follow(&mut self, files: &[OwnFile], reach: Reach) -> Result<()> {
        let first_name = (reach == Reach::NewestGames)
            .then(|| files.iter().filter_map(OwnFile::name).min())
            .flatten();
        let condition = if first_name.is_some() { "WHERE name >= ?" } else { "" };
        let mut select =
            self.catalogue.0.prepare(&format!("SELECT stamp, id FROM files {condition}"))?;
        let known = select
            .query_map(params_from_iter(first_name), |row| Ok((row.get(0)?, Row(row.get(1)?))))?;
        let mut gone = known.collect::<Result<HashMap<i64, Row, FxBuildHasher>>>()?;
        let mut changed = Vec::from_iter(files.iter().zip(parallel::map(files, OwnFile::stamp)));
        changed.retain(|(_, stamp)| gone.remove(stamp).is_none());
        if reach == Reach::Everything && !gone.is_empty() {
            let mut edit = self.catalogue.edit()?;
            for (stamp, row) in gone {
                self.forget(
                    "SELECT id FROM files WHERE id = ? AND stamp = ?",
                    params![row.0, stamp],
                    &mut edit,
                )?;
            }
            edit.commit()?;
        }
        for files in changed.chunks(PAGE) {
            let mut read = Vec::new();
            for (result, &(_, stamp)) in
                parallel::map(files, |(file, _)| file.read()).into_iter().zip(files)
            {
                match result {
                    Ok(indexed) => read.push((indexed, stamp)),
                    Err(error) => self.unreadable.push(error),
                }
            }
            if !read.is_empty() {
                let mut edit = self.catalogue.edit()?;
                read.iter()
                    .try_for_each(|(indexed, stamp)| self.add(indexed, *stamp, &mut edit))?;
                edit.commit()?;
            }
        }
        Ok(())
    }

    /// Removes the games whose rows `sql` gives.
    fn forget(&self, sql: &str, values: impl rusqlite::Params, edit: &mut Edit) -> Result<()> {
        self.catalogue.column(sql, values)?.into_iter().try_for_each(|id| {
            edit.run("DELETE FROM files WHERE id = ?", [id])?;
            edit.run("DELETE FROM ranked WHERE id = ?", [id])?;
            edit.remove(Row(id))
        })
    }

    fn add(
        &self,
        Indexed { name, entry, is_by_link, ranked }: &Indexed,
        stamp: i64,
        edit: &mut Edit,
    ) -> Result<()> {
        self.forget("SELECT id FROM files WHERE name = ?", [name], edit)?;
        let (Row(id), card) = (edit.add(entry)?, entry.card);
        let values = params![
            id,
            name,
            stamp,
            card.kind == Kind::Study,
            card.order,
            card.winner.is_none(),
            is_by_link
        ];
        edit.run("INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?)", values)?;
        let Some(game) = ranked else { return Ok(()) };
        let values = params![
            id,
            game.name.to_string(),
            game.opponent.name(),
            game.terms.size.side() as u8,
            game.terms.opener as u8,
            game.is_won,
            game.moves as u32,
            game.line as i64,
            game.started.as_microsecond(),
            game.last_played.as_microsecond(),
        ];
        edit.run("INSERT INTO ranked VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)
    }

    pub(super) fn failure(&self, cause: rusqlite::Error) -> FileError {
        FileError::new(&self.home.join(FILE), cause)
    }

    /// The latest changed first.
    pub(crate) fn paths(&self, which: Which) -> Result<Vec<PathBuf>, FileError> {
        let condition = match which {
            Which::Games => "NOT is_study",
            Which::UnfinishedGames => "NOT is_study AND is_unfinished",
            Which::GamesByLink => "is_by_link",
            Which::Studies => "is_study",
        };
        let sql =
            format!("SELECT name FROM files WHERE {condition} ORDER BY changed DESC, name DESC");
        let names =
            self.catalogue.column::<String>(&sql, []).map_err(|cause| self.failure(cause))?;
        Ok(names.iter().map(|name| self.path_named(name)).collect())
    }

    pub(super) fn path(&self, row: Row) -> Result<PathBuf> {
        let mut select = self.catalogue.0.prepare_cached("SELECT name FROM files WHERE id = ?")?;
        Ok(self.path_named(&select.query_row([row.0], |row| row.get::<_, String>(0))?))
    }

    fn path_named(&self, name: &str) -> PathBuf {
        name.splitn(2, '/').fold(self.home.clone(), |path, part| path.join(part))
    }

    /// Every finished, ranked game, the earliest first.
    pub(crate) fn ranked(&self) -> Result<Vec<Ranked>, FileError> {
        let (mut last_name, mut last_opponent) = Default::default();
        let read = |row: &rusqlite::Row| {
            let name = parse_unless_repeated(row.get_ref(1)?.as_str()?, &mut last_name);
            let opponent = parse_unless_repeated(row.get_ref(2)?.as_str()?, &mut last_opponent);
            let (size, opener) =
                (Size::new(row.get::<_, u8>(3)?.into()), usize::from(row.get::<_, u8>(4)?));
            let opener = [Opener::Player, Opener::Opponent, Opener::Neither].get(opener).copied();
            let (is_won, moves, line) =
                (row.get(5)?, row.get::<_, u32>(6)? as usize, row.get::<_, i64>(7)? as u64);
            let [started, last_played] =
                [row.get(8)?, row.get(9)?].map(|time| Timestamp::from_microsecond(time).ok());
            let game = || {
                let (terms, started, last_played) =
                    (Terms { size: size?, opener: opener? }, started?, last_played?);
                Some(Ranked {
                    name: name?,
                    opponent: opponent?,
                    terms,
                    is_won,
                    moves,
                    line,
                    started,
                    last_played,
                })
            };
            game().ok_or(rusqlite::Error::InvalidQuery)
        };
        let select = self.catalogue.0.prepare("SELECT * FROM ranked");
        let games = select.and_then(|mut select| select.query_map([], read)?.collect());
        let mut games: Vec<Ranked> = games.map_err(|cause| self.failure(cause))?;
        games.sort_unstable_by_key(|game| (game.last_played, game.started));
        Ok(games)
    }

    /// The studies that repeat a game which is listed in its own right, or in another study.
    pub(super) fn copies(&self, imported: &Catalogue) -> Result<HashSet<Row>> {
        let sql =
            "SELECT id, identity, EXISTS (SELECT 1 FROM games AS other JOIN files AS its USING (id)
            WHERE other.identity = games.identity AND (NOT its.is_study OR other.id < games.id))
            FROM files JOIN games USING (id) WHERE is_study";
        let (mut select, mut copies) = (self.catalogue.0.prepare(sql)?, HashSet::new());
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            if row.get(2)? || imported.find(super::card::Identity(row.get(1)?))?.is_some() {
                copies.insert(Row(row.get(0)?));
            }
        }
        Ok(copies)
    }
}

/// Most games have the same player and opponent as the last.
fn parse_unless_repeated<T: FromStr + Clone>(
    text: &str,
    last: &mut (String, Option<T>),
) -> Option<T> {
    if last.0 != text {
        *last = (text.to_owned(), text.parse().ok());
    }
    last.1.clone()
}
