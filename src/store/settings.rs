//! The menu's choices, in a file of `key = value` lines that a person can edit.
//!
//! A TOML parser would refuse the whole file for one bad line, where only that setting should go.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::{FileError, Name, shared_file};
use crate::format::text::quoted;
use crate::limits::Seconds;
use crate::players::Level;
use crate::rules::{PieRule, Size};
use crate::system::child::CommandLine;

const PREAMBLE: &str = "# Settings for hex, one `key = value` a line. The menu keeps your comments.\n\
    # Keys: size, difficulty, role, turn, pie, move-time, name, viewer (system, none or a command).\n";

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
    pub(crate) level: Level,
    pub(crate) role: Role,
    pub(crate) turn: Turn,
    pub(crate) pie_rule: PieRule,
    pub(crate) move_time: Seconds,
}

impl Default for GameSettings {
    /// The original's.
    fn default() -> Self {
        Self {
            size: Size::of::<5>(),
            level: Level::Hard,
            role: Role::Red,
            turn: Turn::First,
            pie_rule: PieRule::Off,
            move_time: Seconds::ONE,
        }
    }
}

impl GameSettings {
    pub(crate) fn apply(&mut self, setting: &Setting) {
        match *setting {
            Setting::Size(size) => self.size = size,
            Setting::Level(level) => self.level = level,
            Setting::Role(role) => self.role = role,
            Setting::Turn(turn) => self.turn = turn,
            Setting::PieRule(pie_rule) => self.pie_rule = pie_rule,
            Setting::MoveTime(move_time) => self.move_time = move_time,
            Setting::Name(_) => {}
        }
    }
}

/// One choice made in the menu.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Setting {
    Size(Size),
    Level(Level),
    Role(Role),
    Turn(Turn),
    PieRule(PieRule),
    MoveTime(Seconds),
    Name(Name),
}

impl Setting {
    /// Its key and its value in the file.
    fn entry(&self) -> (&'static str, String) {
        match self {
            Self::Size(size) => ("size", size.side().to_string()),
            Self::Level(level) => ("difficulty", level.name().to_owned()),
            Self::Role(role) => ("role", role.name().to_owned()),
            Self::Turn(turn) => ("turn", turn.name().to_owned()),
            Self::PieRule(PieRule::On) => ("pie", "on".to_owned()),
            Self::PieRule(PieRule::Off) => ("pie", "off".to_owned()),
            Self::MoveTime(time) => ("move-time", time.to_string()),
            // Quoted, so that a name which has quotes of its own keeps them.
            Self::Name(name) => ("name", format!("\"{name}\"")),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub(crate) game: GameSettings,
    pub(crate) name: Option<Name>,
    pub(crate) viewer: Viewer,
}

impl Settings {
    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        fn parsed<T: FromStr<Err: Display>>(value: &str) -> Result<T, String> {
            value.parse().map_err(|cause: T::Err| cause.to_string())
        }
        let word = value.to_lowercase();
        match key {
            "size" => self.game.size = parsed(value)?,
            "difficulty" => self.game.level = parsed(value)?,
            "role" => self.game.role = parsed(value)?,
            "turn" => self.game.turn = parsed(value)?,
            "pie" if ["on", "true", "yes"].contains(&&*word) => self.game.pie_rule = PieRule::On,
            "pie" if ["off", "false", "no"].contains(&&*word) => self.game.pie_rule = PieRule::Off,
            "pie" => return Err("use on or off".to_owned()),
            "move-time" => self.game.move_time = parsed(value)?,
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
    /// The name and the viewer.
    Personal,
}

impl Scope {
    pub(crate) fn includes(self, setting: &Setting) -> bool {
        self.covers(setting.entry().0)
    }

    fn covers(self, key: &str) -> bool {
        self == Self::Everything || ["name", "viewer"].contains(&key)
    }
}

pub(crate) struct SettingsFile(PathBuf);

impl SettingsFile {
    pub(super) fn in_home(home: &Path) -> Self {
        Self(home.join("settings.conf"))
    }

    pub(super) fn path(&self) -> &Path {
        &self.0
    }

    /// The settings, and a complaint for whatever was passed over.
    pub(crate) fn load(&self, scope: Scope) -> (Settings, Vec<String>) {
        let (mut settings, mut complaints) = (Settings::default(), Vec::new());
        let text = shared_file::read(&self.0).unwrap_or_else(|error| {
            complaints.push(format!("cannot read {error}; going on without its settings"));
            None
        });
        for (number, line) in (1..).zip(lines(&text.unwrap_or_default())) {
            let line = &*line;
            let result = match entry(line) {
                Some((key, value)) if scope.covers(&key) => settings.set(&key, value),
                Some(_) => Ok(()),
                None if line.trim().is_empty() || line.trim().starts_with('#') => Ok(()),
                None => Err("write key = value".to_owned()),
            };
            if let Err(cause) = result {
                let (file, line) = (self.0.display(), quoted(line.trim()));
                complaints.push(format!("{file}, line {number}: {line} is ignored: {cause}"));
            }
        }
        (settings, complaints)
    }

    /// Rewrites the lines of these settings, and leaves every other line alone.
    pub(crate) fn update(&self, changes: &[Setting]) -> Result<(), FileError> {
        shared_file::update(&self.0, |text| {
            let mut lines = lines(text.as_deref().unwrap_or(PREAMBLE));
            for (key, value) in changes.iter().map(Setting::entry) {
                let changed = format!("{key} = {value}");
                let sets_key = |line: &str| entry(line).is_some_and(|(found, _)| found == key);
                match lines.iter_mut().rfind(|line| sets_key(line)) {
                    Some(line) => *line = changed,
                    None => lines.push(changed),
                }
            }
            Ok(lines.join("\n") + "\n")
        })
    }
}

fn lines(text: &str) -> Vec<String> {
    text.replace("\r\n", "\n").replace('\r', "\n").lines().map(str::to_owned).collect()
}

/// A line's key and value, without the value's quotes or a comment after it.
fn entry(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.split_once('=').filter(|_| !line.trim().starts_with('#'))?;
    let value = value.trim();
    let quoted = value.strip_prefix('"').and_then(|rest| rest.rsplit_once('"'));
    let value = match quoted {
        Some((inside, after)) if after.is_empty() || after.trim_start().starts_with('#') => inside,
        _ => value.split(" #").next()?.split("\t#").next()?.trim(),
    };
    Some((key.trim().to_lowercase().replace('_', "-"), value))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_comment_is_no_part_of_a_value() {
        for (line, value) in [
            ("name = \"Ada #1\"  # me", "Ada #1"),
            ("name = Ada # me", "Ada"),
            ("viewer = \"none\"", "none"),
            ("viewer = \"/my apps/eog\" -w\t# big", "\"/my apps/eog\" -w"),
        ] {
            assert_eq!(entry(line).unwrap().1, value);
        }
    }

    #[test]
    fn a_bad_line_is_named_and_the_rest_is_kept_through_an_update() {
        let home = tempfile::tempdir().unwrap();
        let file = SettingsFile::in_home(home.path());
        fs::write(
            &file.0,
            "\u{feff}# mine\r\nSize = 99\r\nrole=BLUE # why not\r\nturn = second\r\n",
        )
        .unwrap();
        let (old, complaints) = file.load(Scope::Everything);
        assert_eq!((old.game.size.side(), old.game.role), (5, Role::Blue));
        assert!(
            matches!(&complaints[..], [only] if only.contains("line 2: 'Size = 99'")),
            "{complaints:?}"
        );

        let mut new = old.clone();
        new.game.turn = Turn::Random;
        let name: Name = "\"A\" = #1".parse().unwrap();
        new.name = Some(name.clone());
        file.update(&[Setting::Turn(Turn::Random), Setting::Name(name)]).unwrap();
        assert_eq!(file.load(Scope::Everything).0, new);
        let kept = "# mine\nSize = 99\nrole=BLUE # why not\nturn = random\n";
        assert!(fs::read_to_string(&file.0).unwrap().starts_with(kept));
    }
}
