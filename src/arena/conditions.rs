//! What a match is played under.

use super::entrant::Entrant;
use crate::limits::Limits;
use crate::net::Net;
use crate::rng::Seed;
use crate::rules::{PieRule, Size};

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
