//! The sub-menus that change one setting. Enter alone keeps it.

use std::fmt::Display;
use std::str::FromStr;

use anyhow::Result;

use crate::format::text::quoted;
use crate::format::{self, Record};
use crate::players::{Level, Opponent, Rank};
use crate::rules::Size;
use crate::store::settings::{Role, Setting, Turn};
use crate::store::source::{read_source, typed_path};
use crate::store::{Difficulty, Name};
use crate::ui::output::yellow;
use crate::ui::terminal::Terminal;
use crate::ui::wording::levels;

pub(super) enum Answer<T> {
    Chosen(T),
    Kept,
    /// With the words that say why.
    Refused(String),
}

impl<T> Answer<T> {
    pub(super) fn parse(text: &str) -> Self
    where
        T: FromStr<Err: Display>,
    {
        text.parse().map_or_else(|cause| Self::refused(text, cause), Self::Chosen)
    }

    pub(super) fn refused(text: &str, cause: impl Display) -> Self {
        Self::Refused(format!("Invalid choice {}: {cause}. Nothing changed.", quoted(text)))
    }

    pub(super) fn map<U>(self, change: impl FnOnce(T) -> U) -> Answer<U> {
        match self {
            Self::Chosen(value) => Answer::Chosen(change(value)),
            Self::Kept => Answer::Kept,
            Self::Refused(why) => Answer::Refused(why),
        }
    }
}

pub(super) fn size(terminal: &mut Terminal) -> Result<Answer<Setting>> {
    let items = [
        ("5x5 (Fast Match)", Some(Size::of::<5>())),
        ("7x7 (Standard Tactical)", Some(Size::of::<7>())),
        ("11x11 (Full Game)", Some(Size::STANDARD)),
        ("Another Size (2x2 to 19x19)", None),
    ];
    let named = |text: &str| text.parse().ok().map(Some);
    Ok(match pick(terminal, "Select Board Size:", 1, &items, named)? {
        Answer::Chosen(Some(size)) => Answer::Chosen(Setting::Size(size)),
        Answer::Chosen(None) => ask(terminal, "Board size [2-19]")?.map(Setting::Size),
        Answer::Kept => Answer::Kept,
        Answer::Refused(why) => Answer::Refused(why),
    })
}

pub(super) fn difficulty(terminal: &mut Terminal) -> Result<Answer<Setting>> {
    let level = |&level: &Level| (levels::item(level), Some(Difficulty::Fixed(level.into())));
    let mut items: Vec<_> = Level::ALL.iter().map(level).collect();
    items.push(("A Rank (Twenty Even Steps)".to_owned(), None));
    items.push((format!("Auto ({})", levels::summary(Difficulty::Auto)), Some(Difficulty::Auto)));
    let named = |text: &str| text.parse().ok().map(Some);
    let answer = match pick(terminal, "Select Difficulty:", 0, &items, named)? {
        Answer::Chosen(Some(difficulty)) => Answer::Chosen(difficulty),
        Answer::Chosen(None) => rank(terminal)?.map(|rank| Difficulty::Fixed(rank.into())),
        Answer::Kept => Answer::Kept,
        Answer::Refused(why) => Answer::Refused(why),
    };
    Ok(answer.map(Setting::Difficulty))
}

fn rank(terminal: &mut Terminal) -> Result<Answer<Rank>> {
    let fair = |level: Level| Rank::nearest(Opponent::from(level).rating()).number();
    let marks = Level::ALL.iter().map(|&level| format!("{level} {}", fair(level)));
    say!("\n{}", yellow("The levels play at about these ranks:"))?;
    say!("{}.", marks.collect::<Vec<_>>().join(", "))?;
    let Some(text) = terminal.ask_value("Rank [1-20]", None)? else {
        return Ok(Answer::Kept);
    };
    Ok(match text.parse().ok().and_then(Rank::new).or_else(|| text.parse().ok()) {
        Some(rank) => Answer::Chosen(rank),
        None => Answer::refused(&text, "the ranks are 1 to 20"),
    })
}

pub(super) fn role(terminal: &mut Terminal) -> Result<Answer<Setting>> {
    let items = [
        ("Play as Red (Goal: Connect North to South)", Role::Red),
        ("Play as Blue (Goal: Connect West to East)", Role::Blue),
        ("Randomize Role", Role::Random),
    ];
    let answer = pick(terminal, "Select Your Role:", 1, &items, |text| text.parse().ok())?;
    Ok(answer.map(Setting::Role))
}

pub(super) fn turn(terminal: &mut Terminal) -> Result<Answer<Setting>> {
    let items = [
        ("Human moves First", Turn::First),
        ("Human moves Second", Turn::Second),
        ("Randomize Turn Order", Turn::Random),
    ];
    let answer = pick(terminal, "Select Turn Order:", 1, &items, |text| text.parse().ok())?;
    Ok(answer.map(Setting::Turn))
}

pub(super) fn name(terminal: &mut Terminal) -> Result<Answer<Setting>> {
    say!("\n{}", yellow("Your games and points are kept under your name, on this device."))?;
    Ok(ask(terminal, "Name")?.map(Setting::Name))
}

pub(super) fn other_name(
    terminal: &mut Terminal,
    prompt: &str,
    usual: &Name,
) -> Result<Answer<Name>> {
    let text = terminal.ask_value(prompt, Some(&usual.to_string()))?;
    Ok(text.map_or(Answer::Kept, |text| Answer::parse(&text)))
}

/// A file, a link, or a list of moves on a board of `size`.
pub(super) fn record(terminal: &mut Terminal, prompt: &str, size: Size) -> Result<Answer<Record>> {
    let Some(text) = terminal.ask_value(prompt, None)? else {
        return Ok(Answer::Kept);
    };
    let first =
        read_source(typed_path(&text).as_os_str()).map(|bytes| format::read(&bytes, size).next());
    Ok(match first {
        Ok(Some(Ok(record))) => Answer::Chosen(record),
        Ok(Some(Err(cause))) => Answer::refused(&text, cause),
        Ok(None) => Answer::Kept,
        Err(cause) => Answer::refused(&text, cause),
    })
}

pub(super) fn move_time(terminal: &mut Terminal) -> Result<Answer<Setting>> {
    say!("\n{}", yellow("How long may Master think? Under 1 s a move, a game is unranked."))?;
    Ok(ask(terminal, "Seconds a move")?.map(Setting::MoveTime))
}

/// Lists `items` from the number `first`, and takes a number or what `named` understands.
pub(super) fn pick<T: Copy>(
    terminal: &mut Terminal,
    title: &str,
    first: usize,
    items: &[(impl Display, T)],
    named: impl Fn(&str) -> Option<T>,
) -> Result<Answer<T>> {
    say!("\n{}", yellow(title))?;
    for (number, (label, _)) in (first..).zip(items) {
        say!("{number}) {label}")?;
    }
    let last = first + items.len() - 1;
    let Some(text) = terminal.ask_value(&format!("Choice [{first}-{last}]"), None)? else {
        return Ok(Answer::Kept);
    };
    let numbered =
        text.parse::<usize>().ok().and_then(|number| items.get(number.checked_sub(first)?));
    Ok(match numbered.map(|&(_, value)| value).or_else(|| named(&text)) {
        Some(value) => Answer::Chosen(value),
        None => Answer::refused(&text, format!("the choices are {first} to {last}")),
    })
}

pub(super) fn ask<T: FromStr<Err: Display>>(
    terminal: &mut Terminal,
    prompt: &str,
) -> Result<Answer<T>> {
    Ok(terminal.ask_value(prompt, None)?.map_or(Answer::Kept, |text| Answer::parse(&text)))
}
