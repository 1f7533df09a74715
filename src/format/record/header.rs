//! What a record says about the whole game: who played, who won, and under which rule.

use std::fmt;

use super::Record;
use crate::format::event::{Action, Event, parse_color, sgf_letter};
use crate::format::tree::NodeId;
use crate::rules::{Color, Ending, Outcome, PieRule};

impl Record {
    /// The result: by the board if it shows one, else by a resignation, else by the header.
    pub fn outcome(&self) -> Option<Outcome> {
        let stated = || self.stated_outcome().filter(|_| self.later_move_count() == 0);
        self.evident_outcome().or_else(stated)
    }

    /// The header's text for the result that the moves themselves show.
    pub(in crate::format) fn evident_result(&self) -> Option<String> {
        let outcome = self.evident_outcome().filter(|_| self.later_move_count() == 0)?;
        Some(result_text(Outcome { winner: self.header_color(outcome.winner), ..outcome }))
    }

    fn evident_outcome(&self) -> Option<Outcome> {
        if let Some(winner) = self.position().winner() {
            return Some(Outcome { winner, ending: Ending::Connection });
        }
        let given_up = self.events().fold(None, |first, event| match event.action {
            Action::Place(_) => None,
            action => first.or(action.gives_up().then_some(event)),
        });
        let Event { color, action } = given_up?;
        let ending = if action == Action::Resign { Ending::Resignation } else { Ending::Awarded };
        Some(Outcome { winner: !color, ending })
    }

    /// The name of whoever played `color`.
    pub fn name(&self, color: Color) -> Option<&str> {
        self.header(name_property(self.header_color(color)))
    }

    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.root().value(name)
    }

    pub(crate) fn set_header(&mut self, name: &str, value: impl fmt::Display) {
        self.tree[NodeId::ROOT].set(name, value.to_string());
    }

    pub(crate) fn set_name(&mut self, color: Color, name: &str) {
        self.set_header(name_property(color), name);
    }

    /// States the result in the header.
    pub(crate) fn set_outcome(&mut self, outcome: Outcome) {
        self.set_header("RE", result_text(outcome));
    }

    /// States in the header that `winner`'s opponent ran out of time.
    pub(crate) fn set_won_on_time(&mut self, winner: Color) {
        self.set_header("RE", format!("{}+Time", sgf_letter(winner)));
    }

    pub(crate) fn is_won_on_time(&self) -> bool {
        let how = self.header("RE").and_then(|result| result.split_once('+'));
        how.is_some_and(|(_, how)| how.trim_start().starts_with(['T', 't']))
    }

    fn stated_outcome(&self) -> Option<Outcome> {
        let result = self.header("RE")?.trim();
        let (winner, how) = result.split_once('+').unwrap_or((result, ""));
        let resigned = how.trim_start().starts_with(['R', 'r']);
        Some(Outcome {
            winner: self.header_color(parse_color(winner)?),
            ending: if resigned { Ending::Resignation } else { Ending::Awarded },
        })
    }

    /// What names this game wherever it is copied to: its number on its site, or our own start and seed.
    pub(crate) fn site_id(&self) -> Option<String> {
        let after = |name, start| self.header(name)?.split_once(start).map(|(_, rest)| rest);
        let word = |text: &str| {
            Some(String::from_iter(
                text.chars().take_while(|&it| it.is_alphanumeric() || "-_".contains(it)),
            ))
            .filter(|word| !word.is_empty())
        };
        let is_golem =
            self.header("SO").is_some_and(|source| source.to_lowercase().contains("littlegolem"));
        let golem =
            after("GC", "game #").filter(|_| is_golem).or(after("SO", "gid=").filter(|_| is_golem));
        let playhex =
            ["PC", "SO", "GC"].into_iter().find_map(|name| after(name, "playhex.org/games/"));
        let ours = self
            .header("XT")
            .zip(self.header("XS"))
            .map(|(start, seed)| format!("hex {seed} at {start}"));
        let on = |site, id: Option<&str>| Some(format!("{site} {}", word(id?)?));
        ours.or_else(|| on("Little Golem", golem)).or_else(|| on("PlayHex", playhex))
    }

    /// After the players exchange colours, twogtp's header still goes by those they began with.
    fn header_color(&self, color: Color) -> Color {
        let exchanged = || self.events().any(|event| event.action == Action::SwapSides);
        if self.root().is_by_twogtp() && exchanged() { !color } else { color }
    }
}

fn result_text(Outcome { winner, ending }: Outcome) -> String {
    let how = if ending == Ending::Resignation { "Resign" } else { "" };
    format!("{}+{how}", sgf_letter(winner))
}

fn name_property(color: Color) -> &'static str {
    match color {
        Color::Red => "PB",
        Color::Blue => "PW",
    }
}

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
