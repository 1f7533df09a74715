//! One puzzle after another, and which of them count as solved.

use std::iter::successors;

use super::puzzle::{Finish, OpenPuzzle, PuzzleChoice};
use crate::coach::puzzle::{Grade, Puzzle, Selection, daily, standing};
use crate::format::day::local_date;
use crate::rng::{Rng, Seed};
use crate::session::activity::{Next, Session};
use crate::session::command::Command;
use crate::session::context::Context;
use crate::session::event::LearningEvent;
use crate::session::job::{Job, JobResult};
use crate::store::progress::{LearnerProgress, PuzzleCount};

/// The next puzzle is the most fitting of so many draws from the collection.
const DRAWS: usize = 40;

pub(in crate::session) struct PuzzleSession {
    selection: Selection,
    /// The ids of those that have been set in this run.
    seen: Vec<String>,
    /// `None` while the next one is being made.
    open: Option<(Puzzle, OpenPuzzle)>,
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
    pub(in crate::session) fn new(selection: Selection) -> Self {
        Self { selection, seen: Vec::new(), open: None }
    }

    fn follow(
        &mut self,
        (choice, finish): (PuzzleChoice, Option<Finish>),
        context: &mut Context,
    ) -> Next {
        if let (Some(finish), Some((puzzle, open))) = (finish, &mut self.open) {
            let rated = count(puzzle, finish, context);
            if finish != Finish::GivenUp {
                let count = count_at(puzzle.grade, &context.progress());
                context.emit(LearningEvent::PuzzleSolved { grade: puzzle.grade, count });
                open.justify(context);
            }
            rated.into_iter().for_each(|event| context.emit(event));
        }
        match choice {
            PuzzleChoice::Stay(next) => return next,
            PuzzleChoice::Another => {}
            PuzzleChoice::Grade(grade) => {
                (self.selection.grade, self.selection.size) = (Some(grade), None);
            }
            PuzzleChoice::Theme(theme) => self.selection.theme = theme,
            choice => return choice.activity().map_or(Next::End, Next::begin),
        }
        self.next_puzzle(context)
    }

    fn next_puzzle(&mut self, context: &mut Context) -> Next {
        self.open = None;
        let progress = context.progress();
        let (rating, mut selection) = (standing::rating_in(&progress), self.selection);
        let first_seed = match selection.is_daily {
            true => {
                let (grade, seed) = daily(local_date(context.now()));
                selection = Selection { grade: Some(grade), is_seeded: true, ..selection };
                seed
            }
            false => context.take_seed(),
        };
        let fitting = selection.grade.or(standing::fitting_grade(rating));
        let seeds = successors(Some(first_seed), |&seed| Some(Rng::new(seed).seed()));
        let draws = seeds.zip(Grade::COLLECTED.into_iter().cycle()).take(DRAWS);
        let drawn = draws.map_while(|(seed, in_turn)| {
            let grade = selection.size.is_none().then(|| fitting.unwrap_or(in_turn));
            Some((seed, Selection { grade, ..selection }.collected(seed)?))
        });
        let wanted = rating.unwrap_or_default().value.rounded();
        let misfit = |(_, puzzle): &(Seed, Puzzle)| {
            let (id, gap) = (puzzle.id(), puzzle.rating.rounded().abs_diff(wanted));
            let personal =
                (!selection.is_seeded).then(|| (progress.rated_puzzles.contains(&id), gap));
            (self.seen.iter().rposition(|seen| *seen == id), personal)
        };
        match drawn.min_by_key(misfit) {
            Some((seed, puzzle)) => self.set(&puzzle, seed, context),
            // This size has no puzzle on the theme.
            None if selection.size.is_some() => {
                self.selection.size = None;
                self.next_puzzle(context)
            }
            None => {
                Next::Run(Job::Puzzle { grade: fitting.unwrap_or(Grade::Deep), seed: first_seed })
            }
        }
    }

    fn set(&mut self, puzzle: &Puzzle, seed: Seed, context: &mut Context) -> Next {
        self.seen.push(puzzle.id());
        let kind = match self.selection.size {
            Some(size) => format!("size {}", size.side()),
            None => format!("grade {}", puzzle.grade),
        };
        // A theme that was not asked for would be a hint.
        let theme = self.selection.theme.map_or(String::new(), |theme| format!("theme {theme}, "));
        let day = if std::mem::take(&mut self.selection.is_daily) { "daily, " } else { "" };
        let title = format!("Puzzle: {day}{kind}, {theme}seed {seed}");
        let open = OpenPuzzle::show(title, puzzle.position, puzzle.last_move, context);
        let open = if puzzle.grade == Grade::Expert { open.until_plain() } else { open };
        context.emit(LearningEvent::PuzzleSet(Box::new(*puzzle)));
        Next::Ask(self.open.insert((*puzzle, open)).1.prompt())
    }
}

/// Stores the result. Returns the news of the rating, unless the puzzle has been rated before.
fn count(puzzle: &Puzzle, finish: Finish, context: &mut Context) -> Option<LearningEvent> {
    let (progress, is_solved) = (context.progress(), finish == Finish::FirstTry);
    let before = standing::rating_in(&progress).unwrap_or_default();
    let after = (!progress.rated_puzzles.contains(&puzzle.id()))
        .then(|| before.after_puzzle(puzzle.rating, is_solved));
    let count = PuzzleCount { tried: 1, solved: is_solved.into() };
    context.add_progress(LearnerProgress {
        puzzles: [(puzzle.grade.to_string(), count)].into(),
        puzzle_rating: after,
        rated_puzzles: [puzzle.id()].into(),
        ..LearnerProgress::default()
    });
    after.map(|after| LearningEvent::PuzzleRated { puzzle: puzzle.rating, player: after.value })
}

fn count_at(grade: Grade, progress: &LearnerProgress) -> PuzzleCount {
    progress.puzzles.get(&grade.to_string()).copied().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::reason::Theme;
    use crate::limits::Limits;
    use crate::players::rating_table::Elo;
    use crate::rating::Rating;
    use crate::rules::Size;
    use crate::session::testing::Harness;
    use crate::session::{Activity, Prompt};
    use crate::solver::Solver;

    /// Answers the job with a position in which B1 wins and A1 loses, and returns the grade wanted.
    fn set_puzzle(harness: &mut Harness) -> Grade {
        let Next::Run(Job::Puzzle { grade, seed }) = harness.next else {
            panic!("no puzzle is wanted");
        };
        let position = "../.. R".parse().unwrap();
        let puzzle = Box::new(Puzzle::fresh(grade, position));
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
            harness.begin(Activity::Puzzles(Selection::default()));
            let grade = set_puzzle(&mut harness);
            lines.iter().for_each(|line| harness.enter(line));
            let count = count_at(grade, &harness.context.progress());
            assert_eq!(count, PuzzleCount { tried, solved }, "{lines:?}");
        }
    }

    fn begin(selection: Selection) -> Harness {
        let mut harness = Harness::new();
        harness.begin(Activity::Puzzles(selection));
        harness
    }

    #[test]
    fn a_puzzle_moves_the_rating_once_and_the_grade_follows_unless_one_is_chosen() {
        let mut harness = begin(Selection::default());
        assert_eq!(set_puzzle(&mut harness), Grade::Shallow);
        ["b1", ""].into_iter().for_each(|line| harness.enter(line));
        let rating = harness.context.progress().puzzle_rating.unwrap();
        assert!(rating.value > Grade::Shallow.rating());
        assert_eq!(set_puzzle(&mut harness), Grade::Hidden);
        ["b1", "p", "skip"].into_iter().for_each(|line| harness.enter(line));
        assert_eq!(harness.context.progress().puzzle_rating, Some(rating));
        assert_eq!(harness.prompt(), &Prompt::AfterPuzzle { can_play_out: false });
        harness.enter("3");
        assert_eq!(set_puzzle(&mut harness), Grade::Deep);
    }

    #[test]
    fn a_higher_rating_gets_a_harder_puzzle_of_the_size() {
        let set_for = |value| {
            let (mut harness, size) = (Harness::new(), Some(Size::STANDARD));
            let puzzle_rating = Some(Rating { value: Elo(value), ..Rating::default() });
            harness.context.add_progress(LearnerProgress { puzzle_rating, ..Default::default() });
            let mut session = PuzzleSession::new(Selection { size, ..Selection::default() });
            session.start(&mut harness.context);
            session.open.unwrap().0.rating.0
        };
        assert!(
            [1500.0, 2200.0, 3000.0].iter().all(|&value| (set_for(value) - value).abs() < 250.0)
        );
    }

    #[test]
    fn an_experts_puzzle_goes_on_until_the_win_is_plain() {
        let mut harness = begin(Selection { size: Some(Size::of::<13>()), ..Selection::default() });
        let mut moves = 0;
        while matches!(harness.prompt(), Prompt::Exercise(_)) {
            let best = Solver::new().solve(&harness.board().position, &Limits::default()).best_move;
            harness.command(Command::Cell(best.unwrap()));
            moves += 1;
        }
        assert!(moves > 1);
        assert_eq!(harness.prompt(), &Prompt::AfterPuzzle { can_play_out: true });
        assert_eq!(count_at(Grade::Expert, &harness.context.progress()).solved, 1);
    }

    #[test]
    fn hints_give_the_idea_then_the_area_then_the_move() {
        let mut harness = begin(Selection { theme: Some(Theme::Ladder), ..Selection::default() });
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
        let mut harness = begin(Selection { grade: Some(Grade::Board7), ..Selection::default() });
        let mut seen = std::collections::HashSet::new();
        for _ in 0..20 {
            assert!(seen.insert(harness.board().position));
            harness.enter("skip");
        }
    }
}
