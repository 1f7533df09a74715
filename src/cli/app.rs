//! Wires the sessions to a store, a clock and a front end, by the flags and the settings.

use std::path::Path;

use anyhow::{Result, bail};

use super::args::{BadUsage, NetArg, SessionArgs};
use crate::gtp::OutsideEngine;
use crate::net::Net;
use crate::rng::Seed;
use crate::session::{Activity, Context, JobRunner};
use crate::store::settings::{GameSettings, Scope, Viewer};
use crate::store::{Name, Store};
use crate::system::clock::SystemClock;
use crate::ui::front_end::{FrontEnd, Surface};
use crate::ui::live_picture::LivePicture;
use crate::ui::menu::Menu;
use crate::ui::output::warn;
use crate::ui::output_format::objection_to_picture;
use crate::ui::terminal::is_attended;

pub(super) struct App {
    pub(super) context: Context,
    pub(super) front_end: FrontEnd,
    /// The defaults, unless a person is at a terminal.
    pub(super) remembered: GameSettings,
}

impl App {
    /// Flags win over the settings. `input` is the file that the command starts from.
    pub(super) fn new(args: SessionArgs, runner: JobRunner, input: Option<&Path>) -> Result<Self> {
        if let Some(path) = &args.svg
            && let Some(objection) = objection_to_picture(path, input)
        {
            bail!(BadUsage(format!("--svg cannot replace {}: {objection}", path.display())));
        }
        let store = Store::open();
        let (settings, complaints) = store.settings.load(scope());
        complaints.iter().for_each(|complaint| warn(complaint));
        let viewer = match (args.no_viewer, args.viewer) {
            (true, _) => Viewer::None,
            (_, Some(command)) => Viewer::Command(command),
            _ => settings.viewer,
        };
        let surface = match (args.plain || settings.is_plain, args.no_pictures) {
            (true, _) => Surface::Lines,
            (false, false) if !settings.has_text_board => Surface::Pictures,
            (false, _) => Surface::Text,
        };
        let name = args.name.or(settings.name).unwrap_or_else(Name::login);
        let seed = args.seed.unwrap_or_else(Seed::fresh);
        let mut context = Context::new(store, Box::new(SystemClock), name, seed);
        context.is_attended = is_attended();
        context.adviser.outside = settings.engine.clone().map(OutsideEngine::new);
        context.engine = settings.engine;
        let front_end = FrontEnd::new(LivePicture::new(args.svg, viewer), runner, surface);
        Ok(Self { context, front_end, remembered: settings.game })
    }

    /// A network that was given is also the one that analyses.
    pub(super) fn with_net(mut self, net: Net) -> Self {
        self.context.adviser.outside.take_if(|_| net.is_given());
        self.context.adviser.net = net;
        self
    }

    pub(super) fn run_menu(args: SessionArgs, net: &NetArg) -> Result<()> {
        let net = net.load()?;
        let mut app = Self::new(args, JobRunner::default(), None)?.with_net(net);
        Menu::new(&mut app.front_end, &mut app.context, app.remembered, scope()).run()
    }

    pub(super) fn run(mut self, activity: Activity) -> Result<()> {
        self.front_end.run(activity, &mut self.context)
    }
}

/// A script's games must not depend on, or change, what a person chose.
fn scope() -> Scope {
    if is_attended() { Scope::Everything } else { Scope::Personal }
}
