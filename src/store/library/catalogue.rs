//! One SQLite database of games. docs/reference/storage.md gives its tables.
//!
//! Cards and stones are packed into pages of many games, since a row for each game could not be
//! searched in time, nor a row for each position written. A page's stones lie in layers of eight a
//! game, so that a search reads only as deep as some game still fits.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OptionalExtension, Result, Transaction, TransactionBehavior, params};
use unicode_normalization::UnicodeNormalization;

use super::card::{Card, Entry, Identity, PlayerId, Stone};
use crate::rules::ByColor;

pub(super) const PAGE: usize = 4096;
pub(super) const LAYER: usize = 8;
/// The cards are a page's layer -1.
const CARDS: i64 = -1;

const TABLES: &str = "
    CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, folded TEXT NOT NULL);
    CREATE INDEX players_folded ON players (folded);
    CREATE TABLE games (id INTEGER PRIMARY KEY, identity INTEGER NOT NULL, progress INTEGER NOT NULL,
        analysis INTEGER NOT NULL, moves INTEGER NOT NULL);
    CREATE INDEX games_identity ON games (identity);
    CREATE TABLE pages (layer INTEGER NOT NULL, page INTEGER NOT NULL, bytes BLOB NOT NULL,
        PRIMARY KEY (layer, page));";

/// A game's row, and its place among the pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Row(pub(super) u32);

impl Row {
    pub(super) fn at(page: u32, slot: usize) -> Self {
        Self(page * PAGE as u32 + slot as u32)
    }
}

/// A name as searches compare it.
pub(crate) fn folded(name: &str) -> String {
    name.trim().to_lowercase().nfc().collect()
}

pub(super) struct Catalogue(pub(super) Connection);

impl Catalogue {
    /// Makes the tables, and `more_tables`, if the database is new. Returns its format as well.
    /// With no `path` it lives in memory.
    pub(super) fn open(path: Option<&Path>, format: u32, more_tables: &str) -> Result<(Self, u32)> {
        let connection = path.map_or_else(Connection::open_in_memory, Connection::open)?;
        connection.busy_timeout(Duration::from_secs(30))?;
        let catalogue = Self(connection);
        let stated =
            || catalogue.0.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0));
        if stated()? == 0 {
            // With a log, a search need not wait for an import.
            catalogue.0.execute_batch("PRAGMA page_size = 16384; PRAGMA journal_mode = WAL")?;
            let transaction = catalogue.lock()?;
            if stated()? == 0 {
                transaction.execute_batch(&[TABLES, more_tables].concat())?;
                transaction.pragma_update(None, "user_version", format)?;
            }
            transaction.commit()?;
        }
        // The cache is counted in pages, so their size comes first.
        catalogue.0.execute_batch("PRAGMA cache_size = -64000; PRAGMA synchronous = NORMAL")?;
        let found = stated()?;
        Ok((catalogue, found))
    }

    fn lock(&self) -> Result<Transaction<'_>> {
        Transaction::new_unchecked(&self.0, TransactionBehavior::Immediate)
    }

    pub(super) fn edit(&self) -> Result<Edit<'_>> {
        let transaction = self.lock()?;
        let page = self.last_page()?.unwrap_or(0);
        let mut layers = vec![self.layer(page, CARDS, <[u8]>::to_vec)?];
        while let stones @ [_, ..] = &self.layer(page, layers.len() as i64 - 1, <[u8]>::to_vec)?[..]
        {
            layers.push(stones.to_vec());
        }
        let (players, listings) = Default::default();
        Ok(Edit { catalogue: self, transaction, page, layers, has_added: false, players, listings })
    }

    pub(super) fn last_page(&self) -> Result<Option<u32>> {
        self.0.query_row("SELECT max(page) FROM pages WHERE layer = ?", [CARDS], |row| row.get(0))
    }

    fn layer<T>(&self, page: u32, layer: i64, read: impl FnOnce(&[u8]) -> T) -> Result<T> {
        let mut select =
            self.0.prepare_cached("SELECT bytes FROM pages WHERE layer = ? AND page = ?")?;
        let mut rows = select.query(params![layer, page])?;
        Ok(read(
            rows.next()?
                .map_or(Ok(&[][..]), |row| Ok::<_, rusqlite::Error>(row.get_ref(0)?.as_blob()?))?,
        ))
    }

    /// Hands `take` each game of `page` that is listed, with its slot.
    pub(super) fn cards(&self, page: u32, mut take: impl FnMut(usize, Card)) -> Result<()> {
        self.layer(page, CARDS, |bytes| {
            for (slot, bytes) in bytes.as_chunks().0.iter().take(PAGE).enumerate() {
                Card::from_bytes(bytes).into_iter().for_each(|card| take(slot, card));
            }
        })
    }

    /// Gives `read` the stones of each slot in one layer of `page`.
    pub(super) fn stones(&self, page: u32, layer: usize, read: impl FnOnce(Layer)) -> Result<()> {
        self.layer(page, layer as i64, |bytes| read(Layer(bytes.as_chunks().0)))
    }

    /// The latest record of a game, and how far it had got.
    pub(super) fn find(&self, identity: Identity) -> Result<Option<(Row, u32)>> {
        let sql = "SELECT id, progress FROM games WHERE identity = ? ORDER BY id DESC LIMIT 1";
        let found = |row: &rusqlite::Row| Ok((Row(row.get(0)?), row.get(1)?));
        self.0.prepare_cached(sql)?.query_row([identity.0], found).optional()
    }

    pub(super) fn name(&self, player: PlayerId) -> Result<Option<String>> {
        let mut select = self.0.prepare_cached("SELECT name FROM players WHERE id = ?")?;
        select.query_row([player.0], |row| row.get(0)).optional()
    }

    /// The first column of each row that `sql` gives.
    pub(super) fn column<T: rusqlite::types::FromSql>(
        &self,
        sql: &str,
        values: impl rusqlite::Params,
    ) -> Result<Vec<T>> {
        self.0.prepare_cached(sql)?.query_map(values, |row| row.get(0))?.collect()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Layer<'a>(&'a [[u8; 2 * LAYER]]);

impl Layer<'_> {
    #[inline]
    pub(super) fn of(self, slot: usize) -> [Stone; LAYER] {
        let bytes = self.0.get(slot).unwrap_or(&[0; 2 * LAYER]);
        std::array::from_fn(|index| {
            Stone(u16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]))
        })
    }
}

/// Changes that are made together, or not at all.
pub(super) struct Edit<'a> {
    catalogue: &'a Catalogue,
    transaction: Transaction<'a>,
    /// The last one, to which games are added.
    page: u32,
    /// Its cards, and then its stones.
    layers: Vec<Vec<u8>>,
    has_added: bool,
    players: HashMap<String, PlayerId>,
    /// Each game that is to be listed again, or no longer.
    listings: Vec<(Row, bool)>,
}

impl Edit<'_> {
    pub(super) fn run(&self, sql: &str, values: impl rusqlite::Params) -> Result<()> {
        self.transaction.prepare_cached(sql)?.execute(values).map(drop)
    }

    pub(super) fn add(&mut self, entry: &Entry) -> Result<Row> {
        if self.layers[0].len() >= PAGE * Card::BYTES {
            self.write_page()?;
            (self.page, self.layers) = (self.page + 1, vec![Vec::new()]);
        }
        let slot = self.layers[0].len() / Card::BYTES;
        let players =
            ByColor { red: self.player(&entry.names.red)?, blue: self.player(&entry.names.blue)? };
        self.layers[0].extend(Card { players, ..entry.card }.to_bytes());
        self.layers
            .resize(self.layers.len().max(1 + entry.stones.len().div_ceil(LAYER)), Vec::new());
        for (layer, stones) in self.layers[1..].iter_mut().zip(entry.stones.chunks(LAYER)) {
            layer.resize(2 * LAYER * slot, 0);
            layer.extend(stones.iter().flat_map(|stone| stone.0.to_le_bytes()));
            layer.resize(2 * LAYER * (slot + 1), 0);
        }
        self.has_added = true;
        let row = Row::at(self.page, slot);
        let values = params![
            row.0,
            entry.identity.0,
            entry.progress(),
            entry.key.0 as i64,
            entry.moves as i64
        ];
        self.run("INSERT INTO games VALUES (?, ?, ?, ?, ?)", values).map(|()| row)
    }

    pub(super) fn set_listed(&mut self, row: Row, is_listed: bool) {
        self.listings.push((row, is_listed));
    }

    pub(super) fn remove(&mut self, row: Row) -> Result<()> {
        self.set_listed(row, false);
        self.run("DELETE FROM games WHERE id = ?", [row.0])
    }

    pub(super) fn commit(mut self) -> Result<()> {
        self.write_page()?;
        self.listings.sort_by_key(|&(row, _)| row);
        let page_of = |(row, _): &(Row, bool)| row.0 / PAGE as u32;
        for changes in self.listings.chunk_by(|one, other| page_of(one) == page_of(other)) {
            let page = page_of(&changes[0]);
            let mut cards = self.catalogue.layer(page, CARDS, <[u8]>::to_vec)?;
            for &(row, is_listed) in changes {
                let byte = cards.get_mut(row.0 as usize % PAGE * Card::BYTES + Card::LISTED_AT);
                byte.into_iter().for_each(|byte| *byte = is_listed.into());
            }
            self.write(page, CARDS, &cards)?;
            let sql = "DELETE FROM pages WHERE page = ?1 AND NOT EXISTS (SELECT 1 FROM games WHERE id >= ?2 AND id < ?3)";
            self.run(sql, [page, Row::at(page, 0).0, Row::at(page + 1, 0).0])?;
        }
        self.transaction.commit()
    }

    fn player(&mut self, name: &str) -> Result<PlayerId> {
        if let Some(&known) = self.players.get(name).or(name.is_empty().then_some(&PlayerId(0))) {
            return Ok(known);
        }
        self.run(
            "INSERT OR IGNORE INTO players (name, folded) VALUES (?, ?)",
            [name, &folded(name)],
        )?;
        let mut select =
            self.transaction.prepare_cached("SELECT id FROM players WHERE name = ?")?;
        let id = PlayerId(select.query_row([name], |row| row.get(0))?);
        self.players.insert(name.to_owned(), id);
        Ok(id)
    }

    fn write_page(&mut self) -> Result<()> {
        let changed = if std::mem::take(&mut self.has_added) { &self.layers[..] } else { &[] };
        (CARDS..).zip(changed).try_for_each(|(layer, bytes)| self.write(self.page, layer, bytes))
    }

    fn write(&self, page: u32, layer: i64, bytes: &[u8]) -> Result<()> {
        self.run("REPLACE INTO pages VALUES (?, ?, ?)", params![layer, page, bytes])
    }
}
