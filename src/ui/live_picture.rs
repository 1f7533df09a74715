//! The picture file that follows the game, and the viewer that shows it.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::output::{shown_path, warn};
use super::terminal::is_attended;
use crate::store::settings::Viewer;
use crate::system::atomic;
use crate::system::child::{CommandLine, OwnedChild};
use crate::system::lock::Lock;

const USUAL_NAME: &str = "current_hex_board.svg";
/// eog drops a change that arrives while it is still loading the one before.
pub(crate) const VIEWER_PACE: Duration = Duration::from_millis(300);

pub(crate) struct LivePicture {
    requested: Option<PathBuf>,
    file: File,
    viewer: Viewer,
    /// Our own viewer, which closes when this is dropped.
    child: Option<(OwnedChild, CommandLine)>,
    is_watched: bool,
    drawn: String,
    next_write: Instant,
    has_warned: bool,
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
            next_write: Instant::now(),
            has_warned: false,
        }
    }

    /// Shows the first picture of a game or lesson, and says where it is.
    pub(crate) fn open(&mut self, svg: &str) -> Result<()> {
        if let File::NotYet = self.file {
            self.file = self.claim(svg)?;
            svg.clone_into(&mut self.drawn);
            self.start_viewer();
            self.mark_written();
        }
        self.update(svg);
        match &self.file {
            File::Claimed { path, .. } => say!("Live picture: {}", shown_path(path)),
            _ => Ok(()),
        }
    }

    pub(crate) fn update(&mut self, svg: &str) {
        self.check_viewer();
        // Each reload resets a viewer's zoom, so an unchanged picture is not written.
        let (File::Claimed { path, .. }, true) = (&self.file, svg != self.drawn) else {
            return;
        };
        match atomic::write_from(self.next_write, path, svg) {
            Ok(()) => svg.clone_into(&mut self.drawn),
            Err(_) if self.has_warned => {}
            Err(cause) => {
                warn(&format!("cannot write the picture {}: {cause}", path.display()));
                self.has_warned = true;
            }
        }
        self.mark_written();
    }

    /// Whether a viewer will close when the program ends.
    pub(crate) fn owns_viewer(&self) -> bool {
        self.child.is_some()
    }

    fn mark_written(&mut self) {
        self.next_write =
            Instant::now() + if self.is_watched { VIEWER_PACE } else { Duration::ZERO };
    }

    fn claim(&self, svg: &str) -> Result<File> {
        let wanted = self.requested.as_deref().unwrap_or(Path::new(USUAL_NAME));
        let mut claimed = write_first_free(wanted, svg);
        if let (Err(cause), None) = (&claimed, &self.requested) {
            say!("The picture goes to a temporary folder, since this one refuses it: {cause}")?;
            let folder = tempfile::Builder::new().prefix("hex-").tempdir();
            claimed =
                folder.and_then(|folder| write_first_free(&folder.keep().join(USUAL_NAME), svg));
        }
        Ok(match claimed {
            Ok((path, lock)) => {
                if path.file_name() != wanted.file_name() {
                    say!(
                        "Another game is using {}, so this one takes another name.",
                        shown_path(wanted)
                    )?;
                }
                File::Claimed { path, _lock: lock }
            }
            Err(cause) => {
                warn(&format!(
                    "cannot write the picture {}: {cause}; going on without it",
                    wanted.display()
                ));
                File::Unwritable
            }
        })
    }

    fn start_viewer(&mut self) {
        let File::Claimed { path, .. } = &self.file else {
            return;
        };
        match &self.viewer {
            Viewer::Command(line) => {
                let mut command = line.command();
                command.arg(path);
                match OwnedChild::spawn(command, Stdio::null) {
                    Ok(child) => self.child = Some((child, line.clone())),
                    Err(cause) => warn(&format!("cannot start the viewer {line}: {cause}")),
                }
                self.is_watched = self.child.is_some();
            }
            Viewer::System if is_attended() && has_display() => {
                let opened = opener::open(path).inspect_err(|cause| {
                    warn(&format!("cannot start the system viewer: {cause}; try --viewer COMMAND"));
                });
                self.is_watched = opened.is_ok();
            }
            Viewer::System | Viewer::None => {}
        }
    }

    fn check_viewer(&mut self) {
        if let Some((_, line)) = self.child.take_if(|(child, _)| child.has_failed()) {
            warn(&format!("the viewer {line} ended with an error"));
            self.is_watched = false;
        }
    }
}

impl Drop for LivePicture {
    /// Lets our viewer load the last picture before it is closed.
    fn drop(&mut self) {
        if self.owns_viewer() {
            thread::sleep(self.next_write.saturating_duration_since(Instant::now()));
            self.check_viewer();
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
