//! The two players of a match, and which colour each has in a game.

use crate::rules::ByColor;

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
