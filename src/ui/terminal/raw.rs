//! Taking the terminal over, and giving it back however the program ends.

use std::io::{self, IsTerminal, stdin, stdout};
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use crossterm::cursor::Show;
use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event,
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

/// On a terminal that has hung up, crossterm would spin for ever.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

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
        let deadline = patience.map(|time| Instant::now() + time);
        loop {
            let left = deadline.map_or(LONGEST_WAIT, |deadline| {
                deadline.saturating_duration_since(Instant::now())
            });
            // With no time at all, crossterm does not even look.
            if event::poll(left.clamp(Duration::from_millis(1), LONGEST_WAIT))? {
                return event::read().map(Some);
            }
            if !stdin().is_terminal() {
                return Err(io::Error::other("the terminal has gone"));
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Ok(None);
            }
        }
    }
}

fn take(extent: Extent) -> io::Result<()> {
    *lock(&TAKEN) = Some(extent);
    enable_raw_mode()?;
    match extent {
        Extent::Keyboard => Ok(()),
        Extent::Screen => {
            // An old Windows console cannot mark a paste, and does without.
            let _ = execute!(stdout(), EnableBracketedPaste);
            execute!(stdout(), EnterAlternateScreen, EnableMouseCapture)
        }
    }
}

fn give_back() {
    let taken = lock(&TAKEN).take();
    if taken == Some(Extent::Screen) {
        let _ = execute!(
            stdout(),
            DisableMouseCapture,
            LeaveAlternateScreen,
            Show,
            DisableBracketedPaste
        );
    }
    let _ = disable_raw_mode();
}
