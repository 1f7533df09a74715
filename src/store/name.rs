use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use crate::format::text::printable;

const LONGEST: usize = 40;

/// A person's name: one line of printable text in any script. It never becomes part of a path.
/// Accents are composed (NFC), so that names which look the same are equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Name(String);

impl Name {
    pub(crate) fn login() -> Self {
        let mut logins = ["USER", "LOGNAME"].into_iter();
        let login = logins.find_map(|variable| std::env::var(variable).ok()?.parse().ok());
        let login = login.or_else(|| whoami::username().ok()?.parse().ok());
        login.unwrap_or_else(|| Self("Player".to_owned()))
    }

    /// The name of a friend who is elsewhere, until one is given.
    pub(crate) fn friend() -> Self {
        Self("Friend".to_owned())
    }

    /// An outside engine's, until it gives its own.
    pub(crate) fn engine() -> Self {
        Self("Engine".to_owned())
    }

    /// The second player's name until they give one.
    pub(crate) fn guest() -> Self {
        Self("Guest".to_owned())
    }
}

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let typed = printable(text.trim());
        // A few letters grow in NFC, and a stored name that was short enough must stay so.
        let mut spellings = [typed.nfc().collect(), typed].into_iter();
        let fitting = spellings.find(|name: &String| (1..=LONGEST).contains(&name.chars().count()));
        fitting.map(Self).ok_or_else(|| format!("a name has 1 to {LONGEST} characters"))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_grows_when_it_is_normalised_is_still_a_name() {
        let name: Name = "\u{958}".repeat(LONGEST).parse().unwrap();
        assert_eq!(name.to_string().parse(), Ok(name));
    }
}
