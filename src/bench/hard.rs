//! How fast Hard moves, alone or beside another engine.

use std::time::{Duration, Instant};

use crate::gtp::{Fault, Peer};
use crate::limits::Limits;
use crate::players::{Decision, Level};
use crate::rng::{Rng, Seed};
use crate::rules::{Color, Game, Move, PieRule, Position, Size};

const ORACLE: &str = include_str!("../../tests/data/oracle.tsv");

/// The sizes whose oracle rows are timed.
pub(crate) const SIZES: [Size; 2] = [Size::of::<7>(), Size::of::<11>()];

/// Totals over some positions.
#[derive(Clone, Copy, Default)]
pub(crate) struct Timing {
    pub(crate) positions: u32,
    pub(crate) nodes: u64,
    pub(crate) total: Duration,
    pub(crate) slowest: Duration,
    pub(crate) peer_total: Duration,
    /// The positions in which the peer chose Hard's move.
    pub(crate) peer_agreed: u32,
}

impl Timing {
    /// Times Hard in one more position, then the peer. Setting up the peer's board is not timed.
    pub(crate) fn add(&mut self, position: Position, peer: Option<&mut Peer>) -> Result<(), Fault> {
        let game = Game::new(position, PieRule::Off);
        let started = Instant::now();
        let decision = decide(Level::Hard, &game, &mut Rng::new(Seed(0)));
        let spent = started.elapsed();
        self.positions += 1;
        self.nodes += decision.nodes;
        self.total += spent;
        self.slowest = self.slowest.max(spent);
        if let Some(peer) = peer {
            peer.set_up(&position)?;
            let started = Instant::now();
            self.peer_agreed += u32::from(peer.genmove(&game)? == decision.chosen.into());
            self.peer_total += started.elapsed();
        }
        Ok(())
    }
}

fn decide(level: Level, game: &Game, rng: &mut Rng) -> Decision {
    level.player().choose(game, &Limits::default(), rng)
}

pub(crate) fn oracle_positions(size: Size) -> Vec<Position> {
    let lines =
        ORACLE.lines().map(|line| line.split('\t').skip(1).take(2).collect::<Vec<_>>().join(" "));
    let positions = lines.filter_map(|line| line.parse::<Position>().ok());
    positions.filter(|position| position.size() == size).collect()
}

/// Every position that Hard faces in a seeded game against each weaker level.
pub(crate) fn game_positions(size: Size) -> Vec<Position> {
    let mut rng = Rng::new(Seed(1));
    let mut positions = Vec::new();
    for opponent in [Level::Beginner, Level::Easy, Level::Medium] {
        let mut game = Game::new(Position::empty(size, Color::Red), PieRule::Off);
        while game.outcome().is_none() {
            let hard_to_move = game.position().to_move() == Color::Blue;
            positions.extend(hard_to_move.then_some(*game.position()));
            let level = if hard_to_move { Level::Hard } else { opponent };
            let chosen: Move = decide(level, &game, &mut rng).chosen;
            if game.play(chosen).is_err() {
                break;
            }
        }
    }
    positions
}
