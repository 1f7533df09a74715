//! Why a game earns no points.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unranked {
    Undo,
    Help,
    FromAnotherGame,
    SmallBoard,
    ShortMoveTime,
    TwoPlayers,
    OtherNet,
    Handicap,
    /// It takes the place of any other reason.
    Coached,
}

impl Unranked {
    /// Each reason, its word in a file, and its words on the screen.
    const ALL: [(Self, &str, &str); 9] = [
        (Self::Undo, "undo", "a move was taken back"),
        (Self::Help, "help", "it was played with help"),
        (Self::FromAnotherGame, "from-game", "it began from another game"),
        (Self::SmallBoard, "small-board", "the board is under 5x5"),
        (Self::ShortMoveTime, "short-time", "the computer has under 1 s a move"),
        (Self::TwoPlayers, "two-players", "points are for beating the computer"),
        (Self::OtherNet, "other-net", "the computer's network is not the built-in one"),
        (Self::Handicap, "handicap", "it has a handicap"),
        (Self::Coached, "coach", "a coach checks each move"),
    ];

    pub(super) fn word(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub(super) fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().find(|entry| entry.1 == word).map(|entry| entry.0)
    }
}

impl fmt::Display for Unranked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::ALL[*self as usize].2)
    }
}
