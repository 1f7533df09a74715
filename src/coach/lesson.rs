//! Lessons, read from text files whose claims the solver can check. docs/learning.md has the format.

use std::time::Duration;

use include_dir::{Dir, include_dir};

use super::words::cell_list;
use crate::format::decode::decode;
use crate::format::text::{printable, quoted};
use crate::limits::{Limits, Seconds};
use crate::rules::{Cell, CellSet, Color, Position};
use crate::solver::Solver;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/coach/lessons");

/// For each claim. A learner should not wait longer for a reply.
pub(crate) const LONGEST_PROOF: Seconds = Seconds(Duration::from_secs(20));

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lesson {
    /// The file's name without its number and extension; progress is kept under it.
    pub(crate) id: String,
    pub(crate) title: String,
    pub(crate) steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    line: usize,
    pub(crate) position: Position,
    pub(crate) text: String,
    pub(crate) marked: CellSet,
    pub(crate) task: Task,
    /// Said once the task is done.
    pub(crate) moral: String,
    winner: Option<Color>,
    winning_moves: Option<CellSet>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    Read,
    FindMove,
    PlayOut,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub(crate) struct LessonError {
    line: usize,
    cause: String,
}

/// The lessons that are built in, in the order of their files' names.
pub(crate) fn course() -> Result<Vec<Lesson>, LessonError> {
    let mut files: Vec<_> = FILES.files().collect();
    files.sort_by_key(|file| file.path());
    let lessons = files.into_iter().map(|file| {
        let name = file.path().file_stem().unwrap_or_default().to_string_lossy();
        Lesson::parse(
            name.trim_start_matches(|symbol: char| !symbol.is_alphabetic()),
            file.contents(),
        )
    });
    lessons.collect()
}

/// A lesson by its number, from 1, or its id.
pub(crate) fn find<'a>(lessons: &'a [Lesson], name: &str) -> Option<&'a Lesson> {
    match name.parse::<usize>() {
        Ok(number) => lessons.get(number.checked_sub(1)?),
        Err(_) => lessons.iter().find(|lesson| lesson.id.eq_ignore_ascii_case(name)),
    }
}

impl Lesson {
    pub(crate) fn parse(id: &str, bytes: &[u8]) -> Result<Self, LessonError> {
        let mut lesson = Self { id: id.to_owned(), title: printable(id), steps: Vec::new() };
        let text = decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
        for (line, content) in (1..).zip(text.lines().map(str::trim)) {
            if !content.is_empty() && !content.starts_with('#') {
                lesson.take(line, content).map_err(|cause| LessonError { line, cause })?;
            }
        }
        match lesson.steps.is_empty() {
            true => Err(LessonError { line: 1, cause: "a lesson needs a board".to_owned() }),
            false => Ok(lesson),
        }
    }

    fn take(&mut self, line: usize, content: &str) -> Result<(), String> {
        let (key, value) = content.split_once(':').ok_or("write key: value")?;
        let (key, value) = (key.trim().to_lowercase(), printable(value.trim()));
        let cells = || {
            let cell = |name: &str| {
                name.parse::<Cell>().map_err(|cause| format!("{}: {cause}", quoted(name)))
            };
            value.split_whitespace().map(cell).collect::<Result<CellSet, _>>()
        };
        match (&*key, &*value.to_lowercase(), self.steps.last_mut()) {
            ("title", ..) => self.title = value,
            ("board", ..) => {
                self.steps
                    .push(Step::new(line, value.parse().map_err(|cause| format!("{cause}"))?));
            }
            (_, _, None) => return Err("a step starts with board:".to_owned()),
            ("say", _, Some(step)) => step.text.extend([" ", &value]),
            ("then", _, Some(step)) => step.moral.extend([" ", &value]),
            ("mark", _, Some(step)) => step.marked = cells()?,
            ("winning", _, Some(step)) => step.winning_moves = Some(cells()?),
            ("winner", "red", Some(step)) => step.winner = Some(Color::Red),
            ("winner", "blue", Some(step)) => step.winner = Some(Color::Blue),
            ("task", "move", Some(step)) => step.task = Task::FindMove,
            ("task", "play", Some(step)) => step.task = Task::PlayOut,
            ("winner", ..) => return Err("the winner is red or blue".to_owned()),
            ("task", ..) => return Err("the task is move or play".to_owned()),
            _ => return Err(format!("there is no key {}", quoted(&key))),
        }
        Ok(())
    }

    /// Has the solver prove every claim, and that every task can be won, each within `time`.
    pub(crate) fn prove(&self, time: Seconds) -> Result<(), LessonError> {
        self.steps.iter().try_for_each(|step| {
            step.prove(time).map_err(|cause| LessonError { line: step.line, cause })
        })
    }
}

impl Step {
    fn new(line: usize, position: Position) -> Self {
        Self {
            line,
            position,
            text: String::new(),
            marked: CellSet::EMPTY,
            task: Task::Read,
            moral: String::new(),
            winner: None,
            winning_moves: None,
        }
    }

    fn prove(&self, time: Seconds) -> Result<(), String> {
        let (position, is_task) = (&self.position, self.task != Task::Read);
        if is_task && position.winner().is_some() {
            return Err("the game is over, so there is nothing to play".to_owned());
        }
        let limits = Limits { time: Some(time.0), ..Limits::default() };
        let mut solver = Solver::new();
        let too_hard = format!("this position is too hard for the solver's time limit of {time} s");
        for claimed in self.winner.into_iter().chain(is_task.then_some(position.to_move())) {
            match solver.solve(position, &limits).winner {
                Some(winner) if winner == claimed => {}
                Some(winner) => {
                    return Err(format!(
                        "the solver cannot prove that {claimed} wins: {winner} does"
                    ));
                }
                None => return Err(too_hard),
            }
        }
        if !is_task && self.winning_moves.is_none() {
            return Ok(());
        }
        let solution = solver.solve_every_move(position, &limits);
        if solution.winning_moves | solution.losing_moves != position.free() {
            return Err(too_hard);
        }
        match self.winning_moves {
            Some(claimed) if claimed != solution.winning_moves => {
                Err(format!("the winning moves are [{}]", cell_list(solution.winning_moves, "and")))
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_solver_proves_every_claim_of_every_lesson() {
        let lessons = course().unwrap();
        let disproof = |lesson: &Lesson| {
            Some(format!("{}: {}", lesson.id, lesson.prove(LONGEST_PROOF).err()?))
        };
        assert_eq!(lessons.iter().filter_map(disproof).collect::<Vec<_>>(), [""; 0]);
        for step in lessons.iter().flat_map(|lesson| &lesson.steps) {
            assert!(
                step.winner.is_some() || step.winning_moves.is_some(),
                "{} claims nothing",
                step.position
            );
        }
    }

    #[test]
    fn a_claim_beyond_the_solver_is_refused_with_the_time_limit() {
        let empty = Position::empty("11".parse().unwrap(), Color::Red);
        for claim in ["winner: red", "winning: f6", "task: move"] {
            let lesson = Lesson::parse("", format!("board: {empty}\n{claim}").as_bytes()).unwrap();
            let error = lesson.prove("0.01".parse().unwrap()).unwrap_err().to_string();
            assert!(error.ends_with("time limit of 0.01 s"), "{error}");
        }
    }

    #[test]
    fn a_false_claim_is_caught() {
        for claim in ["winner: blue", "winning: a1", "winning: b1"] {
            let lesson = Lesson::parse("", format!("board: ../.. R\n{claim}").as_bytes()).unwrap();
            assert!(lesson.prove(LONGEST_PROOF).is_err(), "{claim}");
        }
        assert!(
            Lesson::parse("", b"board: .B/.. R\ntask: play").unwrap().prove(LONGEST_PROOF).is_err()
        );
    }
}
