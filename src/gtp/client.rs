//! Driving another engine, which may hang, die or lie.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::io::{self, BufReader, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fmt, thread};

use crate::format::event::{Action, color_name, parse_color};
use crate::format::text::{excerpt, quoted};
use crate::rules::{Color, Game, IllegalMove, Position};
use crate::system::child::{CommandLine, OwnedChild};
use crate::system::clock::Stopwatch;
use crate::system::exit::lock;
use crate::system::input::read_line;

/// Engines load networks, patterns and books when they start, and when they are given a board.
const START_UP: Duration = Duration::from_secs(300);
const LONGEST_REPLY: usize = 1 << 20;
/// A dead engine's children may hold its stderr open, so the wait for its end is bounded.
const LONGEST_STDERR_WAIT: Duration = Duration::from_secs(1);

/// How to start an engine.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PeerSpec {
    pub(crate) command: CommandLine,
    /// Sent after each start.
    pub(crate) setup: Vec<String>,
    /// How long a reply may take before the engine counts as hung.
    pub(crate) patience: Duration,
}

/// What an engine did wrong.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("could not be started: {0}")]
    NotStarted(io::Error),
    #[error("could not be started by {}: {cause}", quoted(.command))]
    NotRun { command: String, cause: io::Error },
    #[error("died at {}{last_words}", quoted(.command))]
    Died { command: String, last_words: LastWords },
    #[error("hung at {}{last_words}", quoted(.command))]
    Hung { command: String, last_words: LastWords },
    #[error("refused {}: {}", quoted(.command), quoted(.reply))]
    Refused { command: String, reply: String },
    #[error("answered {}, which is no move", quoted(.0))]
    Nonsense(String),
    #[error("made an illegal move: {0}")]
    Illegal(#[from] IllegalMove),
    /// Two engines could pass for ever.
    #[error("passed in reply to a pass")]
    SecondPass,
}

/// A running engine. After a [`Fault`], start a new one.
pub(crate) struct Peer {
    input: ChildStdin,
    lines: Receiver<String>,
    last_words: Arc<Mutex<LastWords>>,
    /// Disconnects when the engine's stderr ends.
    stderr_open: Receiver<Infallible>,
    patience: Duration,
    /// The engine is not to blame for the time in which we were suspended.
    stopwatch: Stopwatch,
    /// The stones on the engine's board, when they are known.
    shown: Option<Position>,
    _child: OwnedChild,
}

impl Peer {
    pub(crate) fn start(spec: &PeerSpec) -> Result<Self, Fault> {
        let child = OwnedChild::spawn(spec.command.command(), Stdio::piped)
            .map_err(|cause| Fault::NotRun { command: spec.command.to_string(), cause })?;
        let pipes = child.take_pipes().ok_or(io::Error::from(io::ErrorKind::BrokenPipe));
        let (input, output, errors) = pipes.map_err(Fault::NotStarted)?;
        let last_words = Arc::default();
        let mut peer = Self {
            input,
            lines: forward_lines(output).map_err(Fault::NotStarted)?,
            stderr_open: drain_stderr(errors, Arc::clone(&last_words))
                .map_err(Fault::NotStarted)?,
            last_words,
            patience: spec.patience,
            stopwatch: Stopwatch::start(),
            shown: None,
            _child: child,
        };
        peer.loading(|peer| {
            peer.offer("name")?;
            spec.setup.iter().try_for_each(|line| peer.ask(line).map(drop))
        })?;
        Ok(peer)
    }

    /// Gives `commands` the time for starting up.
    fn loading(
        &mut self,
        commands: impl FnOnce(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let usual = self.patience;
        self.patience = usual.max(START_UP);
        let result = commands(self);
        self.patience = usual;
        result
    }

    /// Sends one command, and returns the text of its `=` reply.
    pub(crate) fn ask(&mut self, command: &str) -> Result<String, Fault> {
        let deadline = self.stopwatch.elapsed() + self.patience;
        // If the engine has gone, what it printed first is still to be read.
        let was_sent = self.input.write_all(format!("{command}\n").as_bytes()).is_ok();
        let mut reply = String::new();
        loop {
            let Some(left) = deadline.checked_sub(self.stopwatch.elapsed()) else {
                return Err(self.hung(command));
            };
            match self.lines.recv_timeout(left) {
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.died(command)),
                Ok(line) if reply.is_empty() && !(was_sent && line.starts_with(['=', '?'])) => {
                    lock(&self.last_words).push(&line);
                }
                Ok(line) if line.trim().is_empty() => break,
                Ok(line) if reply.len() < LONGEST_REPLY => reply.extend([&line, "\n"]),
                _ => return Err(self.hung(command)),
            }
        }
        let text = reply[1..].trim().to_owned();
        match reply.starts_with('=') {
            true => Ok(text),
            false => Err(Fault::Refused { command: command.to_owned(), reply: text }),
        }
    }

    fn died(&self, command: &str) -> Fault {
        let _ = self.stderr_open.recv_timeout(LONGEST_STDERR_WAIT);
        Fault::Died { command: command.to_owned(), last_words: self.take_last_words() }
    }

    fn hung(&self, command: &str) -> Fault {
        Fault::Hung { command: command.to_owned(), last_words: self.take_last_words() }
    }

    fn take_last_words(&self) -> LastWords {
        std::mem::take(&mut lock(&self.last_words))
    }

    /// Sends a command that the engine need not know, and says whether it did.
    fn offer(&mut self, command: &str) -> Result<bool, Fault> {
        match self.ask(command) {
            Err(Fault::Refused { .. }) => Ok(false),
            other => other.map(|_| true),
        }
    }

    /// Gives the engine an empty board, then the stones of `position`.
    pub(crate) fn set_up(&mut self, position: &Position) -> Result<(), Fault> {
        let side = position.size().side();
        self.loading(|peer| {
            if !peer.offer(&format!("boardsize {side} {side}"))? {
                peer.ask(&format!("boardsize {side}"))?;
            }
            peer.ask("clear_board").map(drop)
        })?;
        self.shown = Some(Position::empty(position.size(), Color::Red));
        self.catch_up(position)
    }

    /// Sends the stones that the engine lacks, alternating so that the mover's come early.
    fn catch_up(&mut self, position: &Position) -> Result<(), Fault> {
        let leads_here = |shown: &Position| {
            let kept = |color| (shown.stones(color) - position.stones(color)).is_empty();
            shown.size() == position.size() && Color::ALL.into_iter().all(kept)
        };
        let Some(shown) = self.shown.take().filter(leads_here) else {
            return self.set_up(position);
        };
        let mut missing = Vec::new();
        for color in [!position.to_move(), position.to_move()] {
            let stones = position.stones(color) - shown.stones(color);
            missing.extend(stones.iter().enumerate().map(|(round, cell)| (round, color, cell)));
        }
        missing.sort_by_key(|&(round, ..)| round);
        for (_, color, cell) in missing.into_iter().rev() {
            self.ask(&format!("play {} {cell:#}", color_name(color)))?;
        }
        self.shown = Some(*position);
        Ok(())
    }

    /// Who wins on the engine's board, if its solver says.
    pub(crate) fn solve(&mut self, mover: Color) -> Result<Option<Color>, Fault> {
        let reply = self.ask(&format!("dfpn-solve-state {}", color_name(mover)))?;
        Ok(parse_color(&reply))
    }

    /// The engine's answer: a move, which may not be legal, or a pass.
    pub(crate) fn genmove(&mut self, game: &Game) -> Result<Action, Fault> {
        let position = game.position();
        self.catch_up(position)?;
        let may_swap = game.can_swap() && self.offer("param_game allow_swap 1")?;
        let reply = self.ask(&format!("genmove {}", color_name(position.to_move())))?;
        if may_swap {
            self.ask("param_game allow_swap 0")?;
        }
        let chosen = match Action::parse(&reply) {
            // The two swaps lead to mirror images of one game.
            Some(Action::SwapSides) => Some(Action::SwapPieces),
            Some(Action::Forfeit) => Some(Action::Resign),
            // KataHex sometimes spells it so.
            None if reply.eq_ignore_ascii_case("pss") => Some(Action::Pass),
            action => action,
        };
        // Engines differ on what a swap or a pass does to their board, so then it is sent afresh.
        self.shown = match chosen {
            Some(Action::Place(cell)) => position.play(cell).ok(),
            _ => None,
        };
        chosen.ok_or(Fault::Nonsense(reply))
    }
}

/// Reads on another thread, so that a wait for a line can time out.
fn forward_lines(output: ChildStdout) -> io::Result<Receiver<String>> {
    let (sender, lines) = sync_channel(64);
    thread::Builder::new().spawn(move || {
        let mut output = BufReader::new(output);
        while read_line(&mut output).is_some_and(|line| sender.send(line).is_ok()) {}
    })?;
    Ok(lines)
}

/// Drains an engine's stderr, so that it never blocks on a full pipe. The receiver that is returned
/// disconnects at the stream's end.
fn drain_stderr(
    errors: ChildStderr,
    last_words: Arc<Mutex<LastWords>>,
) -> io::Result<Receiver<Infallible>> {
    let (sender, is_open) = channel();
    thread::Builder::new().spawn(move || {
        let mut errors = BufReader::new(errors);
        while let Some(line) = read_line(&mut errors) {
            lock(&last_words).push(&line);
        }
        drop(sender);
    })?;
    Ok(is_open)
}

const LINES: usize = 3;
const COLUMNS: usize = 200;

/// Displayed as a clause to follow a fault, or as nothing if the engine was silent.
#[derive(Debug, Default)]
pub(crate) struct LastWords(VecDeque<String>);

impl LastWords {
    pub(super) fn push(&mut self, line: &str) {
        if line.trim().is_empty() {
            return;
        }
        if self.0.len() == LINES {
            self.0.pop_front();
        }
        self.0.push_back(excerpt(line.trim(), COLUMNS));
    }
}

impl fmt::Display for LastWords {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "; its last words: ";
        for line in &self.0 {
            write!(f, "{separator}{line}")?;
            separator = " | ";
        }
        Ok(())
    }
}
