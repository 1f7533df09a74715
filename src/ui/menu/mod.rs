//! The main menu: what each item does.

mod choose;
mod page;

use anyhow::Result;

use self::choose::{Answer, Way};
use self::page::Item;
use super::front_end::FrontEnd;
use super::leaderboard;
use super::output::{green, paragraph, red, yellow};
use super::terminal::input::Typed;
use super::wording::prompt::RETURN_TO_MENU;
use crate::coach::lesson::course;
use crate::format::Record;
use crate::rules::PieRule;
use crate::session::play::correspondence;
use crate::session::play::setup::{self, Against};
use crate::session::{Activity, Context};
use crate::store::settings::{GameSettings, Scope, Setting};
use crate::store::{Name, Seat};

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
        Self { front_end, context, settings, scope, notice: None }
    }

    pub(crate) fn run(mut self) -> Result<()> {
        loop {
            match self.ask_for_item()? {
                Item::Start => self.start_against(Against::Computer(self.settings.difficulty)),
                Item::Size => self.choose(choose::size),
                Item::Difficulty => self.choose(choose::difficulty),
                Item::Role => self.choose(choose::role),
                Item::Turn => self.choose(choose::turn),
                Item::Exit => return say!("{}", green("Exiting. Goodbye!")),
                Item::Resume => self.resume(),
                Item::TwoPlayers => self.start_two_players(),
                Item::PastGames => self.past_games(),
                Item::Leaderboard => self.leaderboard(),
                Item::PieRule => self.toggle_pie_rule(),
                Item::Name => self.choose(choose::name),
                Item::MoveTime => self.choose(choose::move_time),
                Item::HowToPlay => self.begin(Activity::Course(course()?)),
                Item::Puzzles => self.begin(Activity::Puzzles(None)),
                Item::MoreWays => self.more_ways(),
                Item::Analysis => self.analysis(),
            }?;
            self.front_end.show_events(self.context)?;
        }
    }

    fn ask_for_item(&mut self) -> Result<Item> {
        let items = page::items(&self.settings, self.context.name());
        let prompt = format!("Select an option [1-{}]: ", items.len());
        loop {
            self.front_end.terminal.clear()?;
            page::print(&self.settings, &items)?;
            if self.context.is_first_run() {
                say!("New to Hex? Choose 14, How to Play.")?;
            }
            if let Some(notice) = self.notice.take() {
                paragraph(&red(notice).to_string())?;
            }
            let line = self.front_end.ask(&prompt)?;
            let answer = line.as_deref().map(str::to_lowercase);
            let number = match answer.as_deref() {
                None | Some("q" | "quit" | "exit") => return Ok(Item::Exit),
                Some("help" | "?") => {
                    self.notify("Type an item's number. Item 14 has the rules and the lessons.")?;
                    continue;
                }
                // With no past games, a script's next line comes here, and may be meant for them.
                Some(text) if text.starts_with("import ") => {
                    self.front_end.terminal.typed_ahead.extend(line.map(Typed::Line));
                    return Ok(Item::PastGames);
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
        self.front_end.run(activity, self.context)
    }

    fn choose(&mut self, sub_menu: fn(&mut FrontEnd) -> Result<Answer<Setting>>) -> Result<()> {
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

    fn more_ways(&mut self) -> Result<()> {
        let is_plain = self.front_end.is_plain;
        let answer = choose::way(self.front_end, &self.settings, is_plain)?;
        self.act_on(answer, |menu, way| match way {
            Way::Clock => menu.choose(choose::clock),
            Way::Handicap => menu.choose(choose::handicap),
            Way::Invite => menu.invite(),
            Way::AnswerLink => menu.answer_link(),
            Way::Plain => {
                menu.front_end.is_plain = !is_plain;
                menu.change(Setting::Plain(!is_plain))
            }
        })
    }

    fn invite(&mut self) -> Result<()> {
        let answer = choose::other_name(self.front_end, "Your friend's name", &Name::friend())?;
        self.act_on(answer, |menu, friend| {
            let game = correspondence::invite(menu.context, &menu.settings, Some(friend));
            menu.begin(Activity::Game(game))
        })
    }

    fn answer_link(&mut self) -> Result<()> {
        let answer = choose::record(self.front_end, "Paste the link", self.settings.size)?;
        self.act_on(answer, |menu, (link, _)| menu.receive(&link.with_later_moves(), None))
    }

    fn receive(&mut self, link: &Record, friend: Option<Name>) -> Result<()> {
        match correspondence::receive(self.context, link, self.settings.pie_rule, friend) {
            Ok(game) => self.begin(Activity::Game(game)),
            Err(correspondence::BadLink::Ambiguous(one, other)) => {
                say!(
                    "\n{}",
                    yellow(format!("That link fits your games with both {one} and {other}."))
                )?;
                let answer = choose::ask(self.front_end, "Who sent it")?;
                self.act_on(answer, |menu, friend| menu.receive(link, Some(friend)))
            }
            Err(cause) => self.notify(format!("Cannot play on from that link: {cause}.")),
        }
    }

    fn toggle_pie_rule(&mut self) -> Result<()> {
        self.change(Setting::PieRule((self.settings.pie_rule == PieRule::Off).into()))
    }

    fn change(&mut self, setting: Setting) -> Result<()> {
        self.settings.apply(&setting);
        self.context.change_setting(setting, self.scope);
        Ok(())
    }

    fn start_two_players(&mut self) -> Result<()> {
        say!("\n{}", yellow(format!("{} plays against:", self.context.name())))?;
        let answer = choose::other_name(self.front_end, "Second player's name", &Name::guest())?;
        self.act_on(answer, |menu, name| menu.start_against(Against::Seat(Seat::Person(name))))
    }

    fn start_against(&mut self, against: Against) -> Result<()> {
        let game = setup::new_game(self.context, &self.settings, against, None);
        self.begin(Activity::Game(game))
    }

    fn resume(&mut self) -> Result<()> {
        match setup::resume_latest(self.context) {
            Ok(game) => self.begin(Activity::Game(game)),
            Err(cause) => {
                let cause = cause.to_string();
                let stop = if cause.contains("://") { "" } else { "." };
                self.notify(format!("{}{}{stop}", cause[..1].to_uppercase(), &cause[1..]))
            }
        }
    }

    fn past_games(&mut self) -> Result<()> {
        self.front_end.terminal.clear()?;
        // A person may want to import one, but a script's next line is meant for the menu.
        let is_empty = |context: &mut Context| {
            context.saved_games().is_empty() && context.studies().is_empty()
        };
        let is_importing = !self.front_end.terminal.typed_ahead.is_empty();
        match self.context.is_attended || is_importing || !is_empty(self.context) {
            true => self.begin(Activity::PastGames),
            false => self.notify("There are no past games yet. To add some: import FILE."),
        }
    }

    fn analysis(&mut self) -> Result<()> {
        let answer = choose::subject(self.front_end, self.context, self.settings.size)?;
        self.act_on(answer, |menu, study| menu.begin(Activity::AnalysisBoard(Box::new(study))))
    }

    fn leaderboard(&mut self) -> Result<()> {
        self.front_end.terminal.clear()?;
        let games = self.context.saved_games();
        self.front_end.show_events(self.context)?;
        leaderboard::print(&games)?;
        say!()?;
        self.front_end.ask(RETURN_TO_MENU).map(drop)
    }
}
