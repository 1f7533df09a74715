//! The settings that make a rank, and the player that follows them.

use super::master::Master;
use super::pie::PieAware;
use super::sampling::Sampling;
use super::{Decision, Player};
use crate::limits::Limits;
use crate::net::Net;
use crate::rng::Rng;
use crate::rules::Game;
use crate::search::Parameters;

/// Each count is a mean: a fraction is rounded up or down at random for each move.
#[derive(Clone, Debug)]
pub(crate) struct Skill {
    pub(crate) net: Net,
    /// The cells that it notices, in a move with no search.
    pub(crate) cells: f32,
    /// The positions that it searches.
    pub(crate) nodes: f32,
}

impl Player for Skill {
    /// It remembers nothing and reads no clock, so its move depends on the game and the generator alone.
    fn choose(&mut self, game: &Game, limits: &Limits, rng: &mut Rng) -> Decision {
        let (net, nodes) = (self.net.clone(), rng.round(self.nodes) as u64);
        let limits = &Limits { nodes: Some(nodes), stop: limits.stop.clone(), ..Limits::default() };
        match nodes {
            0 => PieAware(Sampling { net, cells: self.cells }).choose(game, limits, rng),
            _ => Master::new(net, Parameters::STRONG).choose(game, limits, rng),
        }
    }
}
