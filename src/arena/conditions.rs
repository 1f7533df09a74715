//! What a match is played under, its two players, and which colour each has in a game.

use super::entrant::Entrant;
use crate::limits::Limits;
use crate::net::Net;
use crate::rng::Seed;
use crate::rules::{ByColor, PieRule, Size};

/// Everything that decides a match's games.
pub(crate) struct Match {
    /// A, then B.
    pub(crate) entrants: [Entrant; 2],
    pub(crate) size: Size,
    pub(crate) games: usize,
    pub(crate) pie_rule: PieRule,
    /// Whether a game ends as soon as a quick solve proves it.
    pub(crate) adjudicate: bool,
    /// For our own levels.
    pub(crate) net: Net,
    /// For our own levels. Its stop flag abandons the games under way.
    pub(crate) limits: Limits,
    pub(crate) seed: Seed,
}

/// One of the two players of a match, whichever colour it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    A,
    B,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::A, Self::B];

    /// Each opening is played twice running, and A has Red the first time.
    pub(super) fn by_color(game_number: usize) -> ByColor<Self> {
        ByColor { red: Self::BOTH[game_number % 2], blue: Self::BOTH[1 - game_number % 2] }
    }

    pub(crate) fn letter(self) -> &'static str {
        match self {
            Self::A => "A",
            Self::B => "B",
        }
    }
}
