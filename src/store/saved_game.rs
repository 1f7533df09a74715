//! A game with all that is needed to resume and score it, to and from SGF.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use jiff::Timestamp;

use super::Name;
use crate::format::Record;
use crate::format::text::quoted;
use crate::limits::Seconds;
use crate::players::{Opponent, time_for_move};
use crate::rng::Seed;
use crate::rules::clocks::{Clocks, TimeControl};
use crate::rules::{ByColor, Color, Ending, Game, Outcome, Size};

const FORMAT: u32 = 2;
const SMALLEST_RANKED: Size = Size::of::<5>();

const VERSION: &str = "XV";
const STARTED: &str = "XT";
const LAST_PLAYED: &str = "XL";
const SEATS: ByColor<&str> = ByColor { red: "XB", blue: "XW" };
const SEED: &str = "XS";
const MOVE_TIME: &str = "XM";
const UNRANKED: &str = "XU";
const DIFFICULTY: &str = "XD";
const TIME_CONTROL: &str = "XK";
/// Red's milliseconds, a colon, and Blue's.
const TIME_LEFT: &str = "XQ";

/// The time that a game is played with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pace {
    /// For Master, in a game with no clock.
    pub(crate) move_time: Seconds,
    pub(crate) clock: Option<TimeControl>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedGame {
    pub(crate) game: Game,
    pub(crate) seats: ByColor<Seat>,
    /// Whether the computer's rank was picked for an even game, as a rematch's then is.
    pub(crate) is_auto: bool,
    pub(crate) seed: Seed,
    /// For Master, in a game with no clock.
    pub(crate) move_time: Seconds,
    /// As they stood when it was last saved.
    pub(crate) clocks: Option<Clocks>,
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
        Pace { move_time, clock }: Pace,
        now: Timestamp,
    ) -> Self {
        let clocks = clock.map(Clocks::new);
        let mut saved = Self {
            game,
            seats,
            is_auto: false,
            seed,
            move_time,
            clocks,
            unranked: None,
            started: now,
            last_played: now,
        };
        let opponent = saved.against_computer().map(|(_, _, opponent)| opponent);
        let position = saved.game.position();
        let reasons = [
            (matches!(saved.computer(), Some(Seat::Engine(_))), Unranked::OutsideEngine),
            (opponent.is_none(), Unranked::TwoPlayers),
            (!position.occupied().is_empty(), Unranked::FromAnotherGame),
            (position.size() < SMALLEST_RANKED, Unranked::SmallBoard),
            (
                opponent.is_some_and(Opponent::uses_clock) && saved.thinking_time() < Seconds::ONE,
                Unranked::ShortMoveTime,
            ),
        ];
        saved.unranked =
            reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason));
        saved
    }

    pub(crate) fn pace(&self) -> Pace {
        Pace { move_time: self.move_time, clock: self.clocks.map(|clocks| clocks.control) }
    }

    /// What Master would spend on the next move.
    pub(crate) fn thinking_time(&self) -> Seconds {
        let position = self.game.position();
        self.clocks.map_or(self.move_time, |Clocks { control, remaining }| {
            Seconds(time_for_move(remaining[position.to_move()], control.increment, position))
        })
    }

    /// The result, on the board or by the clock.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        let mover = self.game.position().to_move();
        let has_run_out = self.clocks.is_some_and(|clocks| clocks.has_run_out(mover));
        self.game
            .outcome()
            .or(has_run_out.then_some(Outcome { winner: !mover, ending: Ending::Awarded }))
    }

    /// Whether it is ranked, and still to be won or lost.
    pub(crate) fn is_at_stake(&self) -> bool {
        self.unranked.is_none() && self.outcome().is_none()
    }

    /// The friend who is elsewhere, and their colour.
    pub(crate) fn remote_friend(&self) -> Option<(&Name, Color)> {
        Color::ALL.into_iter().find_map(|color| match &self.seats[color] {
            Seat::Remote(name) => Some((name, color)),
            _ => None,
        })
    }

    /// Whether it can go on only with a link from that friend.
    pub(crate) fn awaits_link(&self) -> bool {
        matches!(self.seats[self.game.position().to_move()], Seat::Remote(_))
            && self.outcome().is_none()
    }

    /// `None` if two people play.
    pub(crate) fn computer(&self) -> Option<&Seat> {
        [&self.seats.red, &self.seats.blue].into_iter().find(|seat| seat.is_computer())
    }

    /// The person, their colour and their opponent, if that is one of ours.
    pub(crate) fn against_computer(&self) -> Option<(&Name, Color, Opponent)> {
        Color::ALL.into_iter().find_map(|color| match (&self.seats[color], &self.seats[!color]) {
            (Seat::Person(name), &Seat::Computer(opponent)) => Some((name, color, opponent)),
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
                    Seat::Person(_) => "person".to_owned(),
                    Seat::Remote(_) => "remote".to_owned(),
                    Seat::Engine(_) => "engine".to_owned(),
                    Seat::Computer(opponent) => opponent.name(),
                },
            );
        }
        record.state_rule(self.game.pie_rule());
        if self.is_auto {
            record.set_header(DIFFICULTY, "auto");
        }
        record.set_header(SEED, self.seed);
        record.set_header(MOVE_TIME, self.move_time);
        if let Some(reason) = self.unranked {
            record.set_header(UNRANKED, reason.word());
        }
        if let Some(Clocks { control, remaining: ByColor { red, blue } }) = self.clocks {
            record.set_header(TIME_CONTROL, control);
            record.set_header(TIME_LEFT, format!("{}:{}", red.as_millis(), blue.as_millis()));
        }
        if let Some(Outcome { winner, ending: Ending::Awarded }) = self.outcome() {
            record.set_won_on_time(winner);
        }
        record
    }

    /// The computer's level or rank in the game that `record` began as, however it was edited since.
    pub(crate) fn opponent_in(record: &Record) -> Option<Opponent> {
        Color::ALL.into_iter().find_map(|color| parsed(record, SEATS[color]).ok())
    }

    pub(crate) fn of_record(record: &Record) -> Result<Self, String> {
        let version: u32 = parsed(record, VERSION)?;
        if version > FORMAT {
            return Err(format!("it is in format {version}, which needs a newer hex"));
        }
        let seat = |color| match field(record, SEATS[color], Some)? {
            "person" => record.name(color).unwrap_or("").parse().map(Seat::Person),
            "remote" => record.name(color).unwrap_or("").parse().map(Seat::Remote),
            "engine" => record.name(color).unwrap_or("").parse().map(Seat::Engine),
            _ => parsed(record, SEATS[color]).map(Seat::Computer),
        };
        let seats = ByColor { red: seat(Color::Red)?, blue: seat(Color::Blue)? };
        if ![&seats.red, &seats.blue].iter().any(|seat| matches!(seat, Seat::Person(_))) {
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
            is_auto: record.header(DIFFICULTY) == Some("auto"),
            seed: parsed(record, SEED)?,
            move_time: parsed(record, MOVE_TIME)?,
            clocks: record.header(TIME_CONTROL).map(|_| clocks(record)).transpose()?,
            unranked: unranked.transpose()?,
            started: parsed(record, STARTED)?,
            last_played: parsed(record, LAST_PLAYED)?,
        })
    }
}

fn clocks(record: &Record) -> Result<Clocks, String> {
    let remaining = field(record, TIME_LEFT, |text| {
        let time = |millis: &str| {
            millis.parse::<u32>().ok().map(|millis| Duration::from_millis(millis.into()))
        };
        let (red, blue) = text.split_once(':')?;
        Some(ByColor { red: time(red)?, blue: time(blue)? })
    })?;
    Ok(Clocks { control: parsed(record, TIME_CONTROL)?, remaining })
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    /// At this keyboard.
    Person(Name),
    /// A friend who is elsewhere, and whose moves come in links.
    Remote(Name),
    Computer(Opponent),
    /// An outside engine, by the name that it gives.
    Engine(Name),
}

impl Seat {
    pub(crate) fn is_computer(&self) -> bool {
        matches!(self, Self::Computer(_) | Self::Engine(_))
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Person(name) | Self::Remote(name) | Self::Engine(name) => name.fmt(f),
            Self::Computer(opponent) => write!(f, "{opponent} AI"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unranked {
    Undo,
    Help,
    FromAnotherGame,
    SmallBoard,
    ShortMoveTime,
    TwoPlayers,
    OtherNet,
    Handicap,
    /// It takes the place of any other reason.
    Coached,
    OutsideEngine,
}

impl Unranked {
    /// Each reason, its word in a file, and its words on the screen.
    const ALL: [(Self, &str, &str); 10] = [
        (Self::Undo, "undo", "a move was taken back"),
        (Self::Help, "help", "it was played with help"),
        (Self::FromAnotherGame, "from-game", "it began from another game"),
        (Self::SmallBoard, "small-board", "the board is under 5x5"),
        (Self::ShortMoveTime, "short-time", "the computer has under 1 s a move"),
        (Self::TwoPlayers, "two-players", "points are for beating the computer"),
        (Self::OtherNet, "other-net", "the computer's network is not the built-in one"),
        (Self::Handicap, "handicap", "it has a handicap"),
        (Self::Coached, "coach", "a coach checks each move"),
        (Self::OutsideEngine, "engine", "the opponent is an outside engine"),
    ];

    pub(super) fn word(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub(super) fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().find(|entry| entry.1 == word).map(|entry| entry.0)
    }
}

impl fmt::Display for Unranked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::ALL[*self as usize].2)
    }
}
