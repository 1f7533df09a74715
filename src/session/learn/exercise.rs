//! A won position that a learner works through, in a lesson or as a puzzle.

use super::line_view::LineView;
use crate::coach::challenge::{Challenge, Clues, Demonstration, EndsWhen, Trial};
use crate::coach::lesson::{LONGEST_PROOF, Step, Task};
use crate::draw::marks::{Marks, Tint};
use crate::limits::Seconds;
use crate::rules::{Cell, CellSet, IllegalMove, Move, Position};
use crate::session::command::Command;
use crate::session::context::Context;
use crate::session::event::{Event, LearningEvent, Refusal};
use crate::session::job::{Job, JobResult};
use crate::session::prompt::Prompt;

/// On a large board, a try far from the fight may be beyond the solver.
const PUZZLE_PATIENCE: Seconds = Seconds(std::time::Duration::from_secs(5));
const ANY_IDEA: &str = "Look at what your opponent threatens, and for a cell that helps you too.";

/// Where an exercise stands after a command, or after a job.
pub(super) enum ExerciseState {
    Open,
    /// The solver must be asked first.
    Needs(Job),
    Done,
    Skipped,
    Quit,
}

pub(super) struct Exercise {
    challenge: Challenge,
    /// The picture's caption.
    title: String,
    task: Task,
    /// What a lesson says of the first move. Both lapse once that is made.
    idea: Option<String>,
    answers: Option<CellSet>,
    /// For the present position.
    hints_given: usize,
    has_slipped: bool,
    /// Whether a winning move ends it only if connections then show the win.
    is_until_plain: bool,
    /// The refutation or the solution that is on the board.
    line: Option<LineView>,
    /// Why the move that was found wins, until it has been said.
    justification: String,
}

impl Exercise {
    pub(super) fn of_puzzle(position: Position, last_move: Option<Cell>, title: String) -> Self {
        Self::new(Challenge::new(position, last_move, PUZZLE_PATIENCE), title)
    }

    pub(super) fn of_step(step: &Step, topic: Option<&'static str>, title: String) -> Self {
        let challenge =
            Challenge::new(step.position, step.last_move, LONGEST_PROOF).keeping_to(topic);
        Self {
            task: step.task,
            idea: Some(step.hint.trim().to_owned()).filter(|hint| !hint.is_empty()),
            answers: step.answers,
            ..Self::new(challenge, title)
        }
    }

    fn new(challenge: Challenge, title: String) -> Self {
        Self {
            challenge,
            title,
            task: Task::FindMove,
            idea: None,
            answers: None,
            hints_given: 0,
            has_slipped: false,
            is_until_plain: false,
            line: None,
            justification: String::new(),
        }
    }

    pub(super) fn until_plain(self) -> Self {
        Self { is_until_plain: true, ..self }
    }

    /// Whether there has been a wrong try, or help.
    pub(super) fn has_slipped(&self) -> bool {
        self.has_slipped
    }

    pub(super) fn prompt(&self) -> Prompt {
        Prompt::Exercise(self.position().to_move())
    }

    pub(super) fn marks(&self) -> Marks {
        let mut marks = Marks::of_position(self.challenge.position());
        marks.last_move = self.challenge.last_move();
        marks.heading.note.clone_from(&self.title);
        marks
    }

    pub(super) fn command(&mut self, command: Command, context: &mut Context) -> ExerciseState {
        match command {
            Command::Cell(cell) => return self.attempt(Move::Place(cell), context),
            Command::Swap if self.task == Task::SwapOrMove => {
                return self.attempt(Move::Swap, context);
            }
            Command::Swap => context.emit(Refusal::IllegalMove(IllegalMove::NoPieRule)),
            Command::Skip => return ExerciseState::Skipped,
            Command::Quit => return ExerciseState::Quit,
            Command::Hint => {
                let challenge = Box::new(self.challenge.clone());
                return ExerciseState::Needs(Job::Clues { challenge, wanted: self.answers });
            }
            Command::Explain => {
                self.has_slipped = true;
                context.show_explained(self.position(), self.marks());
            }
            Command::Help => context.emit(Event::Help(self.prompt())),
            _ if self.step_line(command, context) => {}
            Command::Forward | Command::Back => context.emit(Refusal::NothingToStep),
            _ => context.emit(Refusal::NotACell(self.position().size())),
        }
        ExerciseState::Open
    }

    pub(super) fn job_done(&mut self, result: JobResult, context: &mut Context) -> ExerciseState {
        match result {
            JobResult::Try(tried, outcome) => return self.take_outcome(tried, outcome, context),
            JobResult::Clues(Some(clues)) => self.hint(*clues, context),
            _ => context.emit(LearningEvent::NoHint),
        }
        ExerciseState::Open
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
    pub(super) fn resist(&mut self, context: &mut Context) -> ExerciseState {
        self.task = Task::PlayOut;
        self.reply(context)
    }

    fn reply(&mut self, context: &mut Context) -> ExerciseState {
        self.line = None;
        let color = self.position().to_move();
        let reply = self.challenge.resist();
        context.show(self.position(), self.marks());
        let Some(cell) = reply else {
            context.emit(LearningEvent::Connected);
            return ExerciseState::Done;
        };
        context.emit(LearningEvent::Resisted { color, cell });
        ExerciseState::Open
    }

    fn position(&self) -> Position {
        *self.challenge.position()
    }

    fn attempt(&mut self, tried: Move, context: &mut Context) -> ExerciseState {
        if let Err(cause) = self.challenge.after(tried) {
            context.emit(Refusal::IllegalMove(cause));
            return ExerciseState::Open;
        }
        let ending = match self.task {
            Task::PlayOut => EndsWhen::Never,
            _ if self.is_until_plain => EndsWhen::Plain,
            _ => EndsWhen::Found,
        };
        ExerciseState::Needs(Job::Try {
            challenge: Box::new(self.challenge.clone()),
            tried,
            ending,
        })
    }

    fn take_outcome(
        &mut self,
        tried: Move,
        outcome: Trial,
        context: &mut Context,
    ) -> ExerciseState {
        let is_wanted = |answers: CellSet| answers.iter().any(|cell| tried == Move::Place(cell));
        match outcome {
            Trial::Wins(reason) if self.answers.is_none_or(is_wanted) => {
                return self.accept(tried, reason.map(|reason| *reason), context);
            }
            Trial::Wins(_) => context.emit(LearningEvent::WinsAnotherWay(tried)),
            Trial::Unproven => context.emit(LearningEvent::Unproven(tried)),
            Trial::Loses(refutation) => {
                let Demonstration { text, line } = *refutation;
                self.has_slipped = true;
                let view = self.line.insert(LineView::open(line, &text, context));
                context.emit(LearningEvent::Refuted(text));
                view.conclude(context);
                context.emit(LearningEvent::TryAgain);
            }
        }
        ExerciseState::Open
    }

    /// A move with no `reason` does not end the exercise.
    fn accept(
        &mut self,
        played: Move,
        reason: Option<Demonstration>,
        context: &mut Context,
    ) -> ExerciseState {
        (self.idea, self.answers, self.hints_given) = (None, None, 0);
        // It was found legal before it was judged.
        let _ = self.challenge.play(played);
        let Some(Demonstration { text, line }) = reason else {
            return self.reply(context);
        };
        self.line = Some(LineView::open(line, &text, context));
        self.justification = text;
        ExerciseState::Done
    }

    /// First the idea, then the area, then the move.
    fn hint(&mut self, clues: Clues, context: &mut Context) {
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
