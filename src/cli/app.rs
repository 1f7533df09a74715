//! Wires the sessions to a store, a clock and a front end, by the flags and the settings.

use std::path::Path;

use anyhow::{Result, bail};

use super::args::{BadUsage, NetArg, SessionArgs};
use crate::limits::all_threads;
use crate::rng::Seed;
use crate::session::{Activity, Context, JobRunner};
use crate::store::settings::{GameSettings, Scope, Viewer};
use crate::store::{Name, Store};
use crate::system::clock::SystemClock;
use crate::ui::front_end::FrontEnd;
use crate::ui::live_picture::LivePicture;
use crate::ui::menu::Menu;
use crate::ui::output::warn;
use crate::ui::output_format::objection_to_picture;
use crate::ui::terminal::is_attended;

pub(super) struct App {
    pub(super) context: Context,
    pub(super) front_end: FrontEnd,
    remembered: GameSettings,
}

impl App {
    /// For a command, which takes only the name and the viewer from the settings. `input` is
    /// the file that it starts from.
    pub(super) fn new(args: SessionArgs, runner: JobRunner, input: Option<&Path>) -> Result<Self> {
        Self::with_scope(args, runner, input, Scope::Personal)
    }

    pub(super) fn run_menu(args: SessionArgs, net: &NetArg) -> Result<()> {
        // A script's games must not depend on, or change, what a person chose.
        let scope = if is_attended() { Scope::Everything } else { Scope::Personal };
        let runner = JobRunner::new(all_threads(), net.load()?);
        let mut app = Self::with_scope(args, runner, None, scope)?;
        Menu::new(&mut app.front_end, &mut app.context, app.remembered, scope).run()
    }

    pub(super) fn run(mut self, activity: Activity) -> Result<()> {
        self.front_end.run(activity, &mut self.context)
    }

    /// Flags win over the settings.
    fn with_scope(
        args: SessionArgs,
        runner: JobRunner,
        input: Option<&Path>,
        scope: Scope,
    ) -> Result<Self> {
        if let Some(path) = &args.svg
            && let Some(objection) = objection_to_picture(path, input)
        {
            bail!(BadUsage(format!("--svg cannot replace {}: {objection}", path.display())));
        }
        let store = Store::open();
        let (settings, complaints) = store.settings.load(scope);
        complaints.iter().for_each(|complaint| warn(complaint));
        let viewer = match (args.no_viewer, args.viewer) {
            (true, _) => Viewer::None,
            (_, Some(command)) => Viewer::Command(command),
            _ => settings.viewer,
        };
        let name = args.name.or(settings.name).unwrap_or_else(Name::login);
        let seed = args.seed.unwrap_or_else(Seed::fresh);
        let mut context = Context::new(store, Box::new(SystemClock), name, seed);
        context.is_attended = is_attended();
        context.has_other_net = runner.has_other_net();
        Ok(Self {
            context,
            front_end: FrontEnd::new(
                LivePicture::new(args.svg, viewer),
                runner,
                args.plain || settings.is_plain,
            ),
            remembered: settings.game,
        })
    }
}
