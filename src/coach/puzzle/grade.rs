//! How hard a puzzle is.

use std::fmt;
use std::str::FromStr;

use crate::limits::Limits;
use crate::players::Level;
use crate::players::rating_table::Elo;
use crate::rng::{Rng, Seed};
use crate::rules::{Cell, Game, Move, PieRule, Position, Size};
use crate::theory;

/// How hard the winning move is to find. From the fourth on, Hard misses it on a larger board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    /// Hard, which looks three moves ahead, finds it.
    Shallow = 1,
    /// Hard misses it; once it is played, bridges and templates show the win.
    Hidden = 2,
    /// Hard misses it, and even then the win has to be read out.
    Deep = 3,
    Board7 = 4,
    Board9 = 5,
    Board11 = 6,
    /// On 9x9 or larger, and the first choice of Master's network loses. Several moves may win.
    Expert = 7,
}

impl Grade {
    pub(crate) const ALL: [Self; 7] = [
        Self::Shallow,
        Self::Hidden,
        Self::Deep,
        Self::Board7,
        Self::Board9,
        Self::Board11,
        Self::Expert,
    ];
    /// Those whose puzzles can be found while the player waits.
    pub(super) const ENDLESS: [Self; 3] = [Self::Shallow, Self::Hidden, Self::Deep];

    /// The others.
    pub(crate) const COLLECTED: [Self; 4] =
        [Self::Board7, Self::Board9, Self::Board11, Self::Expert];

    /// Its board. The highest grade has others too.
    pub(crate) fn size(self) -> Size {
        match self {
            Self::Shallow => Size::of::<5>(),
            Self::Hidden | Self::Deep => Size::of::<6>(),
            Self::Board7 => Size::of::<7>(),
            Self::Board9 => Size::of::<9>(),
            Self::Board11 => Size::of::<11>(),
            Self::Expert => Size::of::<13>(),
        }
    }

    /// The mean of its puzzles in the collection, which also stands for each that is made afresh.
    pub(crate) fn rating(self) -> Elo {
        Elo(match self {
            Self::Shallow => 860.0,
            Self::Hidden => 1380.0,
            Self::Deep => 1670.0,
            Self::Board7 => 1400.0,
            Self::Board9 => 1350.0,
            Self::Board11 => 1370.0,
            Self::Expert => 2410.0,
        })
    }

    /// Whether `answer`, the winning move in `position`, is as hard to find as this grade says.
    pub(super) fn fits(self, position: &Position, answer: Cell) -> bool {
        let game = Game::new(*position, PieRule::Off);
        let guess = Level::Hard.player().choose(&game, &Limits::default(), &mut Rng::new(Seed(0)));
        let is_found = guess.chosen == Move::Place(answer);
        let is_plain_afterwards =
            || position.play(answer).is_ok_and(|after| theory::analyze(&after).decided.is_some());
        match self {
            Self::Shallow => is_found,
            Self::Hidden => !is_found && is_plain_afterwards(),
            Self::Deep | Self::Expert => !is_found && !is_plain_afterwards(),
            Self::Board7 | Self::Board9 | Self::Board11 => !is_found,
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (*self as u8).fmt(f)
    }
}

impl FromStr for Grade {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut grades = Self::ALL.into_iter();
        grades.find(|grade| grade.to_string() == text).ok_or("the grades are 1 to 7")
    }
}
