//! The settings' file of `key = value` lines, which a person can edit.
//!
//! A TOML parser would refuse the whole file for one bad line, where only that setting should go.

use std::path::{Path, PathBuf};

use super::settings::{Scope, Setting, Settings};
use super::{FileError, shared_file};
use crate::format::text::quoted;

const PREAMBLE: &str = "# Settings for hex, one `key = value` a line. The menu keeps your comments.\n\
    # Keys: size, difficulty, role, turn, pie, move-time, clock, handicap, name, plain,\n\
    # viewer (system, none or a command).\n";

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
    use crate::store::Name;
    use crate::store::settings::{Role, Turn};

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
