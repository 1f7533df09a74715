//! What a record says about the whole game: who played, and who won.

use std::fmt;

use super::Record;
use crate::format::event::{Action, Event, parse_color, sgf_letter};
use crate::format::tree::NodeId;
use crate::rules::{Color, Ending, Outcome};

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
