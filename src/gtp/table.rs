//! The board as a controller sees it: either colour may move at any time.

use crate::format::Record;
use crate::format::event::{Action, Event};
use crate::rules::{Color, Game, IllegalMove, Move, PieRule, Position, Size};

#[derive(Clone)]
pub(super) struct Table {
    position: Position,
    /// Each event that `undo` can take back, with the position before it.
    history: Vec<(Position, Event)>,
    resigned: Option<Color>,
}

impl Table {
    pub(super) fn new(size: Size) -> Self {
        Self { position: Position::empty(size, Color::Red), history: Vec::new(), resigned: None }
    }

    pub(super) fn of_record(record: &Record) -> Self {
        let undoable = record.moves().into_iter().filter(|step| step.stone().is_some());
        Self {
            position: record.position(),
            history: undoable.map(|step| (step.before, step.event)).collect(),
            resigned: record.outcome().map(|outcome| !outcome.winner),
        }
    }

    pub(super) fn position(&self) -> &Position {
        &self.position
    }

    pub(super) fn winner(&self) -> Option<Color> {
        self.position.winner().or(self.resigned.map(|loser| !loser))
    }

    pub(super) fn play(&mut self, event: Event) -> Result<(), IllegalMove> {
        let places = matches!(event.action, Action::Place(_));
        let before = if places { self.seen_by(event.color) } else { self.position };
        if event.action.is_swap() && before.with_to_move(event.color).swappable().is_none() {
            return Err(IllegalMove::SwapOutOfTurn);
        }
        self.position = event.apply(before)?;
        // HexGui sends no `undo` for the events that leave the stones alone.
        if places || event.action == Action::SwapPieces {
            self.history.push((before, event));
            self.resigned = None;
        } else if event.action.gives_up() {
            self.resigned.get_or_insert(event.color);
        }
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Option<()> {
        (self.position, _) = self.history.pop()?;
        self.resigned = None;
        Some(())
    }

    /// The game in which `color` is to move. Only Black's opening can be swapped, because a lone
    /// white stone is how HexGui sends a swap that has already happened.
    pub(super) fn game(&self, color: Color, pie_rule: PieRule) -> Game {
        let position = self.seen_by(color).with_to_move(color);
        if let [(start, Event { color: Color::Red, action: Action::Place(cell) })] =
            self.history[..]
        {
            let mut game = Game::new(start.with_to_move(Color::Red), pie_rule);
            if game.play(Move::Place(cell)).is_ok() && *game.position() == position {
                return game;
            }
        }
        Game::new(position, pie_rule)
    }

    /// The stones when `mover` moves next. benzene's tools say `swap-pieces` and mean sides, which
    /// shows when the colour that swapped moves again.
    fn seen_by(&self, mover: Color) -> Position {
        match self.history.last() {
            Some(&(before, Event { color, action: Action::SwapPieces }))
                if color == mover && self.position.to_move() != mover =>
            {
                before
            }
            _ => self.position,
        }
    }
}
