//! A few puzzles, each harder than the last, which show where someone who already plays should start.

use super::puzzle::{Finish, OpenPuzzle, PuzzleChoice};
use crate::coach::puzzle::Grade;
use crate::session::activity::{Next, Session};
use crate::session::command::Command;
use crate::session::context::Context;
use crate::session::event::LearningEvent;
use crate::session::job::{Job, JobResult};
use crate::session::prompt::Prompt;
use crate::store::progress::LearnerProgress;

/// Each puzzle's grade, and the lessons that solving it at the first try passes over.
const PUZZLES: [(Grade, usize); 4] =
    [(Grade::Shallow, 2), (Grade::Hidden, 5), (Grade::Deep, 8), (Grade::Board9, 14)];

#[derive(Default)]
pub(in crate::session) struct PlacementSession {
    solved: usize,
    has_failed: bool,
    open: Option<OpenPuzzle>,
}

impl Session for PlacementSession {
    fn start(&mut self, context: &mut Context) -> Next {
        match PUZZLES.get(self.solved).filter(|_| !self.has_failed) {
            Some(&(grade, _)) => Next::Run(Job::Puzzle { grade, seed: context.take_seed() }),
            None => Next::End,
        }
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        match self.open.as_mut().map(|puzzle| puzzle.command(command, context)) {
            Some(step) => self.follow(step, context),
            None if command == Command::Quit => Next::End,
            None => self.start(context),
        }
    }

    fn job_done(&mut self, result: JobResult, context: &mut Context) -> Next {
        if let JobResult::Puzzle { puzzle, .. } = result {
            let title =
                format!("Placement: puzzle {} of at most {}", self.solved + 1, PUZZLES.len());
            let open = OpenPuzzle::show(title, puzzle.position, puzzle.last_move, context);
            context.emit(LearningEvent::PuzzleSet(puzzle));
            return Next::Ask(self.open.insert(open).prompt());
        }
        let step = self.open.as_mut().map(|puzzle| puzzle.job_done(result, context));
        step.map_or(Next::End, |step| self.follow(step, context))
    }
}

impl PlacementSession {
    fn follow(&mut self, step: (PuzzleChoice, Option<Finish>), context: &mut Context) -> Next {
        match step {
            (_, Some(Finish::FirstTry)) => {
                let (_, lessons_passed) = PUZZLES[self.solved];
                context
                    .add_progress(LearnerProgress { lessons_passed, ..LearnerProgress::default() });
                self.solved += 1;
            }
            (_, Some(Finish::LaterTry)) => self.has_failed = true,
            (PuzzleChoice::Stay(next), _) => return next,
            _ => return Next::End,
        }
        context.emit(LearningEvent::MoveFound);
        self.open.take().into_iter().for_each(|mut puzzle| puzzle.justify(context));
        Next::Ask(Prompt::LessonStep)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::puzzle::Puzzle;
    use crate::session::Activity;
    use crate::session::testing::Harness;

    #[test]
    fn each_first_try_passes_more_lessons_and_a_slip_ends_it() {
        let mut harness = Harness::new();
        harness.begin(Activity::Placement);
        for lines in [&["b1", ""][..], &["b1", ""], &["a1", "b1", ""]] {
            let Next::Run(Job::Puzzle { grade, seed }) = harness.next else { panic!() };
            let position = "../.. R".parse().unwrap();
            let puzzle = Box::new(Puzzle::fresh(grade, position));
            harness.finish_job(JobResult::Puzzle { seed, puzzle });
            lines.iter().for_each(|line| harness.enter(line));
        }
        assert!(matches!(harness.next, Next::End));
        assert_eq!(harness.context.progress().lessons_passed, 5);
    }
}
