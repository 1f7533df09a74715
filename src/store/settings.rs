//! The menu's choices, in a file of `key = value` lines that a person can edit.
//!
//! A TOML parser would refuse the whole file for one bad line, where only that setting should go.

use std::fmt::Display;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::Name;
use crate::format::decode::decode;
use crate::format::text::quoted;
use crate::limits::Seconds;
use crate::players::Level;
use crate::rules::{PieRule, Size};
use crate::system::child::CommandLine;
use crate::system::{atomic, input};

const PREAMBLE: &str = "# Settings for hex, one `key = value` a line. The menu keeps your comments.\n\
    # Keys: size, difficulty, role, turn, pie, move-time, name, viewer (system, none or a command).\n";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Role {
    Red,
    Blue,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Turn {
    First,
    Second,
    Random,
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

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub(crate) game: GameSettings,
    pub(crate) name: Option<Name>,
    pub(crate) viewer: Viewer,
}

impl Settings {
    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        fn parsed<T: std::str::FromStr<Err: Display>>(value: &str) -> Result<T, String> {
            value.parse().map_err(|cause: T::Err| cause.to_string())
        }
        let word = value.to_lowercase();
        match key {
            "size" => self.game.size = parsed(value)?,
            "difficulty" => self.game.level = parsed(value)?,
            "role" => {
                self.game.role =
                    Role::from_str(value, true).map_err(|_| "use red, blue or random")?;
            }
            "turn" => {
                self.game.turn =
                    Turn::from_str(value, true).map_err(|_| "use first, second or random")?;
            }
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

    /// The settings that the menu can change.
    fn entries(&self) -> [(&'static str, String); 7] {
        let game = &self.game;
        [
            ("size", game.size.side().to_string()),
            ("difficulty", game.level.name().to_owned()),
            ("role", format!("{:?}", game.role).to_lowercase()),
            ("turn", format!("{:?}", game.turn).to_lowercase()),
            ("pie", format!("{:?}", game.pie_rule).to_lowercase()),
            ("move-time", game.move_time.to_string()),
            // Quoted, so that a name which has quotes of its own keeps them.
            ("name", self.name.as_ref().map(|name| format!("\"{name}\"")).unwrap_or_default()),
        ]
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
    fn covers(self, key: &str) -> bool {
        self == Self::Everything || ["name", "viewer"].contains(&key)
    }
}

pub(crate) struct SettingsFile(PathBuf);

impl SettingsFile {
    pub(crate) fn in_home(home: &Path) -> Self {
        Self(home.join("settings.conf"))
    }

    /// The settings, and a complaint for each line that was passed over.
    pub(crate) fn load(&self, scope: Scope) -> (Settings, Vec<String>) {
        let (mut settings, mut complaints) = (Settings::default(), Vec::new());
        for (number, line) in (1..).zip(self.text().unwrap_or_default().lines()) {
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

    /// Rewrites the lines of the settings that changed, and leaves every other line alone.
    pub(crate) fn update(&self, old: &Settings, new: &Settings, scope: Scope) -> io::Result<()> {
        let mut changes = Vec::from(new.entries());
        changes.retain(|entry| scope.covers(entry.0) && !old.entries().contains(entry));
        if changes.is_empty() {
            return Ok(());
        }
        let text = match self.text() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => PREAMBLE.to_owned(),
            text => text?,
        };
        let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
        for (key, value) in changes {
            let changed = format!("{key} = {value}");
            match lines.iter_mut().rfind(|line| entry(line).is_some_and(|(found, _)| found == key))
            {
                Some(line) => *line = changed,
                None => lines.push(changed),
            }
        }
        fs::create_dir_all(atomic::folder_of(&self.0))?;
        atomic::write_synced(&self.0, lines.join("\n") + "\n")
    }

    fn text(&self) -> io::Result<String> {
        Ok(decode(&input::read_file(&self.0)?).replace("\r\n", "\n").replace('\r', "\n"))
    }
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
        new.name = Some("\"A\" = #1".parse().unwrap());
        file.update(&old, &new, Scope::Everything).unwrap();
        assert_eq!(file.load(Scope::Everything).0, new);
        let kept = "# mine\nSize = 99\nrole=BLUE # why not\nturn = random\n";
        assert!(file.text().unwrap().starts_with(kept));
    }
}
