//! A won position that a learner works through, in a lesson or as a puzzle.

use super::command::Command;
use super::context::Context;
use super::event::{Event, LearningEvent, Refusal};
use super::line_view::LineView;
use super::prompt::Prompt;
use crate::coach::drill::{Demonstration, Drill, Outcome};
use crate::coach::lesson::{LONGEST_PROOF, Step, Task};
use crate::draw::marks::{Marks, Tint};
use crate::limits::Seconds;
use crate::rules::{Cell, CellSet, IllegalMove, Move, Position};

/// On a large board, a try far from the fight may be beyond the solver.
const PUZZLE_PATIENCE: Seconds = Seconds(std::time::Duration::from_secs(5));
const ANY_IDEA: &str = "Look at what your opponent threatens, and for a cell that helps you too.";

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
    task: Task,
    /// What a lesson says of the first move. Both lapse once that is made.
    idea: Option<String>,
    answers: Option<CellSet>,
    /// For the present position.
    hints_given: usize,
    has_slipped: bool,
    /// The refutation or the solution that is on the board.
    line: Option<LineView>,
    /// Why the move that was found wins, until it has been said.
    justification: String,
}

impl Exercise {
    pub(super) fn of_puzzle(position: Position, last_move: Option<Cell>, title: String) -> Self {
        Self::new(Drill::new(position, last_move, PUZZLE_PATIENCE), title)
    }

    pub(super) fn of_step(step: &Step, title: String) -> Self {
        Self {
            task: step.task,
            idea: Some(step.hint.trim().to_owned()).filter(|hint| !hint.is_empty()),
            answers: step.answers,
            ..Self::new(Drill::new(step.position, step.last_move, LONGEST_PROOF), title)
        }
    }

    fn new(drill: Drill, title: String) -> Self {
        Self {
            drill,
            title,
            task: Task::FindMove,
            idea: None,
            answers: None,
            hints_given: 0,
            has_slipped: false,
            line: None,
            justification: String::new(),
        }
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
            Command::Cell(cell) => return self.attempt(Move::Place(cell), context),
            Command::Swap if self.task == Task::SwapOrMove => {
                return self.attempt(Move::Swap, context);
            }
            Command::Swap => context.emit(Refusal::IllegalMove(IllegalMove::NoPieRule)),
            Command::Skip => return Standing::Skipped,
            Command::Quit => return Standing::Quit,
            Command::Hint => self.hint(context),
            Command::Explain => {
                self.has_slipped = true;
                context.show_explained(self.position(), self.marks());
            }
            Command::Help => context.emit(Event::Help(self.prompt())),
            _ if self.step_line(command, context) => {}
            Command::Forward | Command::Back => context.emit(Refusal::NothingToStep),
            _ => context.emit(Refusal::NotACell(self.position().size())),
        }
        Standing::Open
    }

    /// Whether `command` is a step through the line that is on the board.
    pub(super) fn step_line(&mut self, command: Command, context: &mut Context) -> bool {
        self.line.as_mut().is_some_and(|line| line.step(command, context))
    }

    /// Once a move has been found, and the session has said so: why it wins.
    pub(super) fn justify(&mut self, context: &mut Context) {
        let text = std::mem::take(&mut self.justification);
        if !text.is_empty() {
            context.emit(Event::Remark(text));
        }
        self.line.iter().for_each(|line| line.conclude(context));
    }

    /// After a right move: the program resists, from now until the learner's chain is complete.
    pub(super) fn resist(&mut self, context: &mut Context) -> Standing {
        (self.task, self.line) = (Task::PlayOut, None);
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

    fn attempt(&mut self, tried: Move, context: &mut Context) -> Standing {
        self.judge(tried, context).unwrap_or_else(|cause| {
            context.emit(Refusal::IllegalMove(cause));
            Standing::Open
        })
    }

    fn judge(&mut self, tried: Move, context: &mut Context) -> Result<Standing, IllegalMove> {
        let is_wanted = |answers: CellSet| answers.iter().any(|cell| tried == Move::Place(cell));
        match self.drill.judge(tried)? {
            Outcome::Wins if self.answers.is_none_or(is_wanted) => {
                return self.accept(tried, context);
            }
            Outcome::Wins => context.emit(LearningEvent::WinsAnotherWay(tried)),
            Outcome::Unproven => context.emit(LearningEvent::Unproven(tried)),
            Outcome::Loses(refutation) => {
                let Demonstration { text, line } = *refutation;
                self.has_slipped = true;
                let view = self.line.insert(LineView::open(line, &text, context));
                context.emit(LearningEvent::Refuted(text));
                view.conclude(context);
                context.emit(LearningEvent::TryAgain);
            }
        }
        Ok(Standing::Open)
    }

    fn accept(&mut self, played: Move, context: &mut Context) -> Result<Standing, IllegalMove> {
        (self.idea, self.answers, self.hints_given) = (None, None, 0);
        if self.task == Task::PlayOut {
            self.drill.play(played)?;
            return Ok(self.resist(context));
        }
        let Demonstration { text, line } = self.drill.justification(played)?;
        self.drill.play(played)?;
        self.line = Some(LineView::open(line, &text, context));
        self.justification = text;
        Ok(Standing::Done)
    }

    /// First the idea, then the area, then the move.
    fn hint(&mut self, context: &mut Context) {
        let Some(clues) = self.drill.clues(self.answers) else {
            return context.emit(LearningEvent::NoHint);
        };
        (self.has_slipped, self.line) = (true, None);
        self.hints_given += 1;
        let (position, marks) = (self.position(), self.marks());
        let (text, mut marks) = match (self.hints_given, clues.answer, clues.reason) {
            (1, _, reason) => {
                let own = reason.and_then(|reason| reason.kind.idea()).unwrap_or(ANY_IDEA);
                (self.idea.clone().unwrap_or_else(|| own.to_owned()), marks)
            }
            (2, Move::Place(_), _) => (
                "A winning move is among the marked cells.".to_owned(),
                marks.with_area(clues.area, Tint::Unknown, "look here"),
            ),
            (_, Move::Place(cell), reason) => {
                let because = reason.as_ref().map(|why| why.addressed_to(position.to_move()));
                let because = because.map_or(String::new(), |clause| format!(": it {clause}"));
                let marks = reason.iter().fold(marks, |marks, why| why.draw(&position, marks));
                (
                    format!("Play {cell}{because}."),
                    marks.with_area(clues.winning_moves, Tint::Good, "wins"),
                )
            }
            _ => ("No move beats that stone, so type swap.".to_owned(), marks),
        };
        marks.heading.remark.clone_from(&text);
        context.show(position, marks);
        let is_last = self.hints_given > 2 || (self.hints_given > 1 && clues.answer == Move::Swap);
        context.emit(LearningEvent::Hint { text, is_last });
    }
}
