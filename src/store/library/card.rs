//! What searches read of each game, in a form that a million can be read of at once.

use xxhash_rust::xxh3::xxh3_64;

use crate::format::Record;
use crate::format::day::Day;
use crate::format::event::Action;
use crate::rules::{ByColor, Cell, Color, Position, Size};
use crate::store::analyses::GameKey;

/// Lists keep this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    Played,
    Study,
    Imported,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Swap {
    Pieces,
    Sides,
}

/// A row of the table of players. A nameless player has 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct PlayerId(pub(super) u32);

#[derive(Clone, Copy)]
pub(super) struct Card {
    pub(super) kind: Kind,
    pub(super) size: Size,
    pub(super) winner: Option<Color>,
    pub(super) swap: Option<Swap>,
    pub(super) players: ByColor<PlayerId>,
    pub(super) day: Option<Day>,
    /// Of two games of one kind, the later has the greater.
    pub(super) order: i64,
    /// The lower of the players' ratings, or 0 unless the record gives both.
    pub(super) rating: u16,
    /// How many of the stones were there before the first move.
    pub(super) set_up: u16,
    pub(super) stones: u16,
    /// After the last of them.
    pub(super) to_move: Color,
}

impl Card {
    pub(super) const BYTES: usize = 32;
    /// This byte is 1 for a game that is listed, and 0 for one that was removed or replaced.
    pub(super) const LISTED_AT: usize = 0;

    /// The game's `first` stone, as it stood before any swap.
    pub(super) fn as_played(&self, first: Stone) -> Stone {
        if self.swap == Some(Swap::Pieces) { first.swapped() } else { first }
    }

    pub(super) fn to_bytes(self) -> Vec<u8> {
        let winner = self.winner.map_or(2, |color| color as u8);
        let swap = self.swap.map_or(2, |swap| swap as u8);
        [
            &[1, self.kind as u8, self.size.side() as u8, winner, swap, self.to_move as u8][..],
            &self.rating.to_le_bytes(),
            &self.players.red.0.to_le_bytes(),
            &self.players.blue.0.to_le_bytes(),
            &self.order.to_le_bytes(),
            &self.day.map_or(0, |day| day.0).to_le_bytes(),
            &self.set_up.to_le_bytes(),
            &self.stones.to_le_bytes(),
        ]
        .concat()
    }

    /// `None` unless it is listed.
    #[inline]
    pub(super) fn from_bytes(bytes: &[u8; Self::BYTES]) -> Option<Self> {
        fn at<const N: usize>(bytes: &[u8; Card::BYTES], offset: usize) -> [u8; N] {
            std::array::from_fn(|index| bytes[offset + index])
        }
        let [1, kind, side, winner, swap, to_move] = at(bytes, Self::LISTED_AT) else {
            return None;
        };
        let player = |offset| PlayerId(u32::from_le_bytes(at(bytes, offset)));
        Some(Self {
            kind: *[Kind::Played, Kind::Study, Kind::Imported].get(usize::from(kind))?,
            size: Size::new(side.into())?,
            winner: Color::ALL.get(usize::from(winner)).copied(),
            swap: [Swap::Pieces, Swap::Sides].get(usize::from(swap)).copied(),
            rating: u16::from_le_bytes(at(bytes, 6)),
            players: ByColor { red: player(8), blue: player(12) },
            order: i64::from_le_bytes(at(bytes, 16)),
            day: Some(Day(u32::from_le_bytes(at(bytes, 24)))).filter(|day| day.0 > 0),
            set_up: u16::from_le_bytes(at(bytes, 28)),
            stones: u16::from_le_bytes(at(bytes, 30)),
            to_move: *Color::ALL.get(usize::from(to_move))?,
        })
    }
}

/// A stone as a number under [`Stone::LIMIT`], of which 0 stands for none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Stone(pub(super) u16);

impl Stone {
    pub(super) const LIMIT: usize = 1024;

    pub(super) fn new(cell: Cell, color: Color) -> Self {
        Self((2 * (1 + cell.row() * Size::MAX.side() + cell.column()) + color as usize) as u16)
    }

    pub(super) fn parts(self) -> Option<(Cell, Color)> {
        let (index, side) = (usize::from(self.0 / 2).checked_sub(1)?, Size::MAX.side());
        Some((Cell::new(index % side, index / side)?, Color::ALL[usize::from(self.0 % 2)]))
    }

    fn swapped(self) -> Self {
        self.parts().map_or(self, |(cell, color)| Self::new(cell.mirrored(), !color))
    }

    pub(super) fn all_in(position: Position) -> impl Iterator<Item = (Cell, Color)> {
        let of = move |color| position.stones(color).iter().map(move |cell| (cell, color));
        Color::ALL.into_iter().flat_map(of)
    }
}

/// Equal for two records of the same game.
#[derive(Clone, Copy)]
pub(super) struct Identity(pub(super) i64);

/// All that a catalogue takes from a record.
pub(super) struct Entry {
    /// Its players are filled in by the catalogue.
    pub(super) card: Card,
    pub(super) names: ByColor<String>,
    /// In the order in which they came. A swapped stone stands as it was after the swap.
    pub(super) stones: Vec<Stone>,
    pub(super) moves: usize,
    pub(super) identity: Identity,
    pub(super) key: GameKey,
}

impl Entry {
    pub(super) fn of(record: &Record, kind: Kind) -> Self {
        let history = record.history();
        let mut board = *history.start();
        let mut stones =
            Vec::from_iter(Stone::all_in(board).map(|(cell, color)| Stone::new(cell, color)));
        let (set_up, mut swap) = (stones.len() as u16, None);
        for (before, event) in history.steps() {
            // Positions are not followed past set-up stones in the middle of a game.
            if before.with_to_move(board.to_move()) != board {
                break;
            }
            match (event.action, stones.first_mut()) {
                (Action::Place(cell), _) => stones.push(Stone::new(cell, event.color)),
                (Action::SwapPieces, Some(first)) => {
                    (*first, swap) = (first.swapped(), Some(Swap::Pieces));
                }
                (Action::SwapSides, Some(_)) => swap = Some(Swap::Sides),
                _ => {}
            }
            board = event.apply(before).unwrap_or(before);
        }
        let names = ByColor::from_fn(|color| record.name(color).unwrap_or("").trim().to_owned());
        let (day, site_id) = (record.header("DT").and_then(Day::first_in), record.site_id());
        // Little Golem gives no dates, but numbers its games in order.
        let number = site_id.as_ref().and_then(|id| id.rsplit(' ').next()?.parse::<u32>().ok());
        let rating = |name| record.header(name).and_then(|text| text.trim().parse::<f32>().ok());
        let card = Card {
            kind,
            size: record.size(),
            winner: record.outcome().map(|outcome| outcome.winner),
            swap,
            players: ByColor::default(),
            day,
            order: i64::from(day.map_or(0, |day| day.0)) << 32 | i64::from(number.unwrap_or(0)),
            rating: rating("BR").zip(rating("WR")).map_or(0, |(red, blue)| red.min(blue) as u16),
            set_up,
            stones: stones.len() as u16,
            to_move: board.to_move(),
        };
        let description = site_id.unwrap_or_else(|| {
            // One form may end in a resignation where another only states the result.
            let stones = Vec::from_iter(stones.iter().map(|stone| stone.0));
            let (size, swap) = (card.size, swap.map(|swap| swap as u8));
            format!(
                "{:?} {:?} {} {size} {swap:?} {stones:?}",
                names.red,
                names.blue,
                day.map_or(0, |day| day.0)
            )
        });
        let identity = Identity(xxh3_64(description.as_bytes()) as i64);
        Self {
            card,
            names,
            stones,
            moves: history.moves().len(),
            identity,
            key: GameKey::of(record),
        }
    }

    /// Of two records of one game, the later or else the fuller has the greater.
    pub(super) fn progress(&self) -> u32 {
        let has_names = !(self.names.red.is_empty() && self.names.blue.is_empty());
        4 * u32::from(self.card.stones)
            + 2 * u32::from(self.card.winner.is_some())
            + u32::from(has_names)
    }
}
