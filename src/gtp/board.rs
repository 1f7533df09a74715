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

    /// The game in which `color` is to move. Only Black's opening can be swapped, because a lone
    /// white stone is how HexGui sends a swap that has already happened.
    pub(super) fn game(&self, color: Color, pie_rule: PieRule) -> Game {
        let position = self.seen_by(color).with_to_move(color);
        if let [Event { color: Color::Red, action: Action::Place(cell) }] = *self.history.moves() {
            let mut game = Game::new(self.history.start().with_to_move(Color::Red), pie_rule);
            if game.play(Move::Place(cell)).is_ok() && *game.position() == position {
                return game;
            }
        }
        Game::new(position, pie_rule)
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
