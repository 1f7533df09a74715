//! One puzzle after another, and which of them count as solved.

use super::puzzle::{Finish, OpenPuzzle, PuzzleChoice};
use crate::coach::puzzle::{Grade, Puzzle};
use crate::coach::reason::Theme;
use crate::rng::Seed;
use crate::session::activity::{Next, Session};
use crate::session::command::Command;
use crate::session::context::Context;
use crate::session::event::LearningEvent;
use crate::session::job::{Job, JobResult};
use crate::store::progress::{LearnerProgress, PuzzleCount};

/// So many solved at the first try lead on to the next grade.
const TO_ADVANCE: u32 = 5;
/// After so many draws of puzzles that have been seen, the collection is taken to be used up.
const MOST_DRAWS: usize = 50;

pub(in crate::session) struct PuzzleSession {
    chosen_grade: Option<Grade>,
    theme: Option<Theme>,
    /// Those from the collection that have been set in this run.
    seen: Vec<Puzzle>,
    /// `None` while the next one is being made.
    open: Option<(Grade, OpenPuzzle)>,
}

impl Session for PuzzleSession {
    fn start(&mut self, context: &mut Context) -> Next {
        self.next_puzzle(context)
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        let step = self.open.as_mut().map(|(_, puzzle)| puzzle.command(command, context));
        step.map_or(Next::End, |step| self.follow(step, context))
    }

    fn job_done(&mut self, result: JobResult, context: &mut Context) -> Next {
        if let JobResult::Puzzle { seed, puzzle } = result {
            return self.set(&puzzle, seed, context);
        }
        let step = self.open.as_mut().map(|(_, puzzle)| puzzle.job_done(result, context));
        step.map_or(Next::End, |step| self.follow(step, context))
    }
}

impl PuzzleSession {
    pub(in crate::session) fn new(chosen_grade: Option<Grade>, theme: Option<Theme>) -> Self {
        Self { chosen_grade, theme, seen: Vec::new(), open: None }
    }

    fn follow(
        &mut self,
        (choice, finish): (PuzzleChoice, Option<Finish>),
        context: &mut Context,
    ) -> Next {
        if let (Some(finish), Some((grade, puzzle))) = (finish, &mut self.open) {
            count(*grade, finish, context);
            if finish != Finish::GivenUp {
                puzzle.justify(context);
            }
        }
        match choice {
            PuzzleChoice::Stay(next) => return next,
            PuzzleChoice::Another => {}
            PuzzleChoice::Grade(grade) => self.chosen_grade = Some(grade),
            PuzzleChoice::Theme(theme) => self.theme = theme,
            choice => return choice.activity().map_or(Next::End, Next::begin),
        }
        self.next_puzzle(context)
    }

    fn next_puzzle(&mut self, context: &mut Context) -> Next {
        self.open = None;
        let progress = context.progress();
        let unfinished =
            Grade::ALL.into_iter().find(|&grade| count_at(grade, &progress).solved < TO_ADVANCE);
        let grade = self.chosen_grade.or(unfinished).unwrap_or(Grade::Board11);
        let mut draws = 0;
        loop {
            let seed = context.take_seed();
            let Some(puzzle) = Puzzle::collected(grade, self.theme, seed) else {
                return Next::Run(Job::Puzzle { grade, seed });
            };
            draws += 1;
            if draws == MOST_DRAWS {
                self.seen.clear();
            }
            if !self.seen.iter().any(|seen| seen.is_like(&puzzle)) {
                self.seen.push(puzzle);
                return self.set(&puzzle, seed, context);
            }
        }
    }

    fn set(&mut self, puzzle: &Puzzle, seed: Seed, context: &mut Context) -> Next {
        // A theme that was not asked for would be a hint.
        let theme = self.theme.map_or(String::new(), |theme| format!("theme {theme}, "));
        let title = format!("Puzzle: grade {}, {theme}seed {seed}", puzzle.grade);
        let open = OpenPuzzle::show(title, puzzle.position, puzzle.last_move, context);
        context.emit(LearningEvent::PuzzleSet(Box::new(puzzle.position)));
        Next::Ask(self.open.insert((puzzle.grade, open)).1.prompt())
    }
}

fn count(grade: Grade, finish: Finish, context: &mut Context) {
    let gain = PuzzleCount { tried: 1, solved: u32::from(finish == Finish::FirstTry) };
    let puzzles = [(grade.to_string(), gain)].into();
    context.add_progress(LearnerProgress { puzzles, ..LearnerProgress::default() });
    if finish != Finish::GivenUp {
        let count = count_at(grade, &context.progress());
        context.emit(LearningEvent::PuzzleSolved { grade, count });
    }
}

fn count_at(grade: Grade, progress: &LearnerProgress) -> PuzzleCount {
    progress.puzzles.get(&grade.to_string()).copied().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::testing::Harness;
    use crate::session::{Activity, Prompt};

    /// Answers the job with a position in which B1 wins and A1 loses, and returns the grade wanted.
    fn set_puzzle(harness: &mut Harness) -> Grade {
        let Next::Run(Job::Puzzle { grade, seed }) = harness.next else {
            panic!("no puzzle is wanted");
        };
        let position = "../.. R".parse().unwrap();
        let puzzle = Box::new(Puzzle { grade, theme: None, last_move: None, position });
        harness.finish_job(JobResult::Puzzle { seed, puzzle });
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

    #[test]
    fn hints_give_the_idea_then_the_area_then_the_move() {
        let mut harness = Harness::new();
        harness.begin(Activity::ThemedPuzzles(Theme::Ladder, None));
        let areas = [(); 3].map(|()| {
            harness.enter("hint");
            harness.board().marks.areas.last().map(|area| area.cells)
        });
        let [None, Some(area), Some(answer)] = areas else { panic!("{areas:?}") };
        assert!(answer.len() == 1 && area.len() > 2 && area | answer == area, "{areas:?}");
        harness.command(Command::Cell(answer.first().unwrap()));
        assert!(harness.board().marks.heading.remark.contains("ladder"));
    }

    #[test]
    fn the_collection_gives_no_puzzle_twice_in_a_row_of_twenty() {
        let mut harness = Harness::new();
        harness.begin(Activity::Puzzles(Some(Grade::Board7)));
        let mut seen = std::collections::HashSet::new();
        for _ in 0..20 {
            assert!(seen.insert(harness.board().position));
            harness.enter("skip");
        }
    }
}
