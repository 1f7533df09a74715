//! The main menu. Items 1 to 6 are the original's, and no number ever changes its meaning.

mod choose;
pub(super) mod levels;
mod past_games;

use anyhow::Result;

use super::args::SessionArgs;
use super::coaching::{lessons, puzzles, review};
use super::commands::scores;
use super::play::{self, Sitting, setup};
use super::session::{Session, remembered};
use crate::format::text::excerpt;
use crate::rules::PieRule;
use crate::store::settings::{Scope, Settings};
use crate::store::{Name, Seat};
use crate::ui::output::{cyan, green, red, yellow};
use crate::ui::terminal::is_attended;

const WIDTH: usize = 41;
/// The items in the original's menu, which stand apart from the rest.
const ORIGINAL_ITEMS: usize = 6;

type Action = fn(&mut Menu) -> Result<()>;

struct Menu {
    session: Session,
    settings: Settings,
    /// Said under the next menu, where clearing the screen cannot hide it.
    notice: Option<String>,
    has_exited: bool,
}

pub(super) fn run(args: SessionArgs) -> Result<()> {
    // A script's games must not depend on, or change, what a person chose.
    let scope = if is_attended() { Scope::Everything } else { Scope::Personal };
    let settings = remembered(scope);
    let session = Session::new(args, &settings);
    let mut menu = Menu { session, settings, notice: None, has_exited: false };
    while !menu.has_exited {
        menu.draw()?;
        let before = menu.settings.clone();
        menu.take_choice()?;
        menu.session.stored(menu.session.store.settings.update(&before, &menu.settings, scope));
    }
    say!("{}", green("Exiting. Goodbye!"))
}

impl Menu {
    fn items(&self) -> Vec<(String, Action)> {
        let game = &self.settings.game;
        let name = excerpt(&self.session.name.to_string(), 20);
        vec![
            ("Start Game".into(), Self::start_game),
            ("Set Board Size".into(), Self::choose_size),
            ("Set Difficulty".into(), Self::choose_level),
            ("Set Player Role (Red / Blue)".into(), Self::choose_role),
            ("Set Turn Order (First / Second)".into(), Self::choose_turn),
            ("Exit".into(), Self::exit),
            ("Resume Game".into(), Self::resume),
            ("Two-Player Game".into(), Self::start_two_players),
            ("Past Games".into(), Self::past_games),
            ("Leaderboard".into(), Self::leaderboard),
            (
                format!("Pie Rule: {}", yellow(format!("{:?}", game.pie_rule))),
                Self::toggle_pie_rule,
            ),
            (format!("Name: {}", yellow(name)), Self::choose_name),
            (
                format!("Master's Time: {}", yellow(format!("{} s", game.move_time))),
                Self::choose_move_time,
            ),
            ("How to Play".into(), |menu| lessons::learn(&mut menu.session)),
            ("Puzzles".into(), |menu| puzzles::solve_puzzles(&mut menu.session, None)),
        ]
    }

    fn draw(&mut self) -> Result<()> {
        let game = &self.settings.game;
        let (heavy, light) = (cyan("=".repeat(WIDTH)), cyan("-".repeat(WIDTH)));
        let (size, strategy) =
            (yellow(format!("{} Board", game.size)), levels::strategy(game.level));
        let (role, turn) = (yellow(format!("{:?}", game.role)), yellow(format!("{:?}", game.turn)));
        self.session.terminal.clear()?;
        say!("{heavy}\n{}\n{heavy}", cyan(format!("{:>1$}", "H E X", WIDTH.div_ceil(2) + 2)))?;
        say!("Board Size: {size} | Difficulty: {} ({strategy})", yellow(game.level))?;
        say!("Human Plays: {role} | Turn: {turn}\n{light}")?;
        let labels: Vec<String> = self.items().into_iter().map(|(label, _)| label).collect();
        let (original, added) = labels.split_at(ORIGINAL_ITEMS);
        for (number, label) in (1..).zip(original) {
            say!("{number}) {label}")?;
        }
        say!()?;
        let rows = added.len().div_ceil(2);
        let entry = |index: usize| {
            added.get(index).map(|label| format!("{:>2}) {label}", ORIGINAL_ITEMS + 1 + index))
        };
        for row in 0..rows {
            let (left, right) =
                (entry(row).unwrap_or_default(), entry(rows + row).unwrap_or_default());
            let left = console::pad_str(&left, 22, console::Alignment::Left, None);
            say!("{}", format!("{left}{right}").trim_end())?;
        }
        say!("{light}")?;
        self.notice.take().map_or(Ok(()), |notice| say!("{}", red(notice)))
    }

    fn take_choice(&mut self) -> Result<()> {
        let items = self.items();
        let prompt = format!("Select an option [1-{}]: ", items.len());
        let Some(answer) = self.session.terminal.ask(&prompt)? else {
            return self.exit();
        };
        let number = answer.parse::<usize>().ok();
        match number.and_then(|number| items.get(number.checked_sub(1)?)) {
            Some((_, action)) => action(self),
            None if ["q", "quit", "exit"].contains(&&*answer.to_lowercase()) => self.exit(),
            None => {
                self.notice = Some("Invalid option.".to_owned());
                Ok(())
            }
        }
    }

    fn exit(&mut self) -> Result<()> {
        self.has_exited = true;
        Ok(())
    }

    fn start_game(&mut self) -> Result<()> {
        self.start_against(Seat::Computer(self.settings.game.level))
    }

    fn start_two_players(&mut self) -> Result<()> {
        say!("\n{}", yellow(format!("{} plays against:", self.session.name)))?;
        let prompt = format!("Second player's name [{}]: ", Name::guest());
        match self.session.terminal.ask(&prompt)?.as_deref() {
            None => Ok(()),
            Some("") => self.start_against(Seat::Person(Name::guest())),
            Some(answer) => match self.parsed(answer) {
                Some(name) => self.start_against(Seat::Person(name)),
                None => Ok(()),
            },
        }
    }

    fn start_against(&mut self, opponent: Seat) -> Result<()> {
        let saved = setup::new_game(&mut self.session, &self.settings.game, opponent, None)?;
        self.play(saved.into())
    }

    fn resume(&mut self) -> Result<()> {
        match setup::resume_latest(&mut self.session) {
            Some(sitting) => self.play(sitting),
            None => {
                self.notice = Some("There is no unfinished game to resume.".to_owned());
                Ok(())
            }
        }
    }

    /// Plays a game, and whatever is asked for after it.
    fn play(&mut self, mut sitting: Sitting) -> Result<()> {
        loop {
            self.session.terminal.clear()?;
            let saved = play::play(&mut self.session, sitting)?;
            // A review of an unfinished game would be help for resuming it.
            let is_over = saved.game.outcome().is_some();
            let offer = if is_over { ", or v for a review" } else { "" };
            say!("Type r for a rematch with sides changed{offer}.")?;
            let answer = self.session.terminal.wait_for_enter()?.unwrap_or_default();
            sitting = match &*answer.to_lowercase() {
                "r" | "rematch" => setup::rematch(&mut self.session, &saved).into(),
                "v" | "review" if is_over => match review::browse(&mut self.session, &saved)? {
                    Some(retry) => retry.into(),
                    None => return Ok(()),
                },
                _ => return Ok(()),
            };
        }
    }

    fn leaderboard(&mut self) -> Result<()> {
        self.session.terminal.clear()?;
        scores::print_board(&self.session.saved_games())?;
        say!()?;
        self.session.terminal.wait_for_enter().map(drop)
    }

    fn toggle_pie_rule(&mut self) -> Result<()> {
        self.settings.game.pie_rule = (self.settings.game.pie_rule == PieRule::Off).into();
        Ok(())
    }
}
