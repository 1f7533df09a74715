use std::fmt;
use std::str::FromStr;

use crate::format::text::printable;

const LONGEST: usize = 40;

/// A person's name: one line of printable text in any script. It never becomes part of a path.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Name(String);

impl Name {
    pub(crate) fn login() -> Self {
        let mut logins = ["USER", "LOGNAME"].into_iter();
        let login = logins.find_map(|variable| std::env::var(variable).ok()?.parse().ok());
        let login = login.or_else(|| whoami::username().ok()?.parse().ok());
        login.unwrap_or_else(|| Self("Player".to_owned()))
    }

    /// The second player's name until they give one.
    pub(crate) fn guest() -> Self {
        Self("Guest".to_owned())
    }
}

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().chars().count() {
            1..=LONGEST => Ok(Self(printable(text.trim()))),
            _ => Err(format!("a name has 1 to {LONGEST} characters")),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
