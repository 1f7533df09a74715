//! Adding games to the library, and taking them back.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use flate2::bufread::MultiGzDecoder;
use jiff::Timestamp;
use rusqlite::{OptionalExtension, params};
use walkdir::WalkDir;

use super::Library;
use super::card::{Entry, Kind};
use super::catalogue::{Edit, Row};
use crate::format::archive::Archive;
use crate::format::text::{excerpt, printable};
use crate::format::{Flaw, ReadError, Record};
use crate::limits::StopFlag;
use crate::rules::Size;
use crate::store::FileError;
use crate::store::source::names_a_file;

const MOST_BYTES: u64 = 4 << 30;
const TOO_LARGE: &str =
    "it is larger than the limit of 4 GB, unpacked; split it into smaller files";
const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];
/// How much work a kill may lose.
const COMMIT_INTERVAL: Duration = Duration::from_secs(2);

pub(crate) enum Input {
    Stdin,
    File(PathBuf),
    /// A link, or a list of moves.
    Text(String),
}

/// What is to be imported.
pub(crate) struct Import {
    inputs: Vec<Input>,
    /// Of all the files.
    bytes: u64,
    /// How the person named them.
    source: String,
    list_size: Size,
}

impl Import {
    /// Each name is a file, a folder, `-` or a game's own text.
    pub(crate) fn of(names: &[impl AsRef<OsStr>], list_size: Size) -> Result<Self, FileError> {
        let (mut inputs, mut bytes) = (Vec::new(), 0);
        for name in names.iter().map(AsRef::as_ref) {
            if name == "-" || !names_a_file(name) {
                inputs.push(if name == "-" {
                    Input::Stdin
                } else {
                    Input::Text(name.display().to_string())
                });
                continue;
            }
            let is_hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
            let walk = WalkDir::new(name).follow_links(true).sort_by_file_name().into_iter();
            for entry in
                walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.file_name()))
            {
                match entry {
                    Ok(entry)
                        if entry.file_type().is_file()
                            || (entry.depth() == 0 && !entry.file_type().is_dir()) =>
                    {
                        bytes += entry.metadata().map_or(0, |metadata| metadata.len());
                        inputs.push(Input::File(entry.into_path()));
                    }
                    Err(error) if error.depth() == 0 => {
                        return Err(FileError::new(name.as_ref(), io::Error::from(error).kind()));
                    }
                    // Reading it gives the cause. A link back to a folder above adds nothing.
                    Err(error) if error.loop_ancestor().is_none() => {
                        inputs.extend(error.path().map(|path| Input::File(path.into())));
                    }
                    _ => {}
                }
            }
        }
        let names = Vec::from_iter(names.iter().map(|name| name.as_ref().to_string_lossy()));
        Ok(Self { inputs, bytes, source: excerpt(&names.join(" "), 200), list_size })
    }
}

/// Why a game was left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cause {
    NoMoves,
    Flaw(Flaw),
}

#[derive(Clone, Default)]
pub(crate) struct Tally {
    pub(crate) added: usize,
    /// Those that replace a shorter record of the same game.
    pub(crate) updated: usize,
    pub(crate) known: usize,
    /// How many for each cause, with the first of them.
    pub(crate) skipped: BTreeMap<Cause, (usize, String)>,
    /// The inputs that could not be read to their end.
    pub(crate) failures: Vec<FileError>,
    pub(crate) has_damaged_text: bool,
    /// Of the files' bytes, from 0 to 1.
    pub(crate) share: f32,
    pub(crate) is_finished: bool,
}

/// An import that can be taken back.
pub(crate) struct PastImport {
    pub(crate) number: u32,
    pub(crate) source: String,
    pub(crate) time: Timestamp,
    pub(crate) games: usize,
}

/// Counts the bytes of a file before they are unpacked.
struct Counted<'a, R>(R, &'a std::cell::Cell<u64>);

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.update(|sum| sum + count as u64))
    }
}

impl Input {
    fn name(&self) -> &Path {
        match self {
            Self::Stdin => Path::new("stdin"),
            Self::File(path) => path,
            Self::Text(_) => Path::new("the text"),
        }
    }

    fn open<'a>(&'a self, count: &'a std::cell::Cell<u64>) -> io::Result<Box<dyn Read + 'a>> {
        let packed: Box<dyn Read> = match self {
            Self::Stdin => Box::new(io::stdin().lock()),
            Self::File(path) if path.metadata()?.len() > MOST_BYTES => {
                return Err(io::Error::other(TOO_LARGE));
            }
            Self::File(path) => Box::new(File::open(path)?),
            Self::Text(text) => Box::new(text.as_bytes()),
        };
        let mut packed = BufReader::new(Counted(packed, count));
        let is_gzip = packed.fill_buf()?.starts_with(&GZIP_SIGNATURE);
        Ok(if is_gzip { Box::new(MultiGzDecoder::new(packed)) } else { Box::new(packed) })
    }
}

/// An import under way.
struct Importer<'a> {
    library: &'a Library,
    import: &'a Import,
    /// With the time at which it began.
    edit: Option<(Edit<'a>, Instant)>,
    /// It is given at the first game that is added.
    number: Option<u32>,
    tally: Tally,
}

impl Library {
    /// What has been added stays if it is stopped or killed, and the same import then adds the rest.
    pub(crate) fn import(
        &self,
        import: &Import,
        stop: &StopFlag,
        report: &dyn Fn(&Tally),
    ) -> Result<Tally, FileError> {
        let sql = "SELECT max(id) FROM imports WHERE source = ? AND NOT is_finished";
        let run = || {
            let number = self.imported.0.query_row(sql, [&import.source], |row| row.get(0))?;
            let mut importer =
                Importer { library: self, import, edit: None, number, tally: Tally::default() };
            let count = std::cell::Cell::new(0);
            for input in import.inputs.iter().take_while(|_| !stop.is_raised()) {
                importer.read(input, &count, stop, report)?;
            }
            importer.tally.is_finished = !stop.is_raised();
            importer.commit()?;
            let values = params![importer.tally.is_finished, importer.number];
            self.imported.0.execute("UPDATE imports SET is_finished = ? WHERE id = ?", values)?;
            Ok(importer.tally)
        };
        run().map_err(|cause: rusqlite::Error| self.failure(cause))
    }

    /// The earliest first.
    pub(crate) fn imports(&self) -> Result<Vec<PastImport>, FileError> {
        let read = |row: &rusqlite::Row| {
            let (time, games) = (
                row.get::<_, String>(2)?.parse().unwrap_or_default(),
                row.get::<_, u32>(3)? as usize,
            );
            Ok(PastImport { number: row.get(0)?, source: row.get(1)?, time, games })
        };
        let select = self
            .imported
            .0
            .prepare("SELECT id, source, time, games FROM imports WHERE games > 0 ORDER BY id");
        select
            .and_then(|mut select| select.query_map([], read)?.collect())
            .map_err(|cause| self.failure(cause))
    }

    /// Removes what an import added. A record that it replaced is listed again.
    pub(crate) fn undo(&self, import: &PastImport) -> Result<(), FileError> {
        let replaced = "SELECT max(other.id) FROM records AS own JOIN games USING (id)
            JOIN games AS other ON other.identity = games.identity AND other.id != games.id
            JOIN records AS its ON its.id = other.id
            WHERE own.import = ?1 AND its.import != ?1 GROUP BY games.identity";
        let undo = || {
            let (mut edit, number) = (self.imported.edit()?, [import.number]);
            self.imported
                .column(replaced, number)?
                .into_iter()
                .for_each(|id| edit.set_listed(Row(id), true));
            for id in self.imported.column("SELECT id FROM records WHERE import = ?", number)? {
                edit.remove(Row(id))?;
            }
            edit.run("DELETE FROM records WHERE import = ?", number)?;
            edit.run("DELETE FROM imports WHERE id = ?", number)?;
            edit.commit()
        };
        undo().map_err(|cause| self.failure(cause))
    }
}

impl Importer<'_> {
    fn read(
        &mut self,
        input: &Input,
        count: &std::cell::Cell<u64>,
        stop: &StopFlag,
        report: &dyn Fn(&Tally),
    ) -> rusqlite::Result<()> {
        let (mut archive, mut bytes, mut number) =
            (Archive::new(self.import.list_size), Vec::new(), 0);
        let (mut reader, mut unpacked) = (input.open(count), 0);
        while let (Ok(open), false) = (&mut reader, archive.has_ended() || stop.is_raised()) {
            bytes.clear();
            let result = open.take(archive.wanted() as u64).read_to_end(&mut bytes);
            unpacked += bytes.len() as u64;
            if let Some(cause) =
                result.err().or((unpacked > MOST_BYTES).then(|| io::Error::other(TOO_LARGE)))
            {
                reader = Err(cause);
            }
            archive.give(&bytes);
            for record in std::iter::from_fn(|| archive.next_piece()).flatten() {
                number += 1;
                if let Some((cause, words)) = self.add(record)? {
                    let first =
                        || printable(&format!("{}, game {number}{words}", input.name().display()));
                    self.tally.skipped.entry(cause).or_insert_with(|| (0, first())).0 += 1;
                }
            }
            if self.edit.as_ref().is_some_and(|(_, began)| began.elapsed() >= COMMIT_INTERVAL) {
                self.commit()?;
            }
            self.tally.share = (count.get() as f32 / self.import.bytes.max(1) as f32).min(1.0);
            report(&self.tally);
        }
        self.tally.has_damaged_text |= archive.is_damaged && number > 0 && self.tally.added > 0;
        self.tally.failures.extend(reader.err().map(|cause| FileError::new(input.name(), cause)));
        Ok(())
    }

    /// Returns why the game is skipped, if it is.
    fn add(
        &mut self,
        record: Result<Record, ReadError>,
    ) -> rusqlite::Result<Option<(Cause, String)>> {
        let flawed = |error: ReadError| {
            Ok(Some((Cause::Flaw(error.flaw), format!(": {}", error.with_size_advice()))))
        };
        let record = match record {
            Ok(record) => record.with_later_moves(),
            Err(error) => return flawed(error),
        };
        let entry = Entry::of(&record, Kind::Imported);
        if entry.stones.is_empty() && record.position().occupied().is_empty() {
            return Ok(Some((Cause::NoMoves, String::new())));
        }
        let Library { imported, own, .. } = self.library;
        let (edit, _) = match &mut self.edit {
            Some(open) => open,
            closed => closed.insert((imported.edit()?, Instant::now())),
        };
        let earlier = imported.find(entry.identity)?;
        if earlier
            .into_iter()
            .chain(own.catalogue.find(entry.identity)?)
            .any(|(_, progress)| progress >= entry.progress())
        {
            self.tally.known += 1;
            return Ok(None);
        }
        // Only a very long record can outgrow the reader's limits when it is written.
        let sgf = match record.to_sgf() {
            sgf if sgf.len() < 1 << 20 => sgf,
            _ => match record.to_readable_sgf() {
                Ok(sgf) => sgf,
                Err(error) => return flawed(error),
            },
        };
        let sql = "UPDATE imports SET games = games + 1 WHERE id = ? RETURNING id";
        self.number = imported
            .0
            .prepare_cached(sql)?
            .query_row([self.number], |row| row.get(0))
            .optional()?;
        if self.number.is_none() {
            let values = [self.import.source.clone(), Timestamp::now().to_string()];
            let sql = "INSERT INTO imports VALUES (NULL, ?, ?, 1, FALSE) RETURNING id";
            self.number = Some(imported.0.query_row(sql, values, |row| row.get(0))?);
        }
        earlier.inspect(|&(row, _)| edit.set_listed(row, false));
        let row = edit.add(&entry)?;
        edit.run("INSERT INTO records VALUES (?, ?, ?)", params![row.0, self.number, sgf])?;
        *(if earlier.is_some() { &mut self.tally.updated } else { &mut self.tally.added }) += 1;
        Ok(None)
    }

    fn commit(&mut self) -> rusqlite::Result<()> {
        self.edit.take().map_or(Ok(()), |(edit, _)| edit.commit())
    }
}
