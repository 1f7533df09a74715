//! The thread that reads keys, clicks and pastes, so that no input can hold up the screen.

use std::io;
use std::sync::mpsc::{Sender, channel};
use std::thread;

use crossterm::event::Event;

use super::abilities::Reply;

pub(in crate::ui) enum Arrival {
    /// The answer to one request.
    Read(io::Result<Vec<Event>>),
    #[cfg_attr(not(unix), expect(dead_code, reason = "a console sends a resize among its keys"))]
    Resize,
    #[cfg_attr(not(unix), expect(dead_code, reason = "a console is not asked"))]
    Reply(Reply),
}

/// It reads only on request, so that what is typed while no question is open stays with the terminal.
pub(in crate::ui) struct Reader {
    requests: Sender<()>,
    is_reading: bool,
}

impl Reader {
    pub(in crate::ui) fn start(
        deliver: impl Fn(Arrival) + Clone + Send + 'static,
    ) -> io::Result<Self> {
        let mut read = source(deliver.clone())?;
        let (requests, requested) = channel();
        let serve = move || requested.iter().for_each(|()| deliver(Arrival::Read(read())));
        thread::Builder::new().spawn(serve)?;
        Ok(Self { requests, is_reading: false })
    }

    pub(in crate::ui) fn request(&mut self) {
        if !std::mem::replace(&mut self.is_reading, true) {
            let _ = self.requests.send(());
        }
    }

    pub(in crate::ui) fn is_reading(&self) -> bool {
        self.is_reading
    }

    pub(in crate::ui) fn note_arrival(&mut self) {
        self.is_reading = false;
    }
}

#[cfg(not(unix))]
fn source(_: impl Fn(Arrival)) -> io::Result<impl FnMut() -> io::Result<Vec<Event>>> {
    Ok(|| crossterm::event::read().map(|event| vec![event]))
}

/// crossterm's own reader lets an unfinished escape sequence swallow the next key, and spins on a
/// terminal that has hung up.
#[cfg(unix)]
fn source(
    deliver: impl Fn(Arrival) + Clone + Send + 'static,
) -> io::Result<impl FnMut() -> io::Result<Vec<Event>>> {
    use std::io::{ErrorKind, IsTerminal, Read, stdin};
    use std::time::{Duration, Instant};

    let mut resizes = signal_hook::iterator::Signals::new([signal_hook::consts::SIGWINCH])?;
    let on_resize = deliver.clone();
    thread::Builder::new()
        .spawn(move || resizes.forever().for_each(|_| on_resize(Arrival::Resize)))?;
    let (mut decoder, mut bytes) = (super::sequences::Decoder::default(), vec![0; 1 << 16]);
    Ok(move || {
        let asked = Instant::now();
        loop {
            return match stdin().read(&mut bytes) {
                Ok(0) if !stdin().is_terminal() => Err(io::Error::other("the terminal has gone")),
                // Ctrl+D, while the terminal was gathering lines.
                Ok(0) => Ok(decoder.decode(b"\x04", asked.elapsed())),
                Ok(count) => {
                    let events = decoder.decode(&bytes[..count], asked.elapsed());
                    decoder.replies.drain(..).map(Arrival::Reply).for_each(&deliver);
                    Ok(events)
                }
                Err(error)
                    if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock) =>
                {
                    thread::sleep(Duration::from_millis(20));
                    continue;
                }
                Err(error) => Err(error),
            };
        }
    })
}
