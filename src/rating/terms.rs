//! How the board and the first move change the odds of a game.

use crate::players::rating_table::Elo;
use crate::rules::{Color, Game, PieRule, Size};

/// What a board of `side` or more does to a game. `hex bench boards` measures the two factors.
struct Effect {
    side: usize,
    /// Whoever opens without the pie rule plays as if their rating were so many times as high.
    opening: f64,
    /// How much a difference in rating counts.
    sharpness: f64,
}

const EFFECTS: [Effect; 6] = [
    Effect { side: 0, opening: 1.59, sharpness: 0.37 },
    Effect { side: 6, opening: 1.27, sharpness: 0.55 },
    Effect { side: 7, opening: 1.22, sharpness: 0.72 },
    Effect { side: 9, opening: 1.08, sharpness: 0.96 },
    Effect { side: 11, opening: 1.02, sharpness: 1.07 },
    Effect { side: 13, opening: 1.03, sharpness: 1.24 },
];

/// The most that wins can show on the boards where a winning line can be learnt by heart.
const CEILINGS: [(usize, Elo); 3] = [(5, Elo(1000.0)), (6, Elo(1900.0)), (7, Elo(2600.0))];

/// The conditions of a game, from the rated player's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    pub(crate) size: Size,
    pub(crate) opener: Opener,
}

/// Who has the advantage of the first stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opener {
    Player,
    Opponent,
    /// The pie rule takes it away.
    Neither,
}

impl Terms {
    pub(crate) fn of(game: &Game, player: Color) -> Self {
        let opener = match game.pie_rule() {
            PieRule::On => Opener::Neither,
            PieRule::Off if game.start().to_move() == player => Opener::Player,
            PieRule::Off => Opener::Opponent,
        };
        Self { size: game.start().size(), opener }
    }

    /// The player has an even game against an opponent whose rating is so many times their own.
    pub(super) fn advantage(self) -> f64 {
        match self.opener {
            Opener::Player => self.effect().opening,
            Opener::Opponent => 1.0 / self.effect().opening,
            Opener::Neither => 1.0,
        }
    }

    pub(super) fn sharpness(self) -> f64 {
        self.effect().sharpness
    }

    pub(super) fn ceiling(self) -> Elo {
        let found = CEILINGS.into_iter().find(|&(side, _)| self.size.side() <= side);
        found.map_or(Elo(f64::INFINITY), |(_, ceiling)| ceiling)
    }

    fn effect(self) -> &'static Effect {
        EFFECTS.iter().rfind(|effect| effect.side <= self.size.side()).unwrap_or(&EFFECTS[0])
    }
}
