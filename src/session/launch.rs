//! Which session runs each activity.

use super::activity::{Activity, Session};
use super::after_game::AfterGameSession;
use super::course::CourseSession;
use super::game::GameSession;
use super::lesson::LessonSession;
use super::own_puzzles::OwnPuzzleSession;
use super::past_games::PastGamesSession;
use super::puzzles::PuzzleSession;
use super::replay::ReplaySession;
use super::review::ReviewSession;
use super::study::StudySession;
use super::teaching_game::TeachingGame;

pub(crate) fn session_for(activity: Activity) -> Box<dyn Session> {
    match activity {
        Activity::Game(game) if game.is_coached() => Box::new(TeachingGame::new(game)),
        Activity::Game(game) => Box::new(GameSession::new(game)),
        Activity::AfterGame(saved) => Box::new(AfterGameSession::new(saved)),
        Activity::Review(saved) => Box::new(ReviewSession::new(saved)),
        Activity::PastGames => Box::new(PastGamesSession::default()),
        Activity::Study(study) => Box::new(StudySession::new(*study)),
        Activity::Replay(listed) => Box::new(ReplaySession::new(listed)),
        Activity::Course(lessons) => Box::new(CourseSession::new(lessons)),
        Activity::Lesson(lesson) => Box::new(LessonSession::new(lesson)),
        Activity::Puzzles(grade) => Box::new(PuzzleSession::new(grade, None)),
        Activity::ThemedPuzzles(theme, grade) => Box::new(PuzzleSession::new(grade, Some(theme))),
        Activity::OwnPuzzles => Box::new(OwnPuzzleSession::default()),
    }
}
