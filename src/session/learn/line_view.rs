//! A line of play on the board, which can be stepped through.

use crate::coach::variation::Variation;
use crate::session::command::Command;
use crate::session::context::Context;
use crate::session::event::Event;

pub(in crate::session) struct LineView {
    line: Variation,
    /// How many of its moves are on the board.
    shown: usize,
}

impl LineView {
    /// Shows the whole line, with `remark` under the picture.
    pub(in crate::session) fn open(line: Variation, remark: &str, context: &mut Context) -> Self {
        let (position, mut marks) = line.last_board();
        marks.heading.remark = format!("{remark} {}", line.ending()).trim().to_owned();
        context.show(position, marks);
        Self { shown: line.moves.len(), line }
    }

    /// Says how the line ends.
    pub(in crate::session) fn conclude(&self, context: &mut Context) {
        context.emit(Event::Remark(self.line.ending()));
    }

    /// Whether `command` is a step. One past the end is the start again.
    pub(in crate::session) fn step(&mut self, command: Command, context: &mut Context) -> bool {
        self.shown = match command {
            Command::Forward => (self.shown + 1) % (self.line.moves.len() + 1),
            Command::Back => self.shown.saturating_sub(1),
            _ => return false,
        };
        let (position, marks) = self.line.board(self.shown);
        context.show(position, marks);
        context.emit(Event::Remark(self.line.comment(self.shown)));
        true
    }
}
