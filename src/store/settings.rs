//! The menu's choices, and their words in flags and files.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{Name, Pace};
use crate::limits::Seconds;
use crate::players::{Level, Opponent, ParseOpponentError};
use crate::rules::clocks::TimeControl;
use crate::rules::handicap::Handicap;
use crate::rules::{PieRule, Size};
use crate::system::child::CommandLine;

/// The player's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Red,
    Blue,
    Random,
}

impl Role {
    pub(crate) const ALL: [Self; 3] = [Self::Red, Self::Blue, Self::Random];

    /// The name in flags and files.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Red => "red",
            Self::Blue => "blue",
            Self::Random => "random",
        }
    }
}

impl FromStr for Role {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut roles = Self::ALL.into_iter();
        roles.find(|role| role.name().eq_ignore_ascii_case(text)).ok_or("use red, blue or random")
    }
}

/// Whether the player opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    First,
    Second,
    Random,
}

impl Turn {
    pub(crate) const ALL: [Self; 3] = [Self::First, Self::Second, Self::Random];

    /// The name in flags and files.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
            Self::Random => "random",
        }
    }
}

impl FromStr for Turn {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.into_iter().find(|turn| turn.name().eq_ignore_ascii_case(text));
        named.ok_or("use first, second or random")
    }
}

/// What shows the live picture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Viewer {
    #[default]
    System,
    None,
    Command(CommandLine),
}

/// What a new game is like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GameSettings {
    pub(crate) size: Size,
    pub(crate) difficulty: Difficulty,
    pub(crate) role: Role,
    pub(crate) turn: Turn,
    pub(crate) pie_rule: PieRule,
    pub(crate) pace: Pace,
    pub(crate) handicap: Handicap,
}

impl Default for GameSettings {
    /// The original's.
    fn default() -> Self {
        Self {
            size: Size::of::<5>(),
            difficulty: Difficulty::Fixed(Level::Hard.into()),
            role: Role::Red,
            turn: Turn::First,
            pie_rule: PieRule::Off,
            pace: Pace { move_time: Seconds::ONE, clock: None },
            handicap: Handicap::default(),
        }
    }
}

impl GameSettings {
    pub(crate) fn apply(&mut self, setting: &Setting) {
        match *setting {
            Setting::Size(size) => self.size = size,
            Setting::Difficulty(difficulty) => self.difficulty = difficulty,
            Setting::Role(role) => self.role = role,
            Setting::Turn(turn) => self.turn = turn,
            Setting::PieRule(pie_rule) => self.pie_rule = pie_rule,
            Setting::MoveTime(move_time) => self.pace.move_time = move_time,
            Setting::Clock(clock) => self.pace.clock = clock,
            Setting::Handicap(handicap) => self.handicap = handicap,
            Setting::Name(_) | Setting::Plain(_) | Setting::Pictures(_) | Setting::Engine(_) => {}
        }
    }
}

/// One choice made in the menu.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Setting {
    Size(Size),
    Difficulty(Difficulty),
    Role(Role),
    Turn(Turn),
    PieRule(PieRule),
    MoveTime(Seconds),
    Clock(Option<TimeControl>),
    Handicap(Handicap),
    Name(Name),
    Plain(bool),
    Pictures(bool),
    Engine(Option<CommandLine>),
}

impl Setting {
    /// Its key and its value in the file.
    pub(super) fn entry(&self) -> (&'static str, String) {
        match self {
            Self::Size(size) => ("size", size.side().to_string()),
            Self::Difficulty(difficulty) => ("difficulty", difficulty.name()),
            Self::Role(role) => ("role", role.name().to_owned()),
            Self::Turn(turn) => ("turn", turn.name().to_owned()),
            Self::PieRule(rule) => ("pie", on_or_off(*rule == PieRule::On)),
            Self::Clock(clock) => {
                ("clock", clock.map_or(on_or_off(false), |clock| clock.to_string()))
            }
            Self::Handicap(handicap) => ("handicap", handicap.to_string()),
            Self::Plain(is_plain) => ("plain", on_or_off(*is_plain)),
            Self::Pictures(are_on) => ("pictures", on_or_off(*are_on)),
            Self::Engine(None) => ("engine", "none".to_owned()),
            Self::Engine(Some(command)) => ("engine", format!("\"{command}\"")),
            Self::MoveTime(time) => ("move-time", time.to_string()),
            // Quoted, so that a name which has quotes of its own keeps them.
            Self::Name(name) => ("name", format!("\"{name}\"")),
        }
    }
}

fn on_or_off(is_on: bool) -> String {
    if is_on { "on" } else { "off" }.to_owned()
}

/// An engine's command as a flag, the menu or the file gives it. `None` stands for our own engine.
pub(crate) fn parse_engine(text: &str) -> Result<Option<CommandLine>, String> {
    unless_off(text.strip_prefix("gtp:").unwrap_or(text))
}

/// A value that a word such as `off` or `none` switches off.
pub(crate) fn unless_off<T: FromStr<Err: Display>>(text: &str) -> Result<Option<T>, String> {
    let word = text.trim().to_lowercase();
    (word != "0" && is_on(&word) != Ok(false)).then(|| parsed(text)).transpose()
}

fn parsed<T: FromStr<Err: Display>>(value: &str) -> Result<T, String> {
    value.parse().map_err(|cause: T::Err| cause.to_string())
}

fn is_on(word: &str) -> Result<bool, &'static str> {
    match word {
        "on" | "true" | "yes" => Ok(true),
        "off" | "false" | "no" | "none" => Ok(false),
        _ => Err("use on or off"),
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub(crate) game: GameSettings,
    pub(crate) name: Option<Name>,
    pub(crate) viewer: Viewer,
    /// Whether games go line by line, even on a terminal.
    pub(crate) is_plain: bool,
    /// Whether the board is text even where the terminal can show pictures.
    pub(crate) has_text_board: bool,
    /// For analysis and reviews, and to play against.
    pub(crate) engine: Option<CommandLine>,
}

impl Settings {
    pub(super) fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let word = value.to_lowercase();
        match key {
            "size" => self.game.size = parsed(value)?,
            "difficulty" => self.game.difficulty = parsed(value)?,
            "role" => self.game.role = parsed(value)?,
            "turn" => self.game.turn = parsed(value)?,
            "pie" => self.game.pie_rule = is_on(&word)?.into(),
            "move-time" => self.game.pace.move_time = parsed(value)?,
            "clock" => self.game.pace.clock = unless_off(value)?,
            "handicap" => self.game.handicap = parsed(value)?,
            "plain" => self.is_plain = is_on(&word)?,
            "pictures" => self.has_text_board = !is_on(&word)?,
            "engine" => self.engine = parse_engine(value)?,
            "name" => self.name = Some(parsed(value)?),
            "viewer" if word == "system" => self.viewer = Viewer::System,
            "viewer" if word == "none" => self.viewer = Viewer::None,
            "viewer" => self.viewer = Viewer::Command(parsed(value)?),
            _ => return Err("there is no such setting".to_owned()),
        }
        Ok(())
    }
}

/// Which settings a run reads and writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Everything,
    /// All but those of a new game.
    Personal,
}

impl Scope {
    pub(crate) fn includes(self, setting: &Setting) -> bool {
        self.covers(setting.entry().0)
    }

    pub(super) fn covers(self, key: &str) -> bool {
        self == Self::Everything || ["name", "viewer", "plain", "pictures", "engine"].contains(&key)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Difficulty {
    Fixed(Opponent),
    /// The rank that should give the player an even game.
    Auto,
    /// That rank, with a coach.
    Teaching,
    /// The person's own, whose command is not part of any game.
    Engine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}; or use auto")]
pub(crate) struct ParseDifficultyError(ParseOpponentError);

impl Difficulty {
    /// The name in flags and files.
    pub(crate) fn name(self) -> String {
        match self {
            Self::Fixed(opponent) => opponent.name(),
            Self::Auto => "auto".to_owned(),
            Self::Teaching => "teaching".to_owned(),
            Self::Engine => "engine".to_owned(),
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(opponent) => opponent.fmt(f),
            Self::Auto => f.pad("Auto"),
            Self::Teaching => f.pad("Teaching Game"),
            Self::Engine => f.pad("Your Engine"),
        }
    }
}

impl FromStr for Difficulty {
    type Err = ParseDifficultyError;

    fn from_str(text: &str) -> Result<Self, ParseDifficultyError> {
        match &*text.to_lowercase() {
            "auto" => Ok(Self::Auto),
            "teaching" => Ok(Self::Teaching),
            "engine" => Ok(Self::Engine),
            _ => text.parse().map(Self::Fixed).map_err(ParseDifficultyError),
        }
    }
}
