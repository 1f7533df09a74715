use std::fmt;

use super::history::History;
use super::{Cell, Color, IllegalMove, Position};

/// What a player does on a turn. Displayed as `C3`, `swap` or `resign`; `{:#}` gives `c3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Puts a stone on a free cell.
    Place(Cell),
    /// Takes over the first stone, mirrored, under the pie rule.
    Swap,
    /// Gives up.
    Resign,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(cell) => cell.fmt(f),
            Self::Swap => f.write_str("swap"),
            Self::Resign => f.write_str("resign"),
        }
    }
}

/// Whether the second player may answer the first stone with [`Move::Swap`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PieRule {
    /// No swap.
    #[default]
    Off,
    /// The second player may swap.
    On,
}

impl PieRule {
    /// Whether the move in `position` is one that may be swapped.
    pub(crate) fn covers_move_in(self, position: &Position) -> bool {
        self == Self::On && position.occupied().is_empty()
    }
}

impl From<bool> for PieRule {
    fn from(on: bool) -> Self {
        if on { Self::On } else { Self::Off }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The winner joined its edges.
    Connection,
    /// The loser gave up.
    Resignation,
    /// A record awards the game for another reason, such as time.
    Awarded,
}

/// Who won a game, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// Who won.
    pub winner: Color,
    /// How.
    pub ending: Ending,
}

/// A start position and the legal, alternating moves played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    history: History<Move>,
    pie_rule: PieRule,
}

impl Game {
    /// A game that begins at `start`.
    pub fn new(start: Position, pie_rule: PieRule) -> Self {
        Self { history: History::new(start), pie_rule }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        self.history.start()
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        self.history.position()
    }

    /// Whether this game allows a swap.
    pub(crate) fn pie_rule(&self) -> PieRule {
        self.pie_rule
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        self.history.moves()
    }

    /// The moves so far, each with the colour that made it.
    pub(crate) fn turns(&self) -> impl Iterator<Item = (Color, Move)> {
        let first = self.start().to_move();
        let colors = [first, !first].into_iter().cycle();
        colors.zip(self.moves().iter().copied())
    }

    /// Whether [`Move::Swap`] is legal now.
    pub fn can_swap(&self) -> bool {
        self.after(Move::Swap).is_ok()
    }

    /// The result, once there is one.
    pub fn outcome(&self) -> Option<Outcome> {
        let (winner, ending) = match self.moves().last() {
            Some(Move::Resign) => (!self.position().to_move(), Ending::Resignation),
            _ => (self.position().winner()?, Ending::Connection),
        };
        Some(Outcome { winner, ending })
    }

    /// Makes a move for the side to move. An illegal one changes nothing.
    pub fn play(&mut self, next: Move) -> Result<(), IllegalMove> {
        self.history.push(next, self.after(next)?);
        Ok(())
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        self.history.undo()
    }

    fn after(&self, next: Move) -> Result<Position, IllegalMove> {
        if self.outcome().is_some() {
            return Err(IllegalMove::GameOver);
        }
        if next == Move::Swap {
            if self.pie_rule == PieRule::Off {
                return Err(IllegalMove::NoPieRule);
            }
            if self.moves().len() != 1 {
                return Err(IllegalMove::SwapOutOfTurn);
            }
        }
        let position = *self.position();
        match next {
            Move::Place(cell) => position.play(cell),
            Move::Swap => position.swap(),
            Move::Resign => Ok(position),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Size;
    use crate::testing::cell;

    fn opened(first: Color, pie_rule: PieRule) -> Game {
        let mut game = Game::new(Position::empty(Size::of::<5>(), first), pie_rule);
        game.play(Move::Place(cell("c2"))).unwrap();
        game
    }

    #[test]
    fn a_swap_mirrors_the_stone_whoever_opens() {
        for first in Color::ALL {
            let mut game = opened(first, PieRule::On);
            game.play(Move::Swap).unwrap();
            assert_eq!(game.position().occupied(), cell("b3").into());
            assert_eq!(game.position().stone_at(cell("b3")), Some(!first));
            assert_eq!(game.position().to_move(), first);
            assert_eq!(game.play(Move::Swap), Err(IllegalMove::SwapOutOfTurn));
            assert_eq!(game.undo(), Some(Move::Swap));
            assert_eq!(game, opened(first, PieRule::On));
        }
    }

    #[test]
    fn an_illegal_move_changes_nothing() {
        let mut game = opened(Color::Red, PieRule::Off);
        let (taken, outside) = (cell("c2"), cell("f1"));
        for (next, error) in [
            (Move::Swap, IllegalMove::NoPieRule),
            (Move::Place(taken), IllegalMove::Occupied(taken)),
            (Move::Place(outside), IllegalMove::OffBoard(outside, Size::of::<5>())),
        ] {
            assert_eq!(game.play(next), Err(error));
            assert_eq!(game, opened(Color::Red, PieRule::Off));
        }
    }

    #[test]
    fn resigning_ends_the_game_for_the_side_to_move() {
        let mut game = opened(Color::Red, PieRule::Off);
        game.play(Move::Resign).unwrap();
        assert_eq!(game.outcome().map(|end| end.winner), Some(Color::Red));
        assert_eq!(game.play(Move::Resign), Err(IllegalMove::GameOver));
    }
}
