//! The list of saved games, and stepping through one.

use anyhow::Result;
use jiff::tz::TimeZone;

use super::Menu;
use crate::cli::coaching::review;
use crate::cli::play::{export, setup};
use crate::draw::marks::Marks;
use crate::format::text::{counted, excerpt};
use crate::rules::Color;
use crate::store::{Listed, SavedGame};
use crate::ui::output::{print, red, yellow};

const PAGE: usize = 15;

const COMMANDS: &str = "\
Enter next, b back, a number goes to that move, q menu. Also: play (on from
here), review, link, sgf, save FILE.";

impl Menu {
    pub(super) fn past_games(&mut self) -> Result<()> {
        self.session.terminal.clear()?;
        let games = self.session.saved_games();
        if games.is_empty() {
            self.notice = Some("There are no past games yet.".to_owned());
            return Ok(());
        }
        let mut pages = games.chunks(PAGE).zip((1..).step_by(PAGE)).cycle();
        let more = if games.len() > PAGE { ", m for more" } else { "" };
        let prompt = format!("Pick a game [1-{}]{more}, or Enter for the menu: ", games.len());
        let mut page = pages.next();
        loop {
            if let Some((page, first)) = page.take() {
                say!("{}", yellow("Past Games"))?;
                for (number, game) in (first..).zip(page) {
                    say!("{number:>3}) {}", summary(&game.saved))?;
                }
            }
            let answer = self.session.terminal.ask(&prompt)?.unwrap_or_default().to_lowercase();
            let number = answer.parse::<usize>().ok();
            match (&*answer, number.and_then(|number| games.get(number.checked_sub(1)?))) {
                (_, Some(game)) => return self.step_through(game),
                ("" | "q" | "quit", _) => return Ok(()),
                ("m" | "more", _) => page = pages.next(),
                _ => say!("{}", red("Invalid option."))?,
            }
        }
    }

    /// Starts at the end, from where Enter goes round to the empty board.
    fn step_through(&mut self, listed: &Listed) -> Result<()> {
        let (saved, record) = (&listed.saved, listed.saved.record());
        let last = record.move_count();
        let (mut wanted, mut shown) = (last, None);
        loop {
            if shown.replace(wanted) != Some(wanted) {
                let so_far = record.truncated(wanted);
                let (position, marks) = (so_far.position(), Marks::of_record(&so_far));
                self.session.terminal.clear()?;
                say!("{}", summary(saved))?;
                self.session.open_picture(&position, &marks)?;
                self.session.show(&position, &marks)?;
                say!("\n{}\n{COMMANDS}", yellow(marks.heading.summary()))?;
            }
            let Some(line) = self.session.terminal.ask(&format!("Move {wanted} of {last} > "))?
            else {
                return Ok(());
            };
            let (word, rest) = export::split_command(&line);
            match (&*word, word.parse::<usize>()) {
                (_, Ok(number)) if number <= last => wanted = number,
                ("" | "n" | "next", _) => wanted = (wanted + 1) % (last + 1),
                ("b" | "back", _) => wanted = wanted.saturating_sub(1),
                ("q" | "quit", _) => return Ok(()),
                ("v" | "review", _) if saved.game.outcome().is_some() => {
                    let retry = review::browse(&mut self.session, saved)?;
                    return retry.map_or(Ok(()), |retry| self.play(retry.into()));
                }
                ("v" | "review", _) => say!("{}", red("A game is reviewed once it is over."))?,
                ("link", _) => export::link(&record)?,
                ("sgf", _) => print(&record.to_sgf())?,
                ("save", _) => export::save(&record, rest)?,
                ("p" | "play", _) if wanted == last && saved.game.outcome().is_some() => {
                    say!("{}", red("The game is over here. Go back a move or more first."))?;
                }
                ("p" | "play", _) => {
                    let resumed = (wanted == last).then(|| setup::resume(listed)).flatten();
                    let sitting = resumed
                        .unwrap_or_else(|| setup::branch(&mut self.session, saved, wanted).into());
                    return self.play(sitting);
                }
                _ => say!("{}\n{COMMANDS}", red("Invalid option."))?,
            }
        }
    }
}

fn summary(saved: &SavedGame) -> String {
    let when = saved.started.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M");
    let [red, blue] = Color::ALL.map(|color| excerpt(&saved.seats[color].to_string(), 11));
    let players = format!("{red} v {blue}");
    let players = console::pad_str(&players, 25, console::Alignment::Left, None);
    let result =
        saved.game.outcome().map_or("unfinished".to_owned(), |end| format!("{} won", end.winner));
    let moves = counted(saved.game.moves().len(), "move");
    format!("{when}  {:<5}  {players}  {result}, {moves}", saved.game.position().size())
}
