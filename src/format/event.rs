//! What a player does in a record, and the words that other programs use for it.

use std::fmt;

use crate::rules::{Cell, Color, Game, IllegalMove, Move, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Event {
    pub(crate) color: Color,
    pub(crate) action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    Place(Cell),
    /// [`Move::Swap`].
    SwapPieces,
    /// The players exchange colours, and the board stays as it is.
    SwapSides,
    Pass,
    Resign,
    Forfeit,
}

impl Action {
    /// The actions that SGF and the engine protocol write as a word.
    pub(super) const WORDS: [Self; 5] =
        [Self::SwapPieces, Self::SwapSides, Self::Pass, Self::Resign, Self::Forfeit];

    /// Reads a cell or a word, in either case. A bare `swap` exchanges pieces.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let is = |word: &str| word.eq_ignore_ascii_case(text.trim());
        text.parse().ok().map(Self::Place).or_else(|| {
            let named = Self::WORDS.into_iter().find(|action| is(&action.to_string()));
            named.or(is("swap").then_some(Self::SwapPieces))
        })
    }

    /// The move that does the same in a game.
    pub(crate) fn as_move(self) -> Option<Move> {
        match self {
            Self::Place(cell) => Some(Move::Place(cell)),
            Self::SwapPieces => Some(Move::Swap),
            Self::Resign => Some(Move::Resign),
            Self::SwapSides | Self::Pass | Self::Forfeit => None,
        }
    }

    pub(crate) fn is_swap(self) -> bool {
        matches!(self, Self::SwapPieces | Self::SwapSides)
    }

    pub(crate) fn gives_up(self) -> bool {
        matches!(self, Self::Resign | Self::Forfeit)
    }
}

/// `game` after `events`, if each is a legal move by the side whose turn it is.
pub(crate) fn played_in_turn(
    mut game: Game,
    events: impl IntoIterator<Item = Event>,
) -> Option<Game> {
    for event in events {
        let is_in_turn = event.color == game.position().to_move();
        game.play(event.action.as_move().filter(|_| is_in_turn)?).ok()?;
    }
    Some(game)
}

impl From<Move> for Action {
    fn from(played: Move) -> Self {
        match played {
            Move::Place(cell) => Self::Place(cell),
            Move::Swap => Self::SwapPieces,
            Move::Resign => Self::Resign,
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Place(cell) => return cell.fmt(f),
            Self::SwapPieces => "swap-pieces",
            Self::SwapSides => "swap-sides",
            Self::Pass => "pass",
            Self::Resign => "resign",
            Self::Forfeit => "forfeit",
        })
    }
}

impl Event {
    /// The position after this event, whoever was to move.
    pub(crate) fn apply(self, position: Position) -> Result<Position, IllegalMove> {
        let own_turn = position.with_to_move(self.color);
        match self.action {
            Action::Place(cell) => own_turn.play(cell),
            Action::SwapPieces => own_turn.swap(),
            Action::SwapSides => Ok(own_turn),
            Action::Pass => Ok(position.with_to_move(!self.color)),
            Action::Resign | Action::Forfeit => Ok(position),
        }
    }
}

/// Red is Black and Blue is White in every format that others read.
pub(crate) fn sgf_letter(color: Color) -> &'static str {
    match color {
        Color::Red => "B",
        Color::Blue => "W",
    }
}

/// The engine protocol's name for a colour.
pub(crate) fn color_name(color: Color) -> &'static str {
    match color {
        Color::Red => "black",
        Color::Blue => "white",
    }
}

/// Reads `b`, `black`, `w` or `white`, in either case.
pub(crate) fn parse_color(text: &str) -> Option<Color> {
    match text.trim().to_ascii_lowercase().as_str() {
        "b" | "black" => Some(Color::Red),
        "w" | "white" => Some(Color::Blue),
        _ => None,
    }
}
