//! A game with all that is needed to resume and score it, to and from SGF.

use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;

use super::Name;
use crate::format::Record;
use crate::format::text::quoted;
use crate::limits::Seconds;
use crate::players::Level;
use crate::rng::Seed;
use crate::rules::{ByColor, Color, Game, Size};

const FORMAT: u32 = 1;
const SMALLEST_RANKED: Size = Size::of::<5>();

const VERSION: &str = "XV";
const STARTED: &str = "XT";
const LAST_PLAYED: &str = "XL";
const SEATS: ByColor<&str> = ByColor { red: "XB", blue: "XW" };
const SEED: &str = "XS";
const MOVE_TIME: &str = "XM";
const UNRANKED: &str = "XU";

/// Who plays a colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    Person(Name),
    Computer(Level),
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Person(name) => name.fmt(f),
            Self::Computer(level) => write!(f, "{level} AI"),
        }
    }
}

/// Why a game earns no points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unranked {
    Undo,
    Help,
    FromAnotherGame,
    SmallBoard,
    ShortMoveTime,
    TwoPlayers,
    OtherNet,
}

impl Unranked {
    /// Each reason, its word in a file, and its words on the screen.
    const ALL: [(Self, &str, &str); 7] = [
        (Self::Undo, "undo", "a move was taken back"),
        (Self::Help, "help", "it was played with help"),
        (Self::FromAnotherGame, "from-game", "it began from another game"),
        (Self::SmallBoard, "small-board", "the board is under 5x5"),
        (Self::ShortMoveTime, "short-time", "the computer has under 1 s a move"),
        (Self::TwoPlayers, "two-players", "points are for beating the computer"),
        (Self::OtherNet, "other-net", "the computer's network is not the built-in one"),
    ];

    fn word(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().find(|entry| entry.1 == word).map(|entry| entry.0)
    }
}

impl fmt::Display for Unranked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::ALL[*self as usize].2)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedGame {
    pub(crate) game: Game,
    pub(crate) seats: ByColor<Seat>,
    pub(crate) seed: Seed,
    /// For the levels that think by the clock.
    pub(crate) move_time: Seconds,
    /// The first reason that arose.
    pub(crate) unranked: Option<Unranked>,
    pub(crate) started: Timestamp,
    pub(crate) last_played: Timestamp,
}

impl SavedGame {
    pub(crate) fn new(
        game: Game,
        seats: ByColor<Seat>,
        seed: Seed,
        move_time: Seconds,
        now: Timestamp,
    ) -> Self {
        let mut saved =
            Self { game, seats, seed, move_time, unranked: None, started: now, last_played: now };
        let level = saved.against_computer().map(|(_, _, level)| level);
        let position = saved.game.position();
        let reasons = [
            (level.is_none(), Unranked::TwoPlayers),
            (!position.occupied().is_empty(), Unranked::FromAnotherGame),
            (position.size() < SMALLEST_RANKED, Unranked::SmallBoard),
            (
                level.is_some_and(Level::uses_clock) && move_time < Seconds::ONE,
                Unranked::ShortMoveTime,
            ),
        ];
        saved.unranked =
            reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason));
        saved
    }

    /// The person, their colour and the level, unless two people played.
    pub(crate) fn against_computer(&self) -> Option<(&Name, Color, Level)> {
        Color::ALL.into_iter().find_map(|color| match (&self.seats[color], &self.seats[!color]) {
            (Seat::Person(name), &Seat::Computer(level)) => Some((name, color, level)),
            _ => None,
        })
    }

    pub(crate) fn record(&self) -> Record {
        let mut record = Record::from(&self.game);
        for color in Color::ALL {
            record.set_name(color, &self.seats[color].to_string());
        }
        record.set_header("DT", self.started.strftime("%Y-%m-%d"));
        record.set_header(VERSION, FORMAT);
        record.set_header(STARTED, self.started);
        record.set_header(LAST_PLAYED, self.last_played);
        for color in Color::ALL {
            record.set_header(
                SEATS[color],
                match self.seats[color] {
                    Seat::Person(_) => "person",
                    Seat::Computer(level) => level.name(),
                },
            );
        }
        record.state_rule(self.game.pie_rule());
        record.set_header(SEED, self.seed);
        record.set_header(MOVE_TIME, self.move_time);
        if let Some(reason) = self.unranked {
            record.set_header(UNRANKED, reason.word());
        }
        record
    }

    pub(crate) fn of_record(record: &Record) -> Result<Self, String> {
        let version: u32 = parsed(record, VERSION)?;
        if version > FORMAT {
            return Err(format!("it is in format {version}, which needs a newer hex"));
        }
        let seat = |color| match field(record, SEATS[color], Some)? {
            "person" => record.name(color).unwrap_or("").parse().map(Seat::Person),
            _ => parsed(record, SEATS[color]).map(Seat::Computer),
        };
        let seats = ByColor { red: seat(Color::Red)?, blue: seat(Color::Blue)? };
        if let (Seat::Computer(_), Seat::Computer(_)) = (&seats.red, &seats.blue) {
            return Err("no person plays in it".to_owned());
        }
        let rule = record.stated_rule().ok_or("its XR property is missing, or not plain or pie")?;
        let game = record.to_game(rule);
        if game.moves().len() != record.move_count() {
            return Err("its moves are not those of one alternating game".to_owned());
        }
        let unranked =
            record.header(UNRANKED).map(|_| field(record, UNRANKED, Unranked::from_word));
        Ok(Self {
            game,
            seats,
            seed: parsed(record, SEED)?,
            move_time: parsed(record, MOVE_TIME)?,
            unranked: unranked.transpose()?,
            started: parsed(record, STARTED)?,
            last_played: parsed(record, LAST_PLAYED)?,
        })
    }
}

fn field<'a, T>(
    record: &'a Record,
    name: &str,
    read: impl FnOnce(&'a str) -> Option<T>,
) -> Result<T, String> {
    let text = record.header(name).ok_or_else(|| format!("it has no {name} property"))?;
    read(text).ok_or_else(|| format!("its {name} property cannot be {}", quoted(text)))
}

fn parsed<T: FromStr>(record: &Record, name: &str) -> Result<T, String> {
    field(record, name, |text| text.parse().ok())
}
