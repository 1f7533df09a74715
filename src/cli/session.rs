//! What lasts from one game to the next in a run: the screen, the picture, the player, the store.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;

use super::args::SessionArgs;
use super::game_source::skipped;
use crate::coach::explain::explain;
use crate::draw::marks::Marks;
use crate::draw::picture;
use crate::limits::{Limits, all_threads};
use crate::rng::{Rng, Seed};
use crate::rules::Position;
use crate::store::progress::Progress;
use crate::store::settings::{Scope, Settings, Viewer};
use crate::store::{FileError, Listed, Name, Store};
use crate::ui::live_picture::LivePicture;
use crate::ui::output::{self, warn};
use crate::ui::terminal::Terminal;

pub(super) struct Session {
    pub(super) terminal: Terminal,
    pub(super) picture: LivePicture,
    pub(super) store: Store,
    pub(super) name: Name,
    pub(super) threads: NonZeroUsize,
    next_seed: Seed,
    named_damage: HashSet<PathBuf>,
    has_warned_of_saving: bool,
}

impl Session {
    /// Flags win over what is `remembered`.
    pub(super) fn new(args: SessionArgs, remembered: &Settings) -> Self {
        let viewer = match (args.no_viewer, args.viewer) {
            (true, _) => Viewer::None,
            (_, Some(command)) => Viewer::Command(command),
            _ => remembered.viewer.clone(),
        };
        Self {
            terminal: Terminal::new(),
            picture: LivePicture::new(args.svg, viewer),
            store: Store::open(),
            name: args.name.or(remembered.name.clone()).unwrap_or_else(Name::login),
            threads: all_threads(),
            next_seed: args.seed.unwrap_or_else(Seed::fresh),
            named_damage: HashSet::new(),
            has_warned_of_saving: false,
        }
    }

    /// A session for a command, which takes only the name and the viewer from the settings.
    pub(super) fn for_command(args: SessionArgs) -> Self {
        Self::new(args, &remembered(Scope::Personal))
    }

    /// The first is `--seed` itself, so that a saved game's seed replays it.
    pub(super) fn take_seed(&mut self) -> Seed {
        let seed = self.next_seed;
        self.next_seed = Rng::new(seed).seed();
        seed
    }

    /// Starts the live picture at this position, and says where it is.
    pub(super) fn open_picture(&mut self, position: &Position, marks: &Marks) -> Result<()> {
        self.picture.open(&picture::draw_live(position, marks))
    }

    /// Shows a position on the terminal and in the live picture.
    pub(super) fn show(&mut self, position: &Position, marks: &Marks) -> Result<()> {
        output::board(position, marks)?;
        self.picture.update(&picture::draw_live(position, marks));
        Ok(())
    }

    /// The saved games, the latest first. Each damaged file is named the first time.
    pub(super) fn saved_games(&mut self) -> Vec<Listed> {
        let (games, damaged) = self.store.games.list();
        for damage in damaged {
            if self.named_damage.insert(damage.path.clone()) {
                warn(&skipped(&damage));
            }
        }
        games
    }

    /// The threads that a search may use, and no other bound.
    pub(super) fn limits(&self) -> Limits {
        Limits { threads: self.threads, ..Limits::default() }
    }

    /// The player's progress; none, with a warning, if it cannot be read.
    pub(super) fn progress(&mut self) -> Progress {
        let loaded = self.store.progress.load(&self.name);
        loaded.unwrap_or_else(|cause| {
            self.stored(Err(cause));
            Progress::default()
        })
    }

    pub(super) fn record_progress(&mut self, change: impl FnOnce(&mut Progress)) {
        self.stored(self.store.progress.update(&self.name, change));
    }

    /// Shows a position with its explanation.
    pub(super) fn explain(&mut self, position: &Position, mut marks: Marks) -> Result<()> {
        explain(position, &mut marks);
        self.show(position, &marks)?;
        output::paragraph(&marks.heading.remark)
    }

    /// Whether something was stored. Only the first failure is reported.
    pub(super) fn stored(&mut self, result: Result<(), FileError>) -> bool {
        if let Err(cause) = &result
            && !std::mem::replace(&mut self.has_warned_of_saving, true)
        {
            warn(&format!("cannot save in {cause}; going on without saving"));
        }
        result.is_ok()
    }
}

/// The stored settings, with a warning for each bad one.
pub(super) fn remembered(scope: Scope) -> Settings {
    let (settings, complaints) = Store::open().settings.load(scope);
    complaints.iter().for_each(|complaint| warn(complaint));
    settings
}
