//! The sub-menus that change one setting. Enter alone keeps it.

use std::fmt::Display;
use std::str::FromStr;

use anyhow::Result;

use super::{Menu, levels};
use crate::format::text::quoted;
use crate::players::Level;
use crate::rules::Size;
use crate::store::settings::{Role, Turn};
use crate::ui::output::yellow;

impl Menu {
    pub(super) fn choose_size(&mut self) -> Result<()> {
        let items = [
            ("5x5 (Fast Match)", Some(Size::of::<5>())),
            ("7x7 (Standard Tactical)", Some(Size::of::<7>())),
            ("11x11 (Full Game)", Some(Size::STANDARD)),
            ("Another Size (2x2 to 19x19)", None),
        ];
        let named = |text: &str| text.parse().ok().map(Some);
        let size = match self.choose("Select Board Size:", 1, &items, named)? {
            Some(None) => self.ask_parsed("Board size [2-19]")?,
            chosen => chosen.flatten(),
        };
        self.settings.game.size = size.unwrap_or(self.settings.game.size);
        Ok(())
    }

    pub(super) fn choose_level(&mut self) -> Result<()> {
        let items: Vec<_> = Level::ALL.iter().map(|&level| (levels::item(level), level)).collect();
        let level = self.choose("Select Difficulty:", 0, &items, |text| text.parse().ok())?;
        self.settings.game.level = level.unwrap_or(self.settings.game.level);
        Ok(())
    }

    pub(super) fn choose_role(&mut self) -> Result<()> {
        let items = [
            ("Play as Red (Goal: Connect North to South)", Role::Red),
            ("Play as Blue (Goal: Connect West to East)", Role::Blue),
            ("Randomize Role", Role::Random),
        ];
        let role = self.choose("Select Your Role:", 1, &items, |text| text.parse().ok())?;
        self.settings.game.role = role.unwrap_or(self.settings.game.role);
        Ok(())
    }

    pub(super) fn choose_turn(&mut self) -> Result<()> {
        let items = [
            ("Human moves First", Turn::First),
            ("Human moves Second", Turn::Second),
            ("Randomize Turn Order", Turn::Random),
        ];
        let turn = self.choose("Select Turn Order:", 1, &items, |text| text.parse().ok())?;
        self.settings.game.turn = turn.unwrap_or(self.settings.game.turn);
        Ok(())
    }

    pub(super) fn choose_name(&mut self) -> Result<()> {
        say!("\n{}", yellow("Your games and points are kept under your name, on this device."))?;
        if let Some(name) = self.ask_parsed("Name")? {
            self.session.name = name;
            self.settings.name = Some(self.session.name.clone());
        }
        Ok(())
    }

    pub(super) fn choose_move_time(&mut self) -> Result<()> {
        say!("\n{}", yellow("How long may Master think? Under 1 s a move, a game is unranked."))?;
        if let Some(time) = self.ask_parsed("Seconds a move")? {
            self.settings.game.move_time = time;
        }
        Ok(())
    }

    /// Lists `items` from the number `first`, and takes a number or what `named` understands.
    fn choose<T: Copy>(
        &mut self,
        title: &str,
        first: usize,
        items: &[(impl Display, T)],
        named: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        say!("\n{}", yellow(title))?;
        for (number, (label, _)) in (first..).zip(items) {
            say!("{number}) {label}")?;
        }
        let last = first + items.len() - 1;
        let Some(answer) = self.session.terminal.ask_value(&format!("Choice [{first}-{last}]"))?
        else {
            return Ok(None);
        };
        let numbered =
            answer.parse::<usize>().ok().and_then(|number| items.get(number.checked_sub(first)?));
        let chosen = numbered.map(|&(_, value)| value).or_else(|| named(&answer));
        if chosen.is_none() {
            self.refuse(&answer, format!("the choices are {first} to {last}"));
        }
        Ok(chosen)
    }

    fn ask_parsed<T: FromStr<Err: Display>>(&mut self, prompt: &str) -> Result<Option<T>> {
        let answer = self.session.terminal.ask_value(prompt)?;
        Ok(answer.and_then(|answer| self.parsed(&answer)))
    }

    /// `None` for a bad answer, and the next menu says why.
    pub(super) fn parsed<T: FromStr<Err: Display>>(&mut self, answer: &str) -> Option<T> {
        answer.parse().map_err(|cause| self.refuse(answer, cause)).ok()
    }

    fn refuse(&mut self, answer: &str, cause: impl Display) {
        self.notice = Some(format!("Invalid choice {}: {cause}. Nothing changed.", quoted(answer)));
    }
}
