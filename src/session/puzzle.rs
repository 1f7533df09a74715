//! One puzzle, from its first try to the choice of what comes next.

use super::activity::Activity;
use super::command::Command;
use super::context::Context;
use super::event::{Event, Refusal};
use super::exercise::{Exercise, Standing};
use super::prompt::Prompt;
use crate::coach::puzzle::Grade;
use crate::coach::reason::Theme;
use crate::rules::{Cell, Position};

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
pub(super) enum Wish {
    Stay(Prompt),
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

    pub(super) fn prompt(&self) -> Prompt {
        match self.stage {
            Stage::Unsolved | Stage::PlayingOut => self.exercise.prompt(),
            Stage::Solved => Prompt::AfterPuzzle { can_play_out: true },
            Stage::PlayedOut => Prompt::AfterPuzzle { can_play_out: false },
        }
    }

    /// `on_finish` is called at most once for each puzzle.
    pub(super) fn command(
        &mut self,
        command: Command,
        context: &mut Context,
        on_finish: impl FnOnce(Finish, &mut Context),
    ) -> Wish {
        let standing = match (self.stage, command) {
            (Stage::Unsolved, _) => self.attempt(command, context, on_finish),
            (Stage::PlayingOut, _) => self.play_on(command, context),
            (Stage::Solved, Command::Play) => self.play_out(context),
            _ => return self.choose(command, context),
        };
        match standing {
            Standing::Open | Standing::Done => Wish::Stay(self.prompt()),
            Standing::Skipped => Wish::Another,
            Standing::Quit => Wish::Quit,
        }
    }

    fn attempt(
        &mut self,
        command: Command,
        context: &mut Context,
        on_finish: impl FnOnce(Finish, &mut Context),
    ) -> Standing {
        let standing = self.exercise.command(command, context);
        match (standing, self.exercise.has_slipped()) {
            (Standing::Done, has_slipped) => {
                self.stage = Stage::Solved;
                on_finish(if has_slipped { Finish::LaterTry } else { Finish::FirstTry }, context);
                self.exercise.justify(context);
            }
            (Standing::Skipped | Standing::Quit, true) => on_finish(Finish::GivenUp, context),
            _ => {}
        }
        standing
    }

    fn play_out(&mut self, context: &mut Context) -> Standing {
        let standing = self.exercise.resist(context);
        self.stage = if standing == Standing::Open { Stage::PlayingOut } else { Stage::PlayedOut };
        standing
    }

    /// Here `skip` ends only the play-out, not the puzzle.
    fn play_on(&mut self, command: Command, context: &mut Context) -> Standing {
        match self.exercise.command(command, context) {
            Standing::Done | Standing::Skipped => {
                self.stage = Stage::PlayedOut;
                Standing::Done
            }
            standing => standing,
        }
    }

    fn choose(&mut self, command: Command, context: &mut Context) -> Wish {
        let wish = match command {
            Command::Quit => Some(Wish::Quit),
            Command::Next => Some(Wish::Another),
            Command::OwnPuzzles => Some(Wish::OwnGames),
            Command::Number(number) => number.to_string().parse().ok().map(Wish::Grade),
            Command::Other(word) if word.eq_ignore_ascii_case("any") => Some(Wish::Theme(None)),
            Command::Other(word) => word.parse().ok().map(|theme| Wish::Theme(Some(theme))),
            _ => None,
        };
        wish.unwrap_or_else(|| {
            if command == Command::Help {
                context.emit(Event::Help(self.prompt()));
            } else if !self.exercise.step_line(command, context) {
                context.emit(Refusal::NotAnOption);
            }
            Wish::Stay(self.prompt())
        })
    }
}

impl Wish {
    /// The activity that it asks for, where the present one cannot grant it.
    pub(super) fn activity(&self) -> Option<Activity> {
        match *self {
            Self::Grade(grade) => Some(Activity::Puzzles(Some(grade))),
            Self::Theme(None) => Some(Activity::Puzzles(None)),
            Self::Theme(Some(theme)) => Some(Activity::ThemedPuzzles(theme, None)),
            Self::OwnGames => Some(Activity::OwnPuzzles),
            Self::Stay(_) | Self::Another | Self::Quit => None,
        }
    }
}
