//! Our levels and other engines, as one kind of player.

use std::time::Duration;
use std::{fmt, io};

use crate::format::event::Action;
use crate::gtp::{Fault, Peer, PeerSpec};
use crate::limits::Limits;
use crate::net::Net;
use crate::players::{Opponent, Player, Random};
use crate::rng::Rng;
use crate::rules::{Color, Game, Position, Size};

/// Who plays a side for the computer, in a match or against a person.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Entrant {
    Ours(Opponent),
    Random,
    Engine(PeerSpec),
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ours(opponent) => f.write_str(&opponent.name()),
            Self::Random => f.write_str("random"),
            Self::Engine(spec) => write!(f, "gtp:{}", spec.command),
        }
    }
}

/// An entrant at the board.
pub(crate) struct Contestant {
    pub(crate) entrant: Entrant,
    running: Option<Running>,
}

enum Running {
    Player(Box<dyn Player>),
    Engine(Box<Peer>),
}

impl Contestant {
    pub(crate) fn new(entrant: Entrant) -> Self {
        Self { entrant, running: None }
    }

    /// Gets ready for a new game. Our own players start afresh, so that a game does not depend on
    /// which games its thread played before.
    pub(crate) fn prepare(&mut self, size: Size, net: &Net) -> Result<(), Fault> {
        self.running = Some(match (&self.entrant, self.running.take()) {
            (Entrant::Ours(opponent), _) => Running::Player(opponent.player_with(net)),
            (Entrant::Random, _) => Running::Player(Box::new(Random)),
            (Entrant::Engine(spec), running) => {
                let mut peer = match running {
                    Some(Running::Engine(peer)) => peer,
                    _ => Box::new(Peer::start(spec)?),
                };
                peer.set_up(&Position::empty(size, Color::Red))?;
                Running::Engine(peer)
            }
        });
        Ok(())
    }

    pub(crate) fn choose(
        &mut self,
        game: &Game,
        limits: &Limits,
        rng: &mut Rng,
    ) -> Result<Action, Fault> {
        match &mut self.running {
            Some(Running::Player(player)) => Ok(player.choose(game, limits, rng).chosen.into()),
            Some(Running::Engine(peer)) => peer.genmove(game),
            None => Err(Fault::NotStarted(io::ErrorKind::NotConnected.into())),
        }
    }

    /// An outside engine's is the one that it gives.
    pub(crate) fn name(&self) -> String {
        match &self.running {
            Some(Running::Engine(peer)) => peer.name.clone(),
            _ => self.entrant.to_string(),
        }
    }

    /// An outside engine does not see the limits that our own players are given.
    pub(crate) fn suggest_time(&mut self, time: Duration) -> Result<(), Fault> {
        match &mut self.running {
            Some(Running::Engine(peer)) => peer.suggest_time(time),
            _ => Ok(()),
        }
    }

    /// Ends a faulty engine; the next game starts another.
    pub(super) fn dismiss(&mut self) {
        self.running = None;
    }
}
