//! Which games of a catalogue answer a query.

use std::str::FromStr;

use rusqlite::Result;

use super::card::{Card, Kind, PlayerId, Stone, Swap};
use super::catalogue::{Catalogue, LAYER, Row, folded};
use crate::format::day::Day;
use crate::rules::{Cell, Color, Move, Position, Size};

/// A player is strong with this rating, or else with these wins in a hundred over so many games.
const STRONG_RATING: u16 = 1800;
const STRONG_RECORD: (u32, u32) = (60, 20);

/// A game must meet every part that is given.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Query {
    /// One of these names played in it.
    pub(crate) players: Option<Vec<String>>,
    /// Each word is part of a name, or is its size, its date or its kind.
    pub(crate) words: String,
    pub(crate) size: Option<Size>,
    pub(crate) verdict: Option<Verdict>,
    pub(crate) since: Option<Day>,
    pub(crate) until: Option<Day>,
    pub(crate) position: Option<Position>,
    /// Whether both players must be strong.
    pub(crate) is_strong: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    WonBy(Color),
    /// By one of the query's players.
    Won,
    Lost,
    Unfinished,
}

impl FromStr for Verdict {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(match &*text.to_lowercase() {
            "red" | "black" => Self::WonBy(Color::Red),
            "blue" | "white" => Self::WonBy(Color::Blue),
            "won" | "win" => Self::Won,
            "lost" | "loss" => Self::Lost,
            "unfinished" | "none" => Self::Unfinished,
            _ => return Err("use red, blue, won, lost or unfinished"),
        })
    }
}

/// A game that answers a query.
pub(super) struct Hit {
    pub(super) row: Row,
    pub(super) card: Card,
    /// The colour of the query's player.
    pub(super) side: Option<Color>,
    /// What was played next in the query's position, turned as that is.
    pub(super) next: Option<Move>,
    /// In a search for a player: the first stone, or its twin if that comes first, and the colour
    /// with which the person who played it went on.
    pub(super) opening: Option<(Cell, Color)>,
}

#[derive(Default)]
struct PlayerSet(Vec<bool>);

impl PlayerSet {
    fn of(ids: impl IntoIterator<Item = u32>) -> Self {
        let mut members = Vec::new();
        for id in ids.into_iter().map(|id| id as usize) {
            members.resize(members.len().max(id + 1), false);
            members[id] = true;
        }
        Self(members)
    }

    fn has(&self, player: PlayerId) -> bool {
        self.0.get(player.0 as usize) == Some(&true)
    }

    fn side_in(&self, card: &Card) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.has(card.players[color]))
    }
}

struct Word {
    players: PlayerSet,
    size: Option<Size>,
    day: Option<Day>,
    kind: Option<Kind>,
}

impl Word {
    fn fits(&self, card: &Card) -> bool {
        self.players.side_in(card).is_some()
            || self.size == Some(card.size)
            || self.kind == Some(card.kind)
            || self.day.zip(card.day).is_some_and(|(span, day)| (span..=span.end()).contains(&day))
    }
}

/// A position as it is, and turned half round.
struct Pattern {
    position: Position,
    stones: usize,
    /// For each stone, the orientations that have it.
    table: [u8; Stone::LIMIT],
}

const AS_IT_IS: u8 = 1;
const TURNED: u8 = 2;

impl Pattern {
    fn of(position: Position) -> Self {
        let mut table = [0; Stone::LIMIT];
        for (cell, color) in Stone::all_in(position) {
            table[usize::from(Stone::new(cell, color).0)] |= AS_IT_IS;
            table[usize::from(Stone::new(position.size().half_turn(cell), color).0)] |= TURNED;
        }
        Self { position, stones: position.occupied().len(), table }
    }

    fn orientations_with(&self, stone: Stone) -> u8 {
        self.table[usize::from(stone.0) % Stone::LIMIT]
    }

    /// Whether the game still fits after the `stones` of one layer, the first of which has the number `first`.
    /// A game's stones all differ, so if as many as the position has are in it, they are the position.
    fn follow(
        &self,
        (hit, orientations): &mut (Hit, u8),
        first: usize,
        stones: [Stone; LAYER],
    ) -> bool {
        let opening = hit.card.as_played(stones[0]);
        if self.stones == 1 && hit.card.swap.is_some() && self.orientations_with(opening) != 0 {
            hit.next = Some(Move::Swap);
            return self.position.swappable().is_some();
        }
        let (placed, later) = stones.split_at((self.stones - first).min(LAYER));
        *orientations =
            placed.iter().fold(*orientations, |left, &stone| left & self.orientations_with(stone));
        let next = if self.stones == 0 { Some(&opening) } else { later.first() };
        let Some((cell, color)) =
            next.filter(|_| *orientations != 0).and_then(|stone| stone.parts())
        else {
            return *orientations != 0
                && (next.is_none() || hit.card.to_move == self.position.to_move());
        };
        let turned = self.position.size().half_turn(cell);
        // Where both orientations fit, a move and its twin are the same move.
        hit.next = Some(Move::Place(match *orientations {
            AS_IT_IS => cell,
            TURNED => turned,
            _ => cell.min(turned),
        }));
        color == self.position.to_move()
    }
}

impl Catalogue {
    /// Hands `take` each game that answers `query`.
    pub(super) fn scan(&self, query: &Query, mut take: impl FnMut(Hit)) -> Result<()> {
        let _snapshot = self.0.unchecked_transaction()?;
        let named =
            |name: &String| self.column("SELECT id FROM players WHERE folded = ?", [folded(name)]);
        let players = query.players.iter().flatten().map(named).collect::<Result<Vec<_>>>()?;
        let players = PlayerSet::of(players.concat());
        let words = query
            .words
            .split_whitespace()
            .map(|word| self.word(word))
            .collect::<Result<Vec<_>>>()?;
        let strong = if query.is_strong { self.strong_players()? } else { PlayerSet::default() };
        let pattern = query.position.map(Pattern::of);
        let mut hits = Vec::new();
        for page in self.last_page()?.into_iter().flat_map(|last| 0..=last) {
            self.cards(page, |slot, card| {
                let side = players.side_in(&card);
                if query.fits(&card, side, &strong) && words.iter().all(|word| word.fits(&card)) {
                    hits.push((
                        Hit { row: Row::at(page, slot), card, side, next: None, opening: None },
                        AS_IT_IS | TURNED,
                    ));
                }
            })?;
            let slot = |hit: &Hit| (hit.row.0 - Row::at(page, 0).0) as usize;
            if let Some(pattern) = &pattern {
                let spans =
                    |card: &Card| (card.set_up..=card.stones).contains(&(pattern.stones as u16));
                hits.retain(|(hit, _)| {
                    hit.card.size == pattern.position.size() && spans(&hit.card)
                });
                for layer in 0..=pattern.stones / LAYER {
                    if !hits.is_empty() {
                        self.stones(page, layer, |stones| {
                            hits.retain_mut(|hit| {
                                pattern.follow(hit, layer * LAYER, stones.of(slot(&hit.0)))
                            });
                        })?;
                    }
                }
            }
            if query.players.is_some() && !hits.is_empty() {
                self.stones(page, 0, |stones| {
                    hits.iter_mut().for_each(|(hit, _)| {
                        hit.opening = opening(&hit.card, stones.of(slot(hit))[0]);
                    });
                })?;
            }
            hits.drain(..).for_each(|(hit, _)| take(hit));
        }
        Ok(())
    }

    fn word(&self, word: &str) -> Result<Word> {
        let word = folded(word);
        let kinds =
            [("played", Kind::Played), ("study", Kind::Study), ("imported", Kind::Imported)];
        Ok(Word {
            players: PlayerSet::of(
                self.column("SELECT id FROM players WHERE instr(folded, ?)", [&word])?,
            ),
            // A size that is still being typed, such as 13x1, should not empty the list.
            size: word.split('x').next().and_then(|side| side.parse().ok()),
            day: word.parse().ok(),
            kind: kinds.into_iter().find_map(|(name, kind)| (name == word).then_some(kind)),
        })
    }

    /// Those who are strong by their results here.
    fn strong_players(&self) -> Result<PlayerSet> {
        let count = self.column::<Option<u32>>("SELECT max(id) FROM players", [])?;
        let mut records = vec![(0, 0); count.into_iter().flatten().sum::<u32>() as usize + 1];
        for page in self.last_page()?.into_iter().flat_map(|last| 0..=last) {
            self.cards(page, |_, card| {
                for color in Color::ALL.into_iter().filter(|_| card.winner.is_some()) {
                    if let Some((wins, games)) = records.get_mut(card.players[color].0 as usize) {
                        (*wins, *games) =
                            (*wins + u32::from(card.winner == Some(color)), *games + 1);
                    }
                }
            })?;
        }
        let (share, least) = STRONG_RECORD;
        let strong = (0..)
            .zip(records)
            .filter(|&(id, (wins, games))| id > 0 && games >= least && 100 * wins >= share * games);
        Ok(PlayerSet::of(strong.map(|(id, _)| id)))
    }
}

fn opening(card: &Card, first: Stone) -> Option<(Cell, Color)> {
    let (cell, color) = card.as_played(first).parts().filter(|_| card.set_up == 0)?;
    Some((
        cell.min(card.size.half_turn(cell)),
        if card.swap == Some(Swap::Sides) { !color } else { color },
    ))
}

impl Query {
    #[inline]
    fn fits(&self, card: &Card, side: Option<Color>, strong: &PlayerSet) -> bool {
        let is_strong = || match card.rating {
            0 => strong.has(card.players.red) && strong.has(card.players.blue),
            rating => rating >= STRONG_RATING,
        };
        let has_verdict = |verdict| match verdict {
            Verdict::WonBy(color) => card.winner == Some(color),
            Verdict::Won => card.winner.is_some() && card.winner == side,
            Verdict::Lost => card.winner.is_some() && card.winner == side.map(|color| !color),
            Verdict::Unfinished => card.winner.is_none(),
        };
        (self.players.is_none() || side.is_some())
            && self.size.is_none_or(|size| size == card.size)
            && self.verdict.is_none_or(has_verdict)
            && self.since.is_none_or(|since| card.day.is_some_and(|day| day.end() >= since))
            && self.until.is_none_or(|until| card.day.is_some_and(|day| day <= until.end()))
            && (!self.is_strong || is_strong())
    }
}
