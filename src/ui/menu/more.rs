//! The last item of the main menu: the other ways to play, and the settings.

use anyhow::Result;

use super::{Action, Menu, choose};
use crate::format::Record;
use crate::format::text::excerpt;
use crate::rules::PieRule;
use crate::session::Activity;
use crate::session::play::correspondence;
use crate::session::play::setup::Against;
use crate::store::settings::Setting;
use crate::store::{Name, Seat};
use crate::ui::front_end::Surface;
use crate::ui::leaderboard;
use crate::ui::output::yellow;
use crate::ui::wording::prompt::RETURN_TO_MENU;

impl Menu<'_> {
    pub(super) fn more(&mut self) -> Result<()> {
        let game = self.settings;
        let setting = |name: &str, value: &str| format!("{name}: {}", yellow(excerpt(value, 44)));
        let clock = game.pace.clock.map_or("Off".to_owned(), |clock| clock.to_string());
        let engine = self.context.engine.as_ref().map_or("None".to_owned(), |it| it.to_string());
        let items: [(String, Action<Self>); 12] = [
            ("Two Players at This Keyboard".into(), Self::start_two_players),
            ("Start a Game with a Friend Who Is Elsewhere".into(), Self::invite),
            ("Answer a Friend's Link".into(), Self::answer_link),
            ("Analysis Board".into(), Self::analysis),
            ("Leaderboard\n".into(), Self::leaderboard),
            (setting("Pie Rule", &format!("{:?}", game.pie_rule)), Self::toggle_pie_rule),
            (setting("Clock", &clock), |menu| menu.choose(choose::clock)),
            (setting("Your Handicap Stones", &game.handicap.to_string()), |menu| {
                menu.choose(choose::handicap)
            }),
            (setting("Master's Time", &format!("{} s", game.pace.move_time)), |menu| {
                menu.choose(choose::move_time)
            }),
            (setting("Name", &self.context.name().to_string()), |menu| menu.choose(choose::name)),
            (
                setting("Display", choose::surface_name(self.front_end.surface)),
                Self::choose_surface,
            ),
            (setting("Your Own Engine", &engine), |menu| menu.choose(choose::engine)),
        ];
        let answer =
            choose::pick(self.front_end, "More Ways to Play, and Settings:", 1, &items, |_| None)?;
        self.act_on(answer, |menu, act| act(menu))
    }

    fn choose_surface(&mut self) -> Result<()> {
        let answer = choose::surface(self.front_end)?;
        self.act_on(answer, |menu, surface| {
            menu.front_end.surface = surface;
            if surface != Surface::Lines {
                menu.change(Setting::Pictures(surface == Surface::Pictures))?;
            }
            menu.change(Setting::Plain(surface == Surface::Lines))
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

    fn start_two_players(&mut self) -> Result<()> {
        say!("\n{}", yellow(format!("{} plays against:", self.context.name())))?;
        let answer = choose::other_name(self.front_end, "Second player's name", &Name::guest())?;
        self.act_on(answer, |menu, name| menu.start_against(Against::Seat(Seat::Person(name))))
    }

    fn analysis(&mut self) -> Result<()> {
        let answer = choose::subject(self.front_end, self.context, self.settings.size)?;
        self.act_on(answer, |menu, study| menu.begin(Activity::AnalysisBoard(Box::new(study))))
    }

    fn leaderboard(&mut self) -> Result<()> {
        self.front_end.terminal.clear()?;
        let board = self.context.leaderboard();
        self.front_end.show_events(self.context)?;
        leaderboard::print(&board)?;
        say!()?;
        self.front_end.ask(RETURN_TO_MENU).map(drop)
    }
}
