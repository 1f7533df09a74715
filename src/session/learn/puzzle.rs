//! One puzzle, from its first try to the choice of what comes next.

use super::exercise::{Exercise, ExerciseState};
use crate::coach::puzzle::{Grade, Selection};
use crate::coach::reason::Theme;
use crate::rules::{Cell, Position};
use crate::session::activity::{Activity, Next};
use crate::session::command::Command;
use crate::session::context::Context;
use crate::session::event::{Event, Refusal};
use crate::session::job::JobResult;
use crate::session::prompt::Prompt;

pub(super) struct OpenPuzzle {
    exercise: Exercise,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Unsolved,
    Solved,
    PlayingOut,
    PlayedOut,
}

/// How the search for the winning move ended. A puzzle that is left with no try and no help has
/// none of these.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Finish {
    FirstTry,
    LaterTry,
    GivenUp,
}

/// What the player wants after a command.
pub(super) enum PuzzleChoice {
    /// The same puzzle goes on.
    Stay(Next),
    Another,
    Grade(Grade),
    /// `None` for any.
    Theme(Option<Theme>),
    OwnGames,
    Quit,
}

impl OpenPuzzle {
    pub(super) fn show(
        title: String,
        position: Position,
        last_move: Option<Cell>,
        context: &mut Context,
    ) -> Self {
        let exercise = Exercise::of_puzzle(position, last_move, title.clone());
        context.emit(Event::NewPage);
        context.emit(Event::Title(title));
        context.set_up_and_show(position, exercise.marks());
        Self { exercise, stage: Stage::Unsolved }
    }

    /// The same, solved only once the win is plain.
    pub(super) fn until_plain(self) -> Self {
        Self { exercise: self.exercise.until_plain(), ..self }
    }

    pub(super) fn prompt(&self) -> Prompt {
        match self.stage {
            Stage::Unsolved | Stage::PlayingOut => self.exercise.prompt(),
            Stage::Solved => Prompt::AfterPuzzle { can_play_out: true },
            Stage::PlayedOut => Prompt::AfterPuzzle { can_play_out: false },
        }
    }

    /// Also returns how the search for the winning move ended, if this ends it.
    pub(super) fn command(
        &mut self,
        command: Command,
        context: &mut Context,
    ) -> (PuzzleChoice, Option<Finish>) {
        let state = match (self.stage, command) {
            (Stage::Unsolved | Stage::PlayingOut, _) => self.exercise.command(command, context),
            (Stage::Solved, Command::Play) => {
                self.stage = Stage::PlayingOut;
                self.exercise.resist(context)
            }
            _ => return (self.choose(command, context), None),
        };
        self.follow(state)
    }

    pub(super) fn job_done(
        &mut self,
        result: JobResult,
        context: &mut Context,
    ) -> (PuzzleChoice, Option<Finish>) {
        let state = self.exercise.job_done(result, context);
        self.follow(state)
    }

    /// Once the session has said that the move was found: why it wins.
    pub(super) fn justify(&mut self, context: &mut Context) {
        self.exercise.justify(context);
    }

    fn follow(&mut self, state: ExerciseState) -> (PuzzleChoice, Option<Finish>) {
        let (is_unsolved, has_slipped) =
            (self.stage == Stage::Unsolved, self.exercise.has_slipped());
        let given_up = (is_unsolved && has_slipped).then_some(Finish::GivenUp);
        let mut finish = None;
        match state {
            ExerciseState::Open => {}
            ExerciseState::Needs(job) => return (PuzzleChoice::Stay(Next::Run(job)), None),
            ExerciseState::Quit => return (PuzzleChoice::Quit, given_up),
            ExerciseState::Skipped if is_unsolved => return (PuzzleChoice::Another, given_up),
            ExerciseState::Done if is_unsolved => {
                self.stage = Stage::Solved;
                finish = Some(if has_slipped { Finish::LaterTry } else { Finish::FirstTry });
            }
            // Here `skip` ends only the play-out, not the puzzle.
            ExerciseState::Done | ExerciseState::Skipped => self.stage = Stage::PlayedOut,
        }
        (PuzzleChoice::Stay(Next::Ask(self.prompt())), finish)
    }

    fn choose(&mut self, command: Command, context: &mut Context) -> PuzzleChoice {
        let choice = match command {
            Command::Quit => Some(PuzzleChoice::Quit),
            Command::Next => Some(PuzzleChoice::Another),
            Command::OwnPuzzles => Some(PuzzleChoice::OwnGames),
            Command::Number(number) => number.to_string().parse().ok().map(PuzzleChoice::Grade),
            Command::Other(word) if word.eq_ignore_ascii_case("any") => {
                Some(PuzzleChoice::Theme(None))
            }
            Command::Other(word) => word.parse().ok().map(|theme| PuzzleChoice::Theme(Some(theme))),
            _ => None,
        };
        choice.unwrap_or_else(|| {
            if command == Command::Help {
                context.emit(Event::Help(self.prompt()));
            } else if !self.exercise.step_line(command, context) {
                context.emit(Refusal::NotAnOption);
            }
            PuzzleChoice::Stay(Next::Ask(self.prompt()))
        })
    }
}

impl PuzzleChoice {
    /// The activity that it asks for, where the present one cannot grant it.
    pub(super) fn activity(&self) -> Option<Activity> {
        let any = Selection::default();
        match *self {
            Self::Grade(grade) => Some(Activity::Puzzles(Selection { grade: Some(grade), ..any })),
            Self::Theme(theme) => Some(Activity::Puzzles(Selection { theme, ..any })),
            Self::OwnGames => Some(Activity::OwnPuzzles),
            Self::Stay(_) | Self::Another | Self::Quit => None,
        }
    }
}
