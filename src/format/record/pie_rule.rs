//! Whether a recorded game was played under the pie rule, which SGF does not say.

use std::fmt;

use super::Record;
use crate::rules::PieRule;

/// Our private property for the rule.
const RULE: &str = "XR";
const RULE_WORDS: [(PieRule, &str); 2] = [(PieRule::Off, "plain"), (PieRule::On, "pie")];
/// Sites whose games are played under the rule: a part of the address, and the name.
const SITES: [(&str, &str); 2] = [("littlegolem", "Little Golem"), ("playhex", "PlayHex")];

/// The rule that a game is judged by, and why. It is displayed as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AssumedRule {
    pub(crate) rule: PieRule,
    grounds: Grounds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Grounds {
    Chosen,
    Swap,
    Stated,
    Site(&'static str),
    Unknown,
}

impl AssumedRule {
    pub(crate) fn chosen(rule: PieRule) -> Self {
        Self { rule, grounds: Grounds::Chosen }
    }

    /// Whether nothing in the record shows the rule.
    pub(crate) fn is_guess(self) -> bool {
        self.grounds == Grounds::Unknown
    }
}

impl fmt::Display for AssumedRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let with = if self.rule == PieRule::On { "with" } else { "without" };
        write!(f, "Judged {with} the pie rule")?;
        match self.grounds {
            Grounds::Chosen => f.write_str(", as you asked."),
            Grounds::Swap => f.write_str(": the game has a swap."),
            Grounds::Stated => f.write_str(", as it was played."),
            Grounds::Site(site) => write!(f, ", as on {site}."),
            Grounds::Unknown => f.write_str(": the record does not say."),
        }
    }
}

impl Record {
    pub(crate) fn assumed_rule(&self) -> AssumedRule {
        let places = ["SO", "PC"].map(|name| self.header(name).unwrap_or("").to_lowercase());
        let site =
            SITES.iter().find(|(address, _)| places.iter().any(|place| place.contains(address)));
        let (rule, grounds) = match (self.stated_rule(), site) {
            _ if self.events().any(|event| event.action.is_swap()) => (PieRule::On, Grounds::Swap),
            (Some(rule), _) => (rule, Grounds::Stated),
            (None, Some(&(_, name))) => (PieRule::On, Grounds::Site(name)),
            (None, None) => (PieRule::Off, Grounds::Unknown),
        };
        AssumedRule { rule, grounds }
    }

    pub(crate) fn stated_rule(&self) -> Option<PieRule> {
        let word = self.header(RULE)?;
        RULE_WORDS.into_iter().find_map(|(rule, known)| (known == word).then_some(rule))
    }

    pub(crate) fn state_rule(&mut self, rule: PieRule) {
        self.set_header(RULE, RULE_WORDS[rule as usize].1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::read;
    use crate::rules::Size;

    #[test]
    fn the_rule_is_taken_from_the_record_and_survives_saving() {
        for (text, rule, grounds) in [
            ("c2 f6", PieRule::Off, Grounds::Unknown),
            ("c2 swap", PieRule::On, Grounds::Swap),
            ("(;XR[pie];B[c2])", PieRule::On, Grounds::Stated),
            ("(;XR[plain]SO[PlayHex.org];B[c2])", PieRule::Off, Grounds::Stated),
            ("(;AP[PlayHex:0.0.0];B[c2])", PieRule::On, Grounds::Site("PlayHex")),
            ("(;SZ[13];W[am];B[ii])", PieRule::On, Grounds::Site("Little Golem")),
        ] {
            let opened =
                |text: &str| read(text.as_bytes(), Size::STANDARD).next().unwrap().unwrap();
            for record in [opened(text), opened(&opened(text).to_sgf())] {
                assert_eq!(record.assumed_rule(), AssumedRule { rule, grounds }, "{text}");
            }
        }
    }
}
