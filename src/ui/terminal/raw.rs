//! Taking the terminal over, and giving it back however the program ends.

use std::io::{self, stdout};
use std::sync::{Mutex, Once};

use crossterm::cursor::Show;
use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste,
    EnableFocusChange, EnableMouseCapture,
};
use crossterm::execute;
use crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};

use crate::system::exit::{Cleanup, lock};

/// How much of the terminal is taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::ui) enum Extent {
    Keyboard,
    /// Also the mouse, and the alternate screen.
    Screen,
}

static TAKEN: Mutex<Option<Extent>> = Mutex::new(None);

/// Gives the terminal back when it is dropped, at a signal, or at a panic.
pub(in crate::ui) struct RawMode {
    extent: Extent,
    _restore: Cleanup,
}

impl RawMode {
    pub(in crate::ui) fn enter(extent: Extent) -> io::Result<Self> {
        static HOOK: Once = Once::new();
        // Otherwise a panic's message would vanish with the alternate screen. A job's panic ends
        // only that job.
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                if std::thread::current().name() == Some("main") {
                    give_back();
                }
                report(panic);
            }));
        });
        let mode = Self { extent, _restore: Cleanup::new(give_back) };
        take(extent).map(|()| mode)
    }

    /// False once a signal has begun to end the program, after which nothing may be drawn.
    pub(in crate::ui) fn is_held(&self) -> bool {
        *lock(&TAKEN) == Some(self.extent)
    }

    /// Does what Ctrl+Z does outside raw mode, and returns after `fg`.
    pub(in crate::ui) fn suspend(&self) -> io::Result<()> {
        give_back();
        #[cfg(unix)]
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        take(self.extent)
    }
}

fn take(extent: Extent) -> io::Result<()> {
    *lock(&TAKEN) = Some(extent);
    enable_raw_mode()?;
    // An old Windows console cannot mark a paste, and does without.
    let _ = execute!(stdout(), EnableBracketedPaste);
    match extent {
        Extent::Keyboard => Ok(()),
        Extent::Screen => {
            execute!(stdout(), EnterAlternateScreen, EnableMouseCapture, EnableFocusChange)
        }
    }
}

fn give_back() {
    let Some(extent) = lock(&TAKEN).take() else {
        return;
    };
    if extent == Extent::Screen {
        let _ =
            execute!(stdout(), DisableFocusChange, DisableMouseCapture, LeaveAlternateScreen, Show);
    }
    let _ = execute!(stdout(), DisableBracketedPaste);
    let _ = disable_raw_mode();
}
