//! A person's own engine as an [`Analyst`].

use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::client::{Fault, Peer, PeerSpec};
use super::opinion::Dialect;
use crate::budget::Budget;
use crate::limits::Limits;
use crate::rules::Position;
use crate::search::node::Proven;
use crate::search::{Analysis, Analyst, Goal};
use crate::solver::Solver;
use crate::system::child::CommandLine;
use crate::system::exit::lock;

/// A search with no limit goes in turns. Each is twice as long as the last, up to the second time.
const TURNS: (Duration, Duration) = (Duration::from_secs(3), Duration::from_secs(24));
/// The positions that our solver examines before the engine is asked, times the free cells.
const PROOF_EFFORT: u64 = 5_000;

/// Its clones take turns at one process, which starts when it is first needed, and after a fault.
#[derive(Clone)]
pub(crate) struct OutsideEngine(Arc<Shared>);

struct Shared {
    command: CommandLine,
    name: OnceLock<String>,
    /// Held by whoever is next, so that one user cannot take turn after turn.
    queue: Mutex<()>,
    running: Mutex<Option<(Peer, Dialect)>>,
}

impl OutsideEngine {
    pub(crate) fn new(command: CommandLine) -> Self {
        let (name, queue, running) = Default::default();
        Self(Arc::new(Shared { command, name, queue, running }))
    }

    pub(crate) fn command(&self) -> &CommandLine {
        &self.0.command
    }

    /// As it gave it, or `None` until it has loaded.
    pub(crate) fn name(&self) -> Option<&str> {
        self.0.name.get().map(String::as_str)
    }

    /// Also returns whether another user was waiting at the end.
    fn take_turn(
        &self,
        position: &Position,
        limits: &Limits,
        report: &mut dyn FnMut(&Analysis),
    ) -> Result<(Analysis, bool)> {
        let place = lock(&self.0.queue);
        let mut running = lock(&self.0.running);
        drop(place);
        anyhow::ensure!(!limits.stop.is_raised(), "it was stopped before its turn");
        let mut examine = || {
            let (mut peer, dialect) = running.take().map_or_else(|| self.start(position), Ok)?;
            let analysis = dialect.examine(&mut peer, position, &Budget::new(limits), report)?;
            *running = Some((peer, dialect));
            Ok(analysis)
        };
        let analysis = examine().map_err(|fault: Fault| anyhow!("your engine {fault}"))?;
        Ok((analysis, self.0.queue.try_lock().is_err()))
    }

    fn start(&self, position: &Position) -> Result<(Peer, Dialect), Fault> {
        let mut peer = Peer::start(&PeerSpec::of(self.0.command.clone()))?;
        let dialect = Dialect::of(&mut peer)?;
        peer.set_up(position)?;
        self.0.name.get_or_init(|| peer.name.clone());
        Ok((peer, dialect))
    }
}

impl Analyst for OutsideEngine {
    fn examine(
        &mut self,
        position: &Position,
        _: Goal,
        limits: &Limits,
        report: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis> {
        let nodes = Some(PROOF_EFFORT / position.free().len().max(1) as u64);
        let brief = Limits { nodes, stop: limits.stop.clone(), ..Limits::default() };
        let known = Solver::new().solve(position, &brief);
        if let Some(winner) = known.winner {
            let proof = Proven::for_mover(position, winner);
            return Ok(Analysis::proven(proof, known.best_move, known.nodes));
        }
        if limits.time.is_some() || limits.nodes.is_some() {
            return Ok(self.take_turn(position, limits, report)?.0);
        }
        let (mut time, mut visits) = (TURNS.0, 0);
        loop {
            let turn = Limits { time: Some(time), ..limits.clone() };
            let (analysis, is_shared) = self.take_turn(position, &turn, report)?;
            report(&analysis);
            let rested = Instant::now() + if is_shared { time } else { Duration::ZERO };
            while Instant::now() < rested && !limits.stop.is_raised() {
                thread::sleep(Duration::from_millis(50));
            }
            let is_settled = std::mem::replace(&mut visits, analysis.nodes) == analysis.nodes;
            if limits.stop.is_raised() || is_settled {
                return Ok(analysis);
            }
            time = TURNS.1.min(2 * time);
        }
    }
}
