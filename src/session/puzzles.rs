//! One puzzle after another, and which of them count as solved.

use super::activity::{Next, Session};
use super::command::Command;
use super::context::Context;
use super::event::{Event, LearningEvent};
use super::exercise::{Exercise, Standing};
use super::job::{Job, JobResult};
use super::prompt::Prompt;
use crate::coach::puzzle::Grade;
use crate::store::progress::{Progress, PuzzleCount};

/// So many solved at the first try lead on to the next grade.
const TO_ADVANCE: u32 = 5;

pub(super) struct PuzzleSession {
    chosen_grade: Option<Grade>,
    /// `None` while the next one is being made.
    puzzle: Option<Puzzle>,
}

struct Puzzle {
    grade: Grade,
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

impl Session for PuzzleSession {
    fn start(&mut self, context: &mut Context) -> Next {
        self.next_puzzle(context)
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        let Some(puzzle) = &mut self.puzzle else {
            return Next::End;
        };
        let standing = match (puzzle.stage, command) {
            (Stage::Unsolved, _) => puzzle.attempt(command, context),
            (Stage::PlayingOut, _) => puzzle.play_on(command, context),
            (Stage::Solved, Command::Play) => puzzle.play_out(context),
            (_, Command::Quit) => Standing::Quit,
            (_, Command::Next) => Standing::Skipped,
            (_, Command::Number(number)) => match number.to_string().parse() {
                Ok(grade) => {
                    self.chosen_grade = Some(grade);
                    Standing::Skipped
                }
                Err(_) => Standing::Open,
            },
            _ => Standing::Open,
        };
        match standing {
            Standing::Open | Standing::Done => Next::Ask(puzzle.prompt()),
            Standing::Skipped => self.next_puzzle(context),
            Standing::Quit => Next::End,
        }
    }

    fn job_done(&mut self, result: JobResult, context: &mut Context) -> Next {
        let JobResult::Puzzle { grade, seed, position } = result else {
            return Next::End;
        };
        let title = format!("Puzzle: grade {grade}, seed {seed}");
        let exercise = Exercise::find_move(*position, title.clone());
        context.emit(Event::NewPage);
        context.emit(Event::Title(title));
        context.set_up_and_show(*position, exercise.marks());
        context.emit(LearningEvent::PuzzleSet(position));
        Next::Ask(self.puzzle.insert(Puzzle { grade, exercise, stage: Stage::Unsolved }).prompt())
    }
}

impl PuzzleSession {
    pub(super) fn new(chosen_grade: Option<Grade>) -> Self {
        Self { chosen_grade, puzzle: None }
    }

    fn next_puzzle(&mut self, context: &mut Context) -> Next {
        self.puzzle = None;
        let progress = context.progress();
        let unfinished =
            Grade::ALL.into_iter().find(|&grade| count_at(grade, &progress).solved < TO_ADVANCE);
        let grade = self.chosen_grade.or(unfinished).unwrap_or(Grade::Deep);
        Next::Run(Job::Puzzle { grade, seed: context.take_seed() })
    }
}

impl Puzzle {
    fn prompt(&self) -> Prompt {
        match self.stage {
            Stage::Unsolved | Stage::PlayingOut => self.exercise.prompt(),
            Stage::Solved => Prompt::AfterPuzzle { can_play_out: true },
            Stage::PlayedOut => Prompt::AfterPuzzle { can_play_out: false },
        }
    }

    /// A puzzle that is left with no try and no help is not counted.
    fn attempt(&mut self, command: Command, context: &mut Context) -> Standing {
        let standing = self.exercise.command(command, context);
        let has_slipped = self.exercise.has_slipped();
        if standing == Standing::Done || (standing != Standing::Open && has_slipped) {
            let count = PuzzleCount { tried: 1, solved: u32::from(!has_slipped) };
            let puzzles = [(self.grade.to_string(), count)].into();
            context.add_progress(Progress { puzzles, ..Progress::default() });
        }
        if standing == Standing::Done {
            self.stage = Stage::Solved;
            let count = count_at(self.grade, &context.progress());
            context.emit(LearningEvent::PuzzleSolved { grade: self.grade, count });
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
}

fn count_at(grade: Grade, progress: &Progress) -> PuzzleCount {
    progress.puzzles.get(&grade.to_string()).copied().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::Activity;
    use crate::session::testing::Harness;

    /// Answers the job with a position in which B1 wins and A1 loses, and returns the grade wanted.
    fn set_puzzle(harness: &mut Harness) -> Grade {
        let Next::Run(Job::Puzzle { grade, seed }) = harness.next else {
            panic!("no puzzle is wanted");
        };
        let position = Box::new("../.. R".parse().unwrap());
        harness.finish_job(JobResult::Puzzle { grade, seed, position });
        grade
    }

    #[test]
    fn only_a_first_try_without_help_is_solved() {
        for (lines, tried, solved) in [
            (&["b1"][..], 1, 1),
            (&["z9", "help", "b1"], 1, 1),
            (&["a1", "b1"], 1, 0),
            (&["hint", "b1"], 1, 0),
            (&["explain", "quit"], 1, 0),
            (&["skip"], 0, 0),
        ] {
            let mut harness = Harness::new();
            harness.begin(Activity::Puzzles(None));
            let grade = set_puzzle(&mut harness);
            lines.iter().for_each(|line| harness.enter(line));
            let count = count_at(grade, &harness.context.progress());
            assert_eq!(count, PuzzleCount { tried, solved }, "{lines:?}");
        }
    }

    #[test]
    fn solved_puzzles_lead_to_the_next_grade_unless_one_is_chosen() {
        let mut harness = Harness::new();
        harness.begin(Activity::Puzzles(None));
        for _ in 0..TO_ADVANCE {
            assert_eq!(set_puzzle(&mut harness), Grade::Shallow);
            ["b1", ""].into_iter().for_each(|line| harness.enter(line));
        }
        assert_eq!(set_puzzle(&mut harness), Grade::Hidden);
        ["b1", "p", "skip"].into_iter().for_each(|line| harness.enter(line));
        assert_eq!(harness.prompt(), &Prompt::AfterPuzzle { can_play_out: false });
        harness.enter("1");
        assert_eq!(set_puzzle(&mut harness), Grade::Shallow);
    }
}
