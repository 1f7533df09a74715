//! Driving another engine, which may hang, die or lie.

use std::convert::Infallible;
use std::io::{self, Write};
use std::process::{ChildStdin, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::coordinates::Coordinates;
use super::pipes::{LastWords, drain_stderr, forward_lines};
use crate::format::event::{Action, color_name, parse_color};
use crate::format::text::{excerpt, quoted};
use crate::rules::{Cell, Color, Game, IllegalMove, Position, Size};
use crate::system::child::{CommandLine, OwnedChild};
use crate::system::clock::Stopwatch;
use crate::system::exit::lock;

/// Engines load networks, patterns and books when they start, and when they are given a board.
const START_UP: Duration = Duration::from_secs(300);
const LONGEST_NAME: usize = 24;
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

impl PeerSpec {
    /// For an engine that a person waits for.
    pub(crate) fn of(command: CommandLine) -> Self {
        Self { command, setup: Vec::new(), patience: Duration::from_secs(30) }
    }

    /// The same, for one that is to take `time` for each move.
    pub(crate) fn playing(command: CommandLine, time: Duration) -> Self {
        let spec = Self::of(command);
        Self { patience: spec.patience + 2 * time, ..spec }
    }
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
    #[error("answered {} with {}, which makes no sense{last_words}", quoted(.command), quoted(.reply))]
    Garbled { command: String, reply: String, last_words: LastWords },
    #[error("cannot analyze: it knows neither kata-analyze nor mohex-values")]
    NoAnalysis,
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
    /// Known once it has been given a board.
    board: Option<(Size, Coordinates)>,
    /// As it gives it.
    pub(crate) name: String,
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
            board: None,
            name: String::new(),
            _child: child,
        };
        peer.loading(|peer| {
            peer.name = excerpt(&peer.offer("name")?.unwrap_or_default(), LONGEST_NAME);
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
        let deadline = self.deadline();
        let first = self.begin_reply(command, deadline)?;
        self.finish_reply(command, first, deadline)
    }

    /// Sends a command whose reply goes on until it is stopped, which is when `take` says that a
    /// line is the last that it wants.
    pub(super) fn stream(
        &mut self,
        command: &str,
        mut take: impl FnMut(&Self, &str) -> Result<bool, Fault>,
    ) -> Result<(), Fault> {
        let mut line = self.begin_reply(command, self.deadline())?;
        if line.starts_with('?') {
            return self.finish_reply(command, line, self.deadline()).map(drop);
        }
        line.remove(0);
        while line.trim().is_empty() || !take(self, &line)? {
            line = self.next_line(command, self.deadline())?;
            if line.trim().is_empty() {
                return Ok(());
            }
        }
        self.offer("stop").map(drop)
    }

    fn deadline(&self) -> Duration {
        self.stopwatch.elapsed() + self.patience
    }

    /// Returns the reply's first line.
    fn begin_reply(&mut self, command: &str, deadline: Duration) -> Result<String, Fault> {
        // If the engine has gone, what it printed first is still to be read.
        let was_sent = self.input.write_all(format!("{command}\n").as_bytes()).is_ok();
        loop {
            match self.next_line(command, deadline)? {
                line if was_sent && line.starts_with(['=', '?']) => return Ok(line),
                // The rest of an analysis that was stopped explains no later fault.
                line if line.starts_with("info ") => {}
                line => lock(&self.last_words).push(&line),
            }
        }
    }

    fn finish_reply(
        &mut self,
        command: &str,
        mut reply: String,
        deadline: Duration,
    ) -> Result<String, Fault> {
        loop {
            match self.next_line(command, deadline)? {
                line if line.trim().is_empty() => break,
                line if reply.len() < LONGEST_REPLY => reply.extend(["\n", &line]),
                _ => return Err(self.hung(command)),
            }
        }
        let text = reply[1..].trim().to_owned();
        match reply.starts_with('=') {
            true => Ok(text),
            false => Err(Fault::Refused { command: command.to_owned(), reply: text }),
        }
    }

    fn next_line(&self, command: &str, deadline: Duration) -> Result<String, Fault> {
        while let Some(left) = deadline.checked_sub(self.stopwatch.elapsed()) {
            match self.lines.recv_timeout(left) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.died(command)),
            }
        }
        Err(self.hung(command))
    }

    pub(super) fn garbled(&self, command: &str, reply: &str) -> Fault {
        let (command, reply) = (command.to_owned(), reply.to_owned());
        Fault::Garbled { command, reply, last_words: self.take_last_words() }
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

    /// Sends a command that the engine need not know, and returns its reply if it did.
    pub(super) fn offer(&mut self, command: &str) -> Result<Option<String>, Fault> {
        match self.ask(command) {
            Err(Fault::Refused { .. }) => Ok(None),
            other => other.map(Some),
        }
    }

    /// Asks for `time` a move, in KataHex's words and in MoHex's.
    pub(crate) fn suggest_time(&mut self, time: Duration) -> Result<(), Fault> {
        self.offer(&format!("time_settings 0 {} 1", time.as_secs_f64().ceil()))?;
        self.offer(&format!("param_mohex max_time {}", time.as_secs_f64())).map(drop)
    }

    /// The cell that the engine means by `name`.
    pub(super) fn cell(&self, name: &str) -> Option<Cell> {
        self.board.and_then(|(size, coordinates)| coordinates.cell(name, size))
    }

    /// Gives the engine an empty board, then the stones of `position`.
    pub(crate) fn set_up(&mut self, position: &Position) -> Result<(), Fault> {
        self.loading(|peer| {
            // KataHex loads its network again for a board.
            if peer.board.is_none_or(|(size, _)| size != position.size()) {
                peer.resize(position.size())?;
            }
            peer.ask("clear_board").map(drop)
        })?;
        self.shown = Some(Position::empty(position.size(), Color::Red));
        self.catch_up(position)
    }

    fn resize(&mut self, size: Size) -> Result<(), Fault> {
        let side = size.side();
        if self.offer(&format!("boardsize {side} {side}"))?.is_none() {
            self.ask(&format!("boardsize {side}"))?;
        }
        self.ask("clear_board")?;
        // A1 is no cell of the doubled grid, though many of our other names are.
        let is_usual = self.offer("play black a1")?.is_some();
        let coordinates = if is_usual { Coordinates::Usual } else { Coordinates::Doubled };
        self.board = Some((size, coordinates));
        Ok(())
    }

    /// Sends the stones that the engine lacks, alternating so that the mover's come early.
    pub(super) fn catch_up(&mut self, position: &Position) -> Result<(), Fault> {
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
        let coordinates = self.board.map_or(Coordinates::Usual, |(_, coordinates)| coordinates);
        for (_, color, cell) in missing.into_iter().rev() {
            let name = coordinates.name(cell, position.size());
            self.ask(&format!("play {} {name}", color_name(color)))?;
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
        let may_swap = game.can_swap() && self.offer("param_game allow_swap 1")?.is_some();
        let reply = self.ask(&format!("genmove {}", color_name(position.to_move())))?;
        if may_swap {
            self.ask("param_game allow_swap 0")?;
        }
        let word = Action::parse(&reply).filter(|action| !matches!(action, Action::Place(_)));
        let chosen = match word.or_else(|| self.cell(&reply).map(Action::Place)) {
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
