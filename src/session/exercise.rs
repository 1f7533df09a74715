//! A won position that a learner works through, in a lesson or as a puzzle.

use super::command::Command;
use super::context::Context;
use super::event::{Event, LearningEvent, Refusal};
use super::prompt::Prompt;
use crate::coach::drill::{Drill, Refutation};
use crate::draw::marks::{Marks, Tint};
use crate::rules::{Cell, Position};

/// Where an exercise stands after a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Open,
    Done,
    Skipped,
    Quit,
}

pub(super) struct Exercise {
    drill: Drill,
    /// The picture's caption.
    title: String,
    /// Whether the learner must go on until the chain is complete, or find only one move.
    is_played_out: bool,
    has_slipped: bool,
}

impl Exercise {
    pub(super) fn find_move(position: Position, title: String) -> Self {
        Self { drill: Drill::new(position), title, is_played_out: false, has_slipped: false }
    }

    pub(super) fn play_out(position: Position, title: String) -> Self {
        Self { is_played_out: true, ..Self::find_move(position, title) }
    }

    /// Whether there has been a wrong try, or help.
    pub(super) fn has_slipped(&self) -> bool {
        self.has_slipped
    }

    pub(super) fn prompt(&self) -> Prompt {
        Prompt::Exercise(self.position().to_move())
    }

    pub(super) fn marks(&self) -> Marks {
        let mut marks = Marks::of_position(self.drill.position());
        marks.last_move = self.drill.last_move();
        marks.heading.note.clone_from(&self.title);
        marks
    }

    pub(super) fn command(&mut self, command: Command, context: &mut Context) -> Standing {
        match command {
            Command::Cell(cell) => return self.attempt(cell, context),
            Command::Skip => return Standing::Skipped,
            Command::Quit => return Standing::Quit,
            Command::Hint => {
                self.has_slipped = true;
                let marks = self.marks().with_area(self.drill.winning_moves(), Tint::Good, "wins");
                context.show(self.position(), marks);
            }
            Command::Explain => {
                self.has_slipped = true;
                context.show_explained(self.position(), self.marks());
            }
            Command::Help => context.emit(Event::Help(self.prompt())),
            _ => context.emit(Refusal::NotACell(self.position().size())),
        }
        Standing::Open
    }

    /// After a right move: the program resists, from now until the learner's chain is complete.
    pub(super) fn resist(&mut self, context: &mut Context) -> Standing {
        self.is_played_out = true;
        let color = self.position().to_move();
        let reply = self.drill.resist();
        context.show(self.position(), self.marks());
        let Some(cell) = reply else {
            context.emit(LearningEvent::Connected);
            return Standing::Done;
        };
        context.emit(LearningEvent::Resisted { color, cell });
        Standing::Open
    }

    fn position(&self) -> Position {
        *self.drill.position()
    }

    fn attempt(&mut self, cell: Cell, context: &mut Context) -> Standing {
        match self.drill.attempt(cell) {
            Ok(None) if self.is_played_out => return self.resist(context),
            Ok(None) => {
                context.show(self.position(), self.marks());
                return Standing::Done;
            }
            Ok(Some(refutation)) => self.refute(cell, &refutation, context),
            Err(cause) => context.emit(Refusal::IllegalMove(cause)),
        }
        Standing::Open
    }

    /// Shows the refutation over the position as it stands, in which the learner tries again.
    fn refute(&mut self, tried: Cell, refutation: &Refutation, context: &mut Context) {
        self.has_slipped = true;
        let reply = refutation.line.iter().copied().take(1).collect();
        let marks = self.marks().with_area(tried.into(), Tint::Bad, "your try");
        let mut marks = marks.with_area(reply, Tint::Urgent, "the answer to it");
        let reason = refutation.describe(tried);
        marks.heading.remark.clone_from(&reason);
        context.show(self.position(), marks);
        context.emit(LearningEvent::Refuted(reason));
    }
}
