//! Strong: Master with the small network, on one thread and a small, fixed allowance.

use super::master::Master;
use super::{Decision, Player};
use crate::limits::Limits;
use crate::net::Net;
use crate::rng::Rng;
use crate::rules::Game;
use crate::search::Parameters;

const NODES: u64 = 40;

pub(super) struct Strong(pub(super) Net);

impl Player for Strong {
    /// It remembers nothing, so its move depends on the game and the generator alone.
    fn choose(&mut self, game: &Game, _: &Limits, rng: &mut Rng) -> Decision {
        let limits = Limits { nodes: Some(NODES), ..Limits::default() };
        Master::new(self.0.or(Net::Small), Parameters::STRONG).choose(game, &limits, rng)
    }
}
