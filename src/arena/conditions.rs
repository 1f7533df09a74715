//! What a match is played under: its players, their colours and each game's opening.

use super::entrant::Entrant;
use crate::limits::Limits;
use crate::net::Net;
use crate::players::balanced_openings;
use crate::rng::{Rng, Seed};
use crate::rules::{ByColor, Cell, Color, PieRule, Size};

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

/// `count` openings for Red: every single stone, the nearly fair ones first; then those again,
/// each with a random reply. Under the pie rule the second move is the player's own. A longer
/// match begins with the openings of a shorter one.
pub(super) fn varied(size: Size, pie_rule: PieRule, count: usize, seed: Seed) -> Vec<Vec<Cell>> {
    let mut rng = Rng::new(seed);
    let fair = balanced_openings(size, Color::Red);
    let mut firsts: Vec<Cell> = size.cells().iter().collect();
    rng.shuffle(&mut firsts);
    firsts.sort_by_key(|&cell| !fair.contains(cell));
    let mut openings: Vec<Vec<Cell>> = firsts.iter().map(|&first| vec![first]).collect();
    if pie_rule == PieRule::Off && count > openings.len() {
        let replies =
            |first: Cell| (size.cells() - first.into()).iter().map(move |reply| vec![first, reply]);
        let mut pairs: Vec<_> = firsts.into_iter().flat_map(replies).collect();
        rng.shuffle(&mut pairs);
        openings.append(&mut pairs);
    }
    openings.into_iter().cycle().take(count).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn openings_differ_and_a_longer_match_extends_a_shorter() {
        let of = |count| varied(Size::of::<5>(), PieRule::Off, count, Seed(1));
        assert_eq!(of(200).iter().collect::<HashSet<_>>().len(), 200);
        assert_eq!(of(200)[..10], of(10));
    }
}
