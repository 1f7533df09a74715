//! Our levels and other engines, as one kind of player.

use std::fmt;

use crate::gtp::{Fault, Peer, PeerSpec};
use crate::limits::Limits;
use crate::players::{Level, Player, Random};
use crate::rng::Rng;
use crate::rules::{Color, Game, Move, Position, Size};

/// Who is entered in a match.
#[derive(Clone, Debug)]
pub(crate) enum Entrant {
    Level(Level),
    Random,
    Engine(PeerSpec),
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => f.write_str(level.name()),
            Self::Random => f.write_str("random"),
            Self::Engine(spec) => write!(f, "gtp:{}", spec.command),
        }
    }
}

/// An entrant at the board.
pub(crate) struct Contestant<'a> {
    entrant: &'a Entrant,
    mind: Option<Mind>,
}

enum Mind {
    Ours(Box<dyn Player>),
    Theirs(Box<Peer>),
}

impl<'a> Contestant<'a> {
    pub(super) fn new(entrant: &'a Entrant) -> Self {
        Self { entrant, mind: None }
    }

    /// Gets ready for a new game. Our own players start afresh, so that a game does not depend on
    /// which games its thread played before.
    pub(super) fn prepare(&mut self, size: Size) -> Result<(), Fault> {
        self.mind = Some(match (self.entrant, self.mind.take()) {
            (Entrant::Level(level), _) => Mind::Ours(level.player()),
            (Entrant::Random, _) => Mind::Ours(Box::new(Random)),
            (Entrant::Engine(spec), running) => {
                let mut peer = match running {
                    Some(Mind::Theirs(peer)) => peer,
                    _ => Box::new(Peer::start(spec)?),
                };
                peer.set_up(&Position::empty(size, Color::Red))?;
                Mind::Theirs(peer)
            }
        });
        Ok(())
    }

    pub(super) fn choose(
        &mut self,
        game: &Game,
        limits: &Limits,
        rng: &mut Rng,
    ) -> Result<Move, Fault> {
        match &mut self.mind {
            Some(Mind::Ours(player)) => Ok(player.choose(game, limits, rng).chosen),
            Some(Mind::Theirs(peer)) => peer.genmove(game),
            None => Err(Fault::Died("start".to_owned())),
        }
    }

    /// Ends a faulty engine; the next game starts another.
    pub(super) fn dismiss(&mut self) {
        self.mind = None;
    }
}
