//! The main menu: what each item does.

mod choose;
mod more;
mod page;

use anyhow::Result;

use self::choose::Answer;
use self::page::Item;
use super::front_end::{FrontEnd, JobFailed};
use super::output::{green, paragraph, red};
use super::terminal::input::Typed;
use super::wording::errors::NO_ENGINE;
use super::wording::library;
use crate::coach::lesson::course;
use crate::format::text::printable;
use crate::session::QUIT_WORDS;
use crate::session::play::setup::{self, Against};
use crate::session::{Activity, Context, OpenGame};
use crate::store::Difficulty;
use crate::store::library::Query;
use crate::store::settings::{GameSettings, Scope, Setting};

/// What an item of a sub-menu does.
type Action<M> = fn(&mut M) -> Result<()>;

pub(crate) struct Menu<'a> {
    front_end: &'a mut FrontEnd,
    context: &'a mut Context,
    settings: GameSettings,
    /// Which choices are stored.
    scope: Scope,
    /// Said under the next menu, where clearing the screen cannot hide it.
    notice: Option<String>,
}

impl<'a> Menu<'a> {
    pub(crate) fn new(
        front_end: &'a mut FrontEnd,
        context: &'a mut Context,
        settings: GameSettings,
        scope: Scope,
    ) -> Self {
        front_end.has_menu = true;
        front_end.choose_hues();
        Self { front_end, context, settings, scope, notice: None }
    }

    pub(crate) fn run(mut self) -> Result<()> {
        loop {
            match self.ask_for_item()? {
                Item::Start => self.start_against(Against::Computer(self.settings.difficulty)),
                Item::Size => self.choose(choose::size),
                Item::Difficulty => self.choose_opponent(),
                Item::Role => self.choose(choose::role),
                Item::Turn => self.choose(choose::turn),
                Item::Exit => return say!("{}", green("Exiting. Goodbye!")),
                Item::Continue => self.resume(),
                Item::Learn => self.begin(Activity::Course(course()?)),
                Item::MyGames => self.my_games(),
                Item::More => self.more(),
            }?;
            self.front_end.show_events(self.context)?;
        }
    }

    fn ask_for_item(&mut self) -> Result<Item> {
        let unfinished = setup::to_continue(self.context).map(|saved| library::unfinished(&saved));
        let (game, is_first_run) = (self.settings, self.context.is_first_run());
        let items = page::items(None);
        let prompt = format!("Select an option [1-{}]: ", items.len());
        loop {
            let notice = self.notice.take();
            let print = || {
                page::print(&game, &page::items(unfinished.as_deref()))?;
                if is_first_run {
                    say!("New to Hex? Choose 8, Learn.")?;
                }
                notice.iter().try_for_each(|notice| paragraph(&red(notice).to_string()))
            };
            let line = self.front_end.ask_on_page(print, &prompt)?;
            let answer = line.as_deref().map(str::to_lowercase);
            let number = match answer.as_deref() {
                None => return Ok(Item::Exit),
                Some(word) if QUIT_WORDS.contains(&word) => return Ok(Item::Exit),
                Some("help" | "?") => {
                    self.notify("Type an item's number. Item 8 has the rules and the lessons.")?;
                    continue;
                }
                // With no past games, a script's next line comes here, and may be meant for them.
                Some(text) if text.starts_with("import ") => {
                    self.front_end.terminal.typed_ahead.extend(line.map(Typed::Line));
                    return Ok(Item::MyGames);
                }
                Some(text) => text.parse::<usize>().ok(),
            };
            match number.and_then(|number| items.get(number.checked_sub(1)?)) {
                Some(&(item, _)) => return Ok(item),
                None => self.notify("Invalid option.")?,
            }
        }
    }

    fn notify(&mut self, notice: impl Into<String>) -> Result<()> {
        self.notice = Some(notice.into());
        Ok(())
    }

    fn begin(&mut self, activity: Activity) -> Result<()> {
        match self.front_end.run(activity, self.context) {
            Err(error) if error.is::<JobFailed>() => {
                self.notify(printable(&format!("Sorry, {error}.")))
            }
            result => result,
        }
    }

    fn play(&mut self, game: OpenGame) -> Result<()> {
        match game.lacks_engine(self.context) {
            true => self.notify(NO_ENGINE),
            false => self.begin(Activity::Game(game)),
        }
    }

    fn choose(
        &mut self,
        sub_menu: impl FnOnce(&mut FrontEnd) -> Result<Answer<Setting>>,
    ) -> Result<()> {
        let answer = sub_menu(self.front_end)?;
        self.act_on(answer, Self::change)
    }

    fn act_on<T>(
        &mut self,
        answer: Answer<T>,
        act: impl FnOnce(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        match answer {
            Answer::Chosen(value) => act(self, value),
            Answer::Kept => Ok(()),
            Answer::Refused(why) => self.notify(why),
        }
    }

    fn choose_opponent(&mut self) -> Result<()> {
        let size = self.settings.size;
        self.choose(|front_end| choose::difficulty(front_end, size))?;
        match self.settings.difficulty == Difficulty::Engine && self.context.engine.is_none() {
            true => self.choose(choose::engine),
            false => Ok(()),
        }
    }

    fn change(&mut self, setting: Setting) -> Result<()> {
        self.settings.apply(&setting);
        self.context.change_setting(setting, self.scope);
        Ok(())
    }

    fn start_against(&mut self, against: Against) -> Result<()> {
        let game = setup::new_game(self.context, &self.settings, against, None);
        self.play(game)
    }

    fn resume(&mut self) -> Result<()> {
        match setup::resume_latest(self.context) {
            Ok(game) => self.play(game),
            Err(cause) => {
                let cause = cause.to_string();
                let stop = if cause.contains("://") { "" } else { "." };
                self.notify(format!("{}{}{stop}", cause[..1].to_uppercase(), &cause[1..]))
            }
        }
    }

    fn my_games(&mut self) -> Result<()> {
        // A person may want to import one, but a script's next line is meant for the menu.
        let is_empty = |context: &mut Context| {
            context
                .library()
                .and_then(|it| it.search(&Query::default(), 0))
                .is_ok_and(|(total, _)| total == 0)
        };
        let is_importing = !self.front_end.terminal.typed_ahead.is_empty();
        if !self.context.is_attended {
            say!()?;
        }
        match self.context.is_attended || is_importing || !is_empty(self.context) {
            true => self.begin(Activity::MyGames(Box::default())),
            false => self.notify("There are no past games yet. To add some: import FILE."),
        }
    }
}
