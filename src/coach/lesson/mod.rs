//! Lessons, read from text files whose claims the solver can check. docs/reference/coach.md has the format.

mod step;

use std::time::Duration;

use include_dir::{Dir, include_dir};

pub(crate) use self::step::{Step, Task};
use crate::format::text::{decode, printable, quoted};
use crate::limits::Seconds;
use crate::rules::{Cell, CellSet, Color};
use crate::store::progress::LearnerProgress;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/coach/lessons");

/// For each claim. A learner should not wait longer for a reply.
pub(crate) const LONGEST_PROOF: Seconds = Seconds(Duration::from_secs(20));

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lesson {
    /// The file's name without its number and extension; progress is kept under it.
    pub(crate) id: String,
    pub(crate) title: String,
    pub(crate) steps: Vec<Step>,
    /// A built-in lesson's id, to whose ideas the coach keeps.
    pub(crate) topic: Option<&'static str>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub(crate) struct LessonError {
    line: usize,
    cause: String,
}

/// The number, the id and the text of each built-in lesson, in order.
fn files() -> Vec<(u32, &'static str, &'static [u8])> {
    let mut files = Vec::from_iter(FILES.files().filter_map(|file| {
        let (number, id) = file.path().file_stem()?.to_str()?.split_once('-')?;
        Some((number.parse().ok()?, id, file.contents()))
    }));
    files.sort_unstable();
    files
}

/// The lessons that are built in, in the order of the numbers that their files' names start with.
pub(crate) fn course() -> Result<Vec<Lesson>, LessonError> {
    let parse = |(_, id, contents)| Ok(Lesson { topic: Some(id), ..Lesson::parse(id, contents)? });
    files().into_iter().map(parse).collect()
}

/// Whether the lesson `id` has been finished, or passed over by a placement.
pub(crate) fn is_known(progress: &LearnerProgress, id: &str) -> bool {
    let mut passed = files().into_iter().take(progress.lessons_passed);
    progress.lessons.contains(id) || passed.any(|(_, other, _)| other == id)
}

pub(crate) fn built_in(id: &str) -> Option<Lesson> {
    find(&course().ok()?, id).cloned()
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
        let mut lesson =
            Self { id: id.to_owned(), title: printable(id), steps: Vec::new(), topic: None };
        let text = decode(bytes).text.replace("\r\n", "\n").replace('\r', "\n");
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
        let list = || {
            let cell = |name: &str| {
                name.parse::<Cell>().map_err(|cause| format!("{}: {cause}", quoted(name)))
            };
            value.split_whitespace().map(cell).collect::<Result<Vec<_>, _>>()
        };
        let cells = || list().map(CellSet::from_iter);
        match (&*key, &*value.to_lowercase(), self.steps.last_mut()) {
            ("title", ..) => self.title = value,
            ("board", ..) => {
                self.steps
                    .push(Step::new(line, value.parse().map_err(|cause| format!("{cause}"))?));
            }
            (_, _, None) => return Err("a step starts with board:".to_owned()),
            ("say", _, Some(step)) => step.text.extend([" ", &value]),
            ("then", _, Some(step)) => step.moral.extend([" ", &value]),
            ("hint", _, Some(step)) => step.hint.extend([" ", &value]),
            ("line", _, Some(step)) => step.moves = list()?,
            ("last", _, Some(step)) => step.last_move = list()?.pop(),
            ("answer", _, Some(step)) => step.answers = Some(cells()?),
            ("must-play", _, Some(step)) => step.must_play = Some(cells()?),
            ("dead", _, Some(step)) => step.dead = cells()?,
            ("captured", _, Some(step)) => step.captured = cells()?,
            ("mark", _, Some(step)) => step.marked = cells()?,
            ("winning", _, Some(step)) => step.winning_moves = Some(cells()?),
            ("winner", "red", Some(step)) => step.winner = Some(Color::Red),
            ("winner", "blue", Some(step)) => step.winner = Some(Color::Blue),
            ("task", "move", Some(step)) => step.task = Task::FindMove,
            ("task", "play", Some(step)) => step.task = Task::PlayOut,
            ("task", "swap-or-move", Some(step)) => step.task = Task::SwapOrMove,
            ("winner", ..) => return Err("the winner is red or blue".to_owned()),
            ("task", ..) => return Err("the task is move, play or swap-or-move".to_owned()),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Position;

    #[test]
    fn the_solver_proves_every_claim_of_every_lesson() {
        let lessons = course().unwrap();
        let disproof = |lesson: &Lesson| {
            Some(format!("{}: {}", lesson.id, lesson.prove(LONGEST_PROOF).err()?))
        };
        assert_eq!(lessons.iter().filter_map(disproof).collect::<Vec<_>>(), [""; 0]);
        for step in lessons.iter().flat_map(|lesson| &lesson.steps) {
            assert!(step.text.len() <= 400, "too long for a screen:{}", step.text);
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
        for claim in [
            "winner: blue",
            "winning: a1",
            "winning: b1",
            "task: move\nanswer: a1",
            "winner: red\nline: a1",
            "winner: red\nline: b1 b1",
            "dead: b1",
            "captured: b1",
            "must-play: a1",
            "last: a1",
            "task: swap-or-move",
        ] {
            let lesson = Lesson::parse("", format!("board: ../.. R\n{claim}").as_bytes()).unwrap();
            assert!(lesson.prove(LONGEST_PROOF).is_err(), "{claim}");
        }
        assert!(
            Lesson::parse("", b"board: .B/.. R\ntask: play").unwrap().prove(LONGEST_PROOF).is_err()
        );
    }
}
