//! The board as a controller sees it: either colour may move at any time.

use crate::format::Record;
use crate::format::event::{Action, Event};
use crate::rules::history::History;
use crate::rules::{Color, Game, IllegalMove, Move, PieRule, Position, Size};

pub(super) struct ControllerBoard {
    /// Only the events that `undo` takes back. HexGui sends none for those that leave the stones alone.
    history: History<Event>,
    resigned: Option<Color>,
}

impl ControllerBoard {
    pub(super) fn new(size: Size) -> Self {
        Self { history: History::new(Position::empty(size, Color::Red)), resigned: None }
    }

    pub(super) fn of_record(record: &Record) -> Self {
        let (mut history, played) = (History::new(record.position()), record.history());
        for (before, event) in played.steps().filter(|&(_, event)| moves_stones(event)) {
            history.set_position(before);
            history.push(event, *played.position());
        }
        Self { history, resigned: record.outcome().map(|outcome| !outcome.winner) }
    }

    pub(super) fn position(&self) -> &Position {
        self.history.position()
    }

    pub(super) fn winner(&self) -> Option<Color> {
        self.position().winner().or(self.resigned.map(|loser| !loser))
    }

    pub(super) fn play(&mut self, event: Event) -> Result<(), IllegalMove> {
        let places = matches!(event.action, Action::Place(_));
        let before = if places { self.seen_by(event.color) } else { *self.position() };
        if event.action.is_swap() && before.with_to_move(event.color).swappable().is_none() {
            return Err(IllegalMove::SwapOutOfTurn);
        }
        let after = event.apply(before)?;
        if moves_stones(event) {
            self.history.set_position(before);
            self.history.push(event, after);
            self.resigned = None;
        } else {
            self.history.set_position(after);
        }
        if event.action.gives_up() {
            self.resigned.get_or_insert(event.color);
        }
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Option<Event> {
        self.history.undo().inspect(|_| self.resigned = None)
    }

    /// The game in which `color` is to move, with the stones that were last placed in turn, since the
    /// ranks look around those. Only Black's opening can be swapped, because a lone white stone is how
    /// HexGui sends a swap that has already happened.
    pub(super) fn game(&self, color: Color, pie_rule: PieRule) -> Game {
        let position = self.seen_by(color).with_to_move(color);
        let (mut start, mut stones) = (position, Vec::new());
        for (before, event) in self.history.steps().rev() {
            let before = before.with_to_move(event.color);
            let Action::Place(cell) = event.action else { break };
            let is_white_opening = event.color == Color::Blue && before.occupied().is_empty();
            if is_white_opening || before.play(cell) != Ok(start) {
                break;
            }
            start = before;
            stones.push(Move::Place(cell));
        }
        let mut game = Game::new(start, pie_rule);
        match stones.into_iter().rev().try_for_each(|stone| game.play(stone)) {
            Ok(()) => game,
            Err(_) => Game::new(position, pie_rule),
        }
    }

    /// The stones when `mover` moves next. benzene's tools say `swap-pieces` and mean sides, which
    /// shows when the colour that swapped moves again.
    fn seen_by(&self, mover: Color) -> Position {
        match self.history.steps().next_back() {
            Some((before, Event { color, action: Action::SwapPieces }))
                if color == mover && self.position().to_move() != mover =>
            {
                before
            }
            _ => *self.position(),
        }
    }
}

fn moves_stones(event: Event) -> bool {
    matches!(event.action, Action::Place(_) | Action::SwapPieces)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::cell;

    #[test]
    fn a_player_is_told_the_stones_that_were_placed_in_turn() {
        let mut board = ControllerBoard::new(Size::STANDARD);
        let stones = [(Color::Red, "a1"), (Color::Red, "b2"), (Color::Blue, "c3")];
        for (color, name) in stones {
            board.play(Event { color, action: Action::Place(cell(name)) }).unwrap();
        }
        let game = board.game(Color::Red, PieRule::On);
        assert_eq!(game.moves(), ["b2", "c3"].map(|name| Move::Place(cell(name))));
        assert_eq!(game.position(), board.position());
        assert_eq!(board.game(Color::Blue, PieRule::On).moves(), []);
    }
}
