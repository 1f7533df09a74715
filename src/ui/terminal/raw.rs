//! Taking the terminal over, and giving it back however the program ends.

use std::io::{self, stdout};
use std::sync::{Mutex, Once};
use std::time::Duration;

use crossterm::cursor::Show;
use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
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
        // Otherwise a panic's message would vanish with the alternate screen.
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                give_back();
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

    /// The next key, click or resize, unless `patience` ends first.
    pub(in crate::ui) fn next_event(
        &self,
        patience: Option<Duration>,
    ) -> io::Result<Option<Event>> {
        // With no time at all, crossterm does not even look.
        match patience.map(|time| event::poll(time.max(Duration::from_millis(1)))) {
            Some(Ok(false)) => Ok(None),
            Some(Err(cause)) => Err(cause),
            Some(Ok(true)) | None => event::read().map(Some),
        }
    }
}

fn take(extent: Extent) -> io::Result<()> {
    *lock(&TAKEN) = Some(extent);
    enable_raw_mode()?;
    match extent {
        Extent::Keyboard => Ok(()),
        Extent::Screen => execute!(stdout(), EnterAlternateScreen, EnableMouseCapture),
    }
}

fn give_back() {
    let taken = lock(&TAKEN).take();
    if taken == Some(Extent::Screen) {
        let _ = execute!(stdout(), DisableMouseCapture, LeaveAlternateScreen, Show);
    }
    let _ = disable_raw_mode();
}
