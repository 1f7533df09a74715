//! What a learner should do next.

use jiff::Timestamp;

use crate::coach::lesson::{Lesson, is_known};
use crate::coach::practice::Idea;
use crate::rules::Size;
use crate::store::progress::LearnerProgress;

/// More would not fit into about five minutes.
const IDEAS_A_DAY: usize = 3;
const LESSONS_A_GAME: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NextStep {
    Drills(Vec<Idea>),
    /// The wins that were thrown away in the learner's own games.
    OwnPuzzles,
    Game(Size),
    /// From 1.
    Lesson(usize),
    Puzzles,
}

/// The steps that are open to someone who has played so many ranked `games`, the most pressing first.
pub(super) fn steps(
    lessons: &[Lesson],
    progress: &LearnerProgress,
    games: usize,
    now: Timestamp,
) -> Vec<NextStep> {
    let (known, unknown): (Vec<_>, Vec<_>) =
        lessons.iter().enumerate().partition(|(_, lesson)| is_known(progress, &lesson.id));
    let is_taught = |idea: &Idea| known.iter().any(|(_, lesson)| lesson.id == idea.lesson());
    let mut due = Vec::from_iter(Idea::ALL.into_iter().filter(is_taught));
    let practised_today =
        due.iter().filter(|idea| progress.repetition(idea.name()).was_today(now)).count();
    due.retain(|idea| progress.repetition(idea.name()).is_due(now));
    // Someone who has only been placed has come for something new.
    due.retain(|idea| {
        !progress.lessons.is_empty() || progress.repetitions.contains_key(idea.name())
    });
    due.sort_by_key(|idea| progress.repetition(idea.name()));
    due.truncate(IDEAS_A_DAY.saturating_sub(practised_today));
    let size = match known.len() {
        ..6 => Size::of::<5>(),
        6..12 => Size::of::<7>(),
        _ => Size::of::<11>(),
    };
    let steps = [
        (!due.is_empty()).then_some(NextStep::Drills(due)),
        progress
            .own_puzzles
            .keys()
            .any(|position| progress.is_own_puzzle_due(position, now))
            .then_some(NextStep::OwnPuzzles),
        (games < progress.lessons.len() / LESSONS_A_GAME).then_some(NextStep::Game(size)),
        unknown.first().map(|(index, _)| NextStep::Lesson(index + 1)),
        Some(NextStep::Puzzles),
    ];
    steps.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::lesson::course;

    #[test]
    fn a_lesson_leads_to_its_drills_then_to_a_game_and_then_to_the_next_lesson() {
        let (lessons, now) = (course().unwrap(), Timestamp::from_second(1_800_000_000).unwrap());
        let mut progress = LearnerProgress::default();
        assert_eq!(steps(&lessons, &progress, 0, now)[0], NextStep::Lesson(1));
        progress.lessons.extend(lessons[..3].iter().map(|lesson| lesson.id.clone()));
        assert_eq!(steps(&lessons, &progress, 0, now)[0], NextStep::Drills(vec![Idea::Bridge]));
        progress.add(progress.practice_of("bridge", true, now));
        assert_eq!(steps(&lessons, &progress, 0, now)[0], NextStep::Game(Size::of::<5>()));
        assert_eq!(steps(&lessons, &progress, 1, now)[0], NextStep::Lesson(4));
        progress.lessons_passed = lessons.len();
        assert_eq!(
            steps(&lessons, &progress, 1, now)[0],
            NextStep::Drills(vec![Idea::ThirdRow, Idea::Ladder])
        );
        assert!(
            Idea::ALL.iter().all(|idea| lessons.iter().any(|lesson| lesson.id == idea.lesson()))
        );
    }

    #[test]
    fn a_placed_player_begins_with_a_lesson_and_not_with_drills_on_those_passed_over() {
        let (lessons, now) = (course().unwrap(), Timestamp::from_second(1_800_000_000).unwrap());
        let mut progress = LearnerProgress { lessons_passed: 8, ..LearnerProgress::default() };
        assert_eq!(steps(&lessons, &progress, 0, now)[0], NextStep::Lesson(9));
        progress.add(progress.practice_of("bridge", true, Timestamp::UNIX_EPOCH));
        assert_eq!(steps(&lessons, &progress, 0, now)[0], NextStep::Drills(vec![Idea::Bridge]));
    }
}
