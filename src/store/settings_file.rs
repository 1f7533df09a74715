//! The settings' file of `key = value` lines, which a person can edit.
//!
//! A TOML parser would refuse the whole file for one bad line, where only that setting should go.

use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use super::settings::{Scope, Setting, Settings};
use super::{FileError, shared_file};
use crate::format::text::{Decoded, NOT_UTF_8, decode, quoted};

const PREAMBLE: &str = "# Settings for hex, one `key = value` a line. The menu keeps your comments.\n\
    # Keys: size, difficulty, role, turn, pie, move-time, clock, handicap, name, plain,\n\
    # pictures, engine (none or a command), viewer (system, none or a command).\n";

#[derive(Clone)]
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
        let bytes = shared_file::read(&self.0).unwrap_or_else(|error| {
            complaints.push(format!("cannot read {error}; going on without its settings"));
            None
        });
        let Decoded { text, is_damaged } = decode(bytes.as_deref().unwrap_or_default());
        if is_damaged {
            complaints.push(format!("{}: {NOT_UTF_8}", self.0.display()));
        }
        for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\r', '\n'])) {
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

    /// Rewrites the values of these settings. Every other line keeps its bytes.
    pub(crate) fn update(&self, changes: &[Setting]) -> Result<(), FileError> {
        shared_file::update(&self.0, |bytes| {
            let mut bytes = bytes.unwrap_or_else(|| PREAMBLE.into());
            // Lines of UTF-8 cannot be added to a file of UTF-16.
            if Encoding::for_bom(&bytes).is_some_and(|(encoding, _)| encoding != UTF_8) {
                bytes = decode(&bytes).text.into_owned().into();
            }
            changes.iter().for_each(|change| set(&mut bytes, change));
            Ok(bytes)
        })
    }
}

fn set(file: &mut Vec<u8>, change: &Setting) {
    let (key, value) = change.entry();
    let (mut start, mut found) = (0, None);
    for line in file.split(|byte| b"\r\n".contains(byte)) {
        let text = decode(line).text;
        if let Some((_, old)) = entry(&text).filter(|(name, _)| name == key) {
            // A comment follows the value, and begins at a `#` that is not part of it.
            let mut marks = (0..line.len()).filter(|&index| line[index] == b'#');
            let comment = marks.nth(old.matches('#').count()).map(|mark| &line[mark..]);
            let comment = comment.map_or(Vec::new(), |comment| [b" ", comment].concat());
            found = Some((start..start + line.len(), comment));
        }
        start += line.len() + 1;
    }
    let changed = format!("{key} = {value}").into_bytes();
    match found {
        Some((line, comment)) => drop(file.splice(line, [changed, comment].concat())),
        None => {
            let ending: &[u8] = if file.ends_with(b"\r\n") { b"\r\n" } else { b"\n" };
            let is_ended = file.last().is_none_or(|last| b"\r\n".contains(last));
            file.extend([if is_ended { b"" } else { ending }, &changed, ending].concat());
        }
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
        let kept = "\u{feff}# mine\r\nSize = 99\r\nrole=BLUE # why not\r\nturn = random\r\n";
        assert!(fs::read_to_string(&file.0).unwrap().starts_with(kept));
    }

    #[test]
    fn a_stray_byte_costs_only_itself_and_outlasts_an_update() {
        let home = tempfile::tempdir().unwrap();
        let file = SettingsFile::in_home(home.path());
        let with_turn = |turn: &str| {
            ["name = Zoë\n".as_bytes(), b"# caf\xe9\n", turn.as_bytes(), b" # \xe0 moi"].concat()
        };
        fs::write(&file.0, with_turn("turn=first")).unwrap();
        file.update(&[Setting::Turn(Turn::Random)]).unwrap();
        assert_eq!(fs::read(&file.0).unwrap(), with_turn("turn = random"));
        let (settings, complaints) = file.load(Scope::Everything);
        assert_eq!(settings.name.unwrap().to_string(), "Zoë");
        assert!(matches!(&complaints[..], [only] if only.contains("not UTF-8")), "{complaints:?}");
    }
}
