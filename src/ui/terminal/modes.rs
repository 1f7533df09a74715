//! The terminal's line settings, which must be left as they were found.

pub(super) use imp::{by_key, preserve};

#[cfg(unix)]
mod imp {
    use std::io::stdin;

    use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};

    use crate::system::exit::Cleanup;
    use crate::ui::terminal::keyboard::is_attended;

    /// Puts today's settings back when the result is dropped, or on a signal.
    pub(crate) fn preserve() -> Option<Cleanup> {
        let found = tcgetattr(stdin()).ok().filter(|_| is_attended())?;
        Some(Cleanup::new(move || {
            let _ = tcsetattr(stdin(), OptionalActions::Now, &found);
        }))
    }

    /// Stops echoing and gathering lines until the result is dropped. console does so only while
    /// it waits for one key, so a fast paste would be echoed twice between keys.
    pub(crate) fn by_key() -> Option<Cleanup> {
        let restore = preserve()?;
        let mut settings = tcgetattr(stdin()).ok()?;
        settings.local_modes -= LocalModes::ECHO | LocalModes::ICANON;
        tcsetattr(stdin(), OptionalActions::Now, &settings).ok()?;
        Some(restore)
    }
}

#[cfg(not(unix))]
mod imp {
    use crate::system::exit::Cleanup;

    pub(crate) fn preserve() -> Option<Cleanup> {
        None
    }

    pub(crate) fn by_key() -> Option<Cleanup> {
        None
    }
}
