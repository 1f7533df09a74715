//! The sub-menus, each of which asks for one choice. Enter alone changes nothing.

use std::fmt::Display;
use std::str::FromStr;

use anyhow::Result;

use crate::format::text::{NOT_UTF_8, quoted};
use crate::format::{self, Record};
use crate::players::{Level, Rank};
use crate::rules::{PieRule, Size};
use crate::session::Context;
use crate::session::analysis_board::open::OpenStudy;
use crate::store::library::{Reach, Which};
use crate::store::settings::{Role, Setting, Turn};
use crate::store::settings::{parse_engine, unless_off};
use crate::store::source::{Source, typed_path};
use crate::store::{Difficulty, Name};
use crate::ui::front_end::{FrontEnd, Surface};
use crate::ui::output::{note, yellow};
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
        Self::read(text, str::parse)
    }

    fn read<E: Display>(text: &str, reader: impl FnOnce(&str) -> Result<T, E>) -> Self {
        reader(text).map_or_else(|cause| Self::refused(text, cause), Self::Chosen)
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

    /// Asks a further question, if this one was answered.
    fn and_then<U>(self, ask: impl FnOnce(T) -> Result<Answer<U>>) -> Result<Answer<U>> {
        match self {
            Self::Chosen(value) => ask(value),
            Self::Kept => Ok(Answer::Kept),
            Self::Refused(why) => Ok(Answer::Refused(why)),
        }
    }
}

pub(super) fn size(front_end: &mut FrontEnd) -> Result<Answer<Setting>> {
    let items = [
        ("5x5 (Fast Match)", Some(Size::of::<5>())),
        ("7x7 (Standard Tactical)", Some(Size::of::<7>())),
        ("11x11 (Full Game)", Some(Size::STANDARD)),
        ("Another Size (2x2 to 19x19)", None),
    ];
    let named = |text: &str| text.parse().ok().map(Some);
    let answer = pick(front_end, "Select Board Size:", 1, &items, named)?;
    let answer = answer.and_then(|size| match size {
        Some(size) => Ok(Answer::Chosen(size)),
        None => ask(front_end, "Board size [2-19]"),
    })?;
    Ok(answer.map(Setting::Size))
}

pub(super) fn difficulty(front_end: &mut FrontEnd, size: Size) -> Result<Answer<Setting>> {
    let highest = Rank::highest_on(size).number();
    let level = |&level: &Level| (levels::item(level), Some(Difficulty::Fixed(level.into())));
    let mut items: Vec<_> = Level::ALL.iter().map(level).collect();
    items.push((
        format!("Any Rank from 1, the gentlest, to {highest}: type it, as in rank 7"),
        None,
    ));
    let others = [Difficulty::Auto, Difficulty::Teaching, Difficulty::Engine];
    items
        .extend(others.map(|other| (format!("{other} ({})", levels::summary(other)), Some(other))));
    let named = |text: &str| text.parse().ok().map(Some);
    let answer = pick(front_end, "Select Difficulty:", 0, &items, named)?;
    let answer = answer.and_then(|difficulty| match difficulty {
        Some(difficulty) => Ok(Answer::Chosen(difficulty)),
        None => Ok(rank(front_end, highest)?.map(|rank| Difficulty::Fixed(rank.into()))),
    })?;
    Ok(answer.map(Setting::Difficulty))
}

/// A higher rank is taken too, since the board may be changed afterwards.
fn rank(front_end: &mut FrontEnd, highest: usize) -> Result<Answer<Rank>> {
    let Some(text) = front_end.ask_value(&format!("Rank [1-{highest}]"), None)? else {
        return Ok(Answer::Kept);
    };
    Ok(match text.parse().ok().and_then(Rank::new).or_else(|| text.parse().ok()) {
        Some(rank) => Answer::Chosen(rank),
        None => Answer::refused(&text, "the ranks are 1 to 20"),
    })
}

pub(super) fn role(front_end: &mut FrontEnd) -> Result<Answer<Setting>> {
    let items = [
        ("Play as Red (Goal: Connect North to South)", Role::Red),
        ("Play as Blue (Goal: Connect West to East)", Role::Blue),
        ("Randomize Role", Role::Random),
    ];
    let answer = pick(front_end, "Select Your Role:", 1, &items, |text| text.parse().ok())?;
    Ok(answer.map(Setting::Role))
}

pub(super) fn turn(front_end: &mut FrontEnd) -> Result<Answer<Setting>> {
    let items = [
        ("Human moves First", Turn::First),
        ("Human moves Second", Turn::Second),
        ("Randomize Turn Order", Turn::Random),
    ];
    let answer = pick(front_end, "Select Turn Order:", 1, &items, |text| text.parse().ok())?;
    Ok(answer.map(Setting::Turn))
}

pub(super) fn name(front_end: &mut FrontEnd) -> Result<Answer<Setting>> {
    say!("\n{}", yellow("Your games and points are kept under your name, on this device."))?;
    Ok(ask(front_end, "Name")?.map(Setting::Name))
}

pub(super) fn other_name(
    front_end: &mut FrontEnd,
    prompt: &str,
    usual: &Name,
) -> Result<Answer<Name>> {
    let text = front_end.ask_value(prompt, Some(&usual.to_string()))?;
    Ok(text.map_or(Answer::Kept, |text| Answer::parse(&text)))
}

/// A file, a link, or a list of moves on a board of `size`.
pub(super) fn record(
    front_end: &mut FrontEnd,
    prompt: &str,
    size: Size,
) -> Result<Answer<(Record, Source)>> {
    // Our own reader takes a paste of several lines as one answer, which dialoguer does not.
    let Some(text) = front_end.ask(&format!("{prompt}: "))?.filter(|text| !text.is_empty()) else {
        return Ok(Answer::Kept);
    };
    let source = match Source::read(typed_path(&text).as_os_str()) {
        Ok(source) => source,
        Err(cause) => return Ok(Answer::refused(&text, cause)),
    };
    if source.is_damaged() {
        note(&format!("note: {NOT_UTF_8}"));
    }
    Ok(match format::read(&source.bytes, size).next() {
        Some(Ok(record)) => Answer::Chosen((record, source)),
        Some(Err(cause)) => Answer::refused(&text, cause),
        None => Answer::Kept,
    })
}

pub(super) fn move_time(front_end: &mut FrontEnd) -> Result<Answer<Setting>> {
    say!("\n{}", yellow("How long may Master think? Under 1 s a move, a game is unranked."))?;
    Ok(ask(front_end, "Seconds a move")?.map(Setting::MoveTime))
}

/// Lists `items` from the number `first`, and takes a number or what `named` understands.
pub(super) fn pick<T: Copy>(
    front_end: &mut FrontEnd,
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
    let Some(text) = front_end.ask_value(&format!("Choice [{first}-{last}]"), None)? else {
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
    front_end: &mut FrontEnd,
    prompt: &str,
) -> Result<Answer<T>> {
    Ok(front_end.ask_value(prompt, None)?.map_or(Answer::Kept, |text| Answer::parse(&text)))
}

pub(super) fn surface(front_end: &mut FrontEnd) -> Result<Answer<Surface>> {
    let items = [Surface::Pictures, Surface::Text, Surface::Lines].map(|it| (surface_name(it), it));
    pick(front_end, "Select Display:", 1, &items, |_| None)
}

pub(super) fn surface_name(surface: Surface) -> &'static str {
    match surface {
        Surface::Pictures => "Full Screen, with a Picture If Possible",
        Surface::Text => "Full Screen, in Text",
        Surface::Lines => "Line by Line",
    }
}

pub(super) fn engine(front_end: &mut FrontEnd) -> Result<Answer<Setting>> {
    let advice = "Give the command that starts your engine, such as KataHex or MoHex, or none.\n\
                  It then analyzes and reviews your games, and you can play against it.";
    say!("\n{}", yellow(advice))?;
    let text = front_end.ask_value("Command", None)?;
    Ok(text.map_or(Answer::Kept, |text| Answer::read(&text, parse_engine).map(Setting::Engine)))
}

pub(super) fn clock(front_end: &mut FrontEnd) -> Result<Answer<Setting>> {
    say!("\n{}", yellow("Give the minutes each and the seconds added a move, like 5+3, or off."))?;
    let text = front_end.ask_value("Clock", None)?;
    Ok(text.map_or(Answer::Kept, |text| Answer::read(&text, unless_off).map(Setting::Clock)))
}

pub(super) fn handicap(front_end: &mut FrontEnd) -> Result<Answer<Setting>> {
    say!("\n{}", yellow("With how many stones do you start? Such a game is unranked."))?;
    Ok(ask(front_end, "Stones [0-9]")?.map(Setting::Handicap))
}

#[derive(Clone, Copy)]
enum Subject {
    LatestGame,
    Named,
    Empty(PieRule),
    LatestStudy,
}

pub(super) fn subject(
    front_end: &mut FrontEnd,
    context: &mut Context,
    size: Size,
) -> Result<Answer<OpenStudy>> {
    let items = [
        ("Your Latest Game".to_owned(), Subject::LatestGame),
        ("A File or a Link".to_owned(), Subject::Named),
        (format!("An Empty {size} Board"), Subject::Empty(PieRule::Off)),
        (format!("The Swap Map of {size}"), Subject::Empty(PieRule::On)),
        ("Your Latest Analysis".to_owned(), Subject::LatestStudy),
    ];
    let or_none = |study: Option<OpenStudy>| {
        study.map_or(Answer::Refused("There is none yet.".to_owned()), Answer::Chosen)
    };
    pick(front_end, "Analyze:", 1, &items, |_| None)?.and_then(|subject| {
        Ok(match subject {
            Subject::LatestGame => {
                or_none(context.saved_games(Which::Games, Reach::Everything).next().map(Into::into))
            }
            Subject::Named => record(front_end, "File or link", size)?
                .map(|(record, source)| OpenStudy::of_source(record, &source)),
            Subject::Empty(rule) => Answer::Chosen(OpenStudy::empty(size, rule)),
            Subject::LatestStudy => or_none(context.latest_study().map(Into::into)),
        })
    })
}
