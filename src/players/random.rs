//! Any free cell: the yardstick for the weakest levels.

use super::{Decision, Player};
use crate::limits::Limits;
use crate::rng::Rng;
use crate::rules::Game;

pub(crate) struct Random;

impl Player for Random {
    fn choose(&mut self, game: &Game, _: &Limits, rng: &mut Rng) -> Decision {
        Decision::place(rng.pick(game.position().free().iter()), 0)
    }
}
