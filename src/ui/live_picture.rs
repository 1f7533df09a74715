//! The picture file that follows the game, and the viewer that shows it.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{io, thread};

use super::output::{shown_path, warn};
use super::terminal::is_attended;
use crate::store::settings::Viewer;
use crate::system::atomic;
use crate::system::child::{CommandLine, OwnedChild, open_detached};
use crate::system::lock::Lock;

const USUAL_NAME: &str = "current_hex_board.svg";
/// eog drops a change that arrives while it is still loading the one before.
pub(crate) const VIEWER_PACE: Duration = Duration::from_millis(300);

/// Each reload makes a viewer blink, so figures that only drift are written this much later.
const DRIFT_DELAY: Duration = Duration::from_millis(1500);

pub(crate) struct LivePicture {
    requested: Option<PathBuf>,
    file: File,
    viewer: Viewer,
    /// Our own viewer, which closes when this is dropped.
    child: Option<(OwnedChild, CommandLine)>,
    is_watched: bool,
    drawn: String,
    /// A newer picture, which waits until the viewer is ready for it.
    waiting: Option<String>,
    /// Whether that is only a refinement of the one that is drawn.
    can_wait: bool,
    notices: Vec<Notice>,
    next_write: Instant,
    has_warned: bool,
}

/// Something about the picture that the player should be told.
pub(super) enum Notice {
    WrittenTo(PathBuf),
    Note(String),
    Warning(String),
}

enum File {
    NotYet,
    Claimed { path: PathBuf, _lock: Lock },
    Unwritable,
}

impl LivePicture {
    pub(crate) fn new(requested: Option<PathBuf>, viewer: Viewer) -> Self {
        Self {
            requested,
            file: File::NotYet,
            viewer,
            child: None,
            is_watched: false,
            drawn: String::new(),
            waiting: None,
            can_wait: false,
            notices: Vec::new(),
            next_write: Instant::now(),
            has_warned: false,
        }
    }

    /// Shows the first picture of a game or lesson, and says where it is. A viewer of our own that
    /// has been closed is opened again.
    pub(super) fn open(&mut self, svg: String) {
        let is_first = matches!(self.file, File::NotYet);
        if is_first {
            self.file = self.claim(&svg);
            self.drawn.clone_from(&svg);
        }
        self.update(svg);
        if is_first || self.child.take_if(|(child, _)| child.has_ended()).is_some() {
            self.start_viewer();
        }
        if let File::Claimed { path, .. } = &self.file {
            self.notices.push(Notice::WrittenTo(path.clone()));
        }
    }

    /// The `view` command, which opens a viewer even if none was wanted at first.
    pub(super) fn view(&mut self) {
        let File::Claimed { path, .. } = &self.file else {
            return self.note("There is no live picture to show.".to_owned());
        };
        let path = shown_path(path);
        if self.child.as_ref().is_some_and(|(child, _)| !child.has_ended()) {
            return self.note(format!("The viewer is still open on {path}"));
        }
        if self.viewer == Viewer::None {
            self.viewer = Viewer::System;
        }
        self.start_viewer();
        let words = if self.is_watched {
            "Opening"
        } else {
            "No viewer can be opened here. The picture is"
        };
        self.note(format!("{words} {path}"));
    }

    /// The picture is written by the next [`Self::flush`].
    pub(super) fn update(&mut self, svg: String) {
        self.check_viewer();
        // Each reload resets a viewer's zoom, so an unchanged picture is not written.
        (self.waiting, self.can_wait) = ((svg != self.drawn).then_some(svg), false);
    }

    /// The same for a picture of the same position, which is due less soon.
    pub(super) fn refine(&mut self, svg: String) {
        let can_wait = self.can_wait || self.waiting.is_none();
        self.update(svg);
        self.can_wait = can_wait;
    }

    /// When a waiting picture can be written without a wait.
    pub(super) fn due(&self) -> Option<Instant> {
        self.waiting
            .as_ref()
            .map(|_| self.next_write + if self.can_wait { DRIFT_DELAY } else { Duration::ZERO })
    }

    /// Writes the waiting picture, once it is due.
    pub(super) fn flush(&mut self) {
        let (Some(svg), File::Claimed { path, .. }) = (self.waiting.take(), &self.file) else {
            return;
        };
        match atomic::write_from(self.next_write, path, &svg) {
            Ok(()) => self.drawn = svg,
            Err(_) if self.has_warned => {}
            Err(cause) => {
                self.warn(format!("cannot write the picture {}: {cause}", path.display()));
                self.has_warned = true;
            }
        }
        self.mark_written();
    }

    pub(super) fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    fn note(&mut self, text: String) {
        self.notices.push(Notice::Note(text));
    }

    fn warn(&mut self, text: String) {
        self.notices.push(Notice::Warning(text));
    }

    fn mark_written(&mut self) {
        self.next_write =
            Instant::now() + if self.is_watched { VIEWER_PACE } else { Duration::ZERO };
    }

    fn claim(&mut self, svg: &str) -> File {
        let wanted = &self.requested.clone().unwrap_or_else(|| USUAL_NAME.into());
        let mut claimed = write_first_free(wanted, svg);
        if let (Err(cause), None) = (&claimed, &self.requested) {
            self.note(format!(
                "The picture goes to a temporary folder, since this one refuses it: {cause}"
            ));
            let folder = tempfile::Builder::new().prefix("hex-").tempdir();
            claimed =
                folder.and_then(|folder| write_first_free(&folder.keep().join(USUAL_NAME), svg));
        }
        match claimed {
            Ok((path, lock)) => {
                if path.file_name() != wanted.file_name() {
                    self.note(format!(
                        "Another game is using {}, so this one takes another name.",
                        shown_path(wanted)
                    ));
                }
                File::Claimed { path, _lock: lock }
            }
            Err(cause) => {
                self.warn(format!(
                    "cannot write the picture {}: {cause}; going on without it",
                    wanted.display()
                ));
                File::Unwritable
            }
        }
    }

    fn start_viewer(&mut self) {
        let File::Claimed { path, .. } = &self.file else {
            return;
        };
        let started = match &self.viewer {
            Viewer::Command(line) => {
                let mut command = line.command();
                command.arg(path);
                let child = OwnedChild::spawn(command, Stdio::null);
                let child =
                    child.map_err(|cause| format!("cannot start the viewer {line}: {cause}"));
                child.map(|child| self.child = Some((child, line.clone())))
            }
            Viewer::System if is_attended() && has_display() => {
                open_detached(path).map_err(|cause| {
                    format!("cannot start the system viewer: {cause}; try --viewer COMMAND")
                })
            }
            Viewer::System | Viewer::None => return,
        };
        self.is_watched = started.is_ok();
        started.unwrap_or_else(|complaint| self.warn(complaint));
        self.mark_written();
    }

    fn check_viewer(&mut self) {
        if let Some((_, line)) = self.child.take_if(|(child, _)| child.has_failed()) {
            self.warn(format!("the viewer {line} ended with an error"));
            self.is_watched = false;
        }
    }
}

impl Drop for LivePicture {
    /// Lets our viewer load the last picture before it is closed.
    fn drop(&mut self) {
        self.flush();
        if self.child.is_some() {
            thread::sleep(self.next_write.saturating_duration_since(Instant::now()));
            self.check_viewer();
        }
        for notice in self.take_notices() {
            if let Notice::Warning(text) = notice {
                warn(&text);
            }
        }
    }
}

/// Writes to `wanted`, or to `name_2.svg` and so on if other games hold the names before.
fn write_first_free(wanted: &Path, svg: &str) -> io::Result<(PathBuf, Lock)> {
    let wanted = std::path::absolute(wanted)?;
    let mut path = wanted.clone();
    let mut number = 1;
    loop {
        if let Some(lock) = Lock::try_claim(&path)? {
            return atomic::write(&path, svg).map(|()| (path, lock));
        }
        number += 1;
        let mut name = wanted.file_stem().unwrap_or_default().to_owned();
        name.push(format!("_{number}.svg"));
        path.set_file_name(name);
    }
}

/// With no display, xdg-open falls back on text browsers, which would steal the typed moves.
fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_own_desktop = cfg!(any(windows, target_os = "macos"));
    has_own_desktop || ["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME"].into_iter().any(is_set)
}
