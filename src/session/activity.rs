//! The activities, and the interface through which a front end drives the session of any one.

use super::analysis_board::AnalysisBoard;
use super::analysis_board::open::OpenStudy;
use super::command::Command;
use super::context::Context;
use super::job::{Job, JobResult};
use super::learn::course::CourseSession;
use super::learn::drills::DrillSession;
use super::learn::lesson::LessonSession;
use super::learn::mistakes::MistakeSession;
use super::learn::own_puzzles::OwnPuzzleSession;
use super::learn::placement::PlacementSession;
use super::learn::puzzles::PuzzleSession;
use super::my_games::MyGames;
use super::play::after_game::AfterGameSession;
use super::play::game::GameSession;
use super::play::teaching_game::TeachingGame;
use super::prompt::Prompt;
use crate::coach::lesson::Lesson;
use crate::coach::practice::Idea;
use crate::coach::puzzle::Selection;
use crate::rules::Move;
use crate::store::library::Query;
use crate::store::{RecordFile, SavedGame, Seat};

/// Something to do, with all that its session starts from.
pub(crate) enum Activity {
    Game(OpenGame),
    /// The offer of a rematch or a review.
    AfterGame(SavedGame),
    /// The games of the library that answer this query.
    MyGames(Box<Query>),
    AnalysisBoard(Box<OpenStudy>),
    /// The list of these lessons, and the next step on the path through them.
    Course(Vec<Lesson>),
    Lesson(Lesson),
    /// A round on each idea, and then again if they are endless.
    Drills {
        ideas: Vec<Idea>,
        is_endless: bool,
    },
    Placement,
    /// The deciding moments of a finished game, as questions.
    Mistakes(SavedGame),
    Puzzles(Selection),
    /// The wins that the player has thrown away.
    OwnPuzzles,
}

impl Activity {
    pub(crate) fn into_session(self) -> Box<dyn Session> {
        match self {
            Self::Game(game) if game.is_coached() => Box::new(TeachingGame::new(game)),
            Self::Game(game) => Box::new(GameSession::new(game)),
            Self::AfterGame(saved) => Box::new(AfterGameSession::new(saved)),
            Self::MyGames(query) => Box::new(MyGames::new(*query)),
            Self::AnalysisBoard(study) => Box::new(AnalysisBoard::new(*study)),
            Self::Course(lessons) => Box::new(CourseSession::new(lessons)),
            Self::Lesson(lesson) => Box::new(LessonSession::new(lesson)),
            Self::Drills { ideas, is_endless } => Box::new(DrillSession::new(ideas, is_endless)),
            Self::Placement => Box::new(PlacementSession::default()),
            Self::Mistakes(saved) => Box::new(MistakeSession::new(saved)),
            Self::Puzzles(selection) => Box::new(PuzzleSession::new(selection)),
            Self::OwnPuzzles => Box::new(OwnPuzzleSession::default()),
        }
    }
}

/// A game to play, with its file if it already has one.
pub(crate) struct OpenGame {
    pub(super) saved: SavedGame,
    pub(super) file: Option<RecordFile>,
    /// The moves of a friend's link that the saved game does not have yet.
    pub(super) incoming: Vec<Move>,
}

impl OpenGame {
    /// Whether it is against an outside engine whose command is not known.
    pub(crate) fn lacks_engine(&self, context: &Context) -> bool {
        matches!(self.saved.computer(), Some(Seat::Engine(_))) && context.engine.is_none()
    }
}

impl From<SavedGame> for OpenGame {
    fn from(saved: SavedGame) -> Self {
        Self { saved, file: None, incoming: Vec::new() }
    }
}

/// The rules of one activity. Each call leaves its events in the context and says what is needed
/// next, which the front end supplies in the following call.
pub(crate) trait Session {
    fn start(&mut self, context: &mut Context) -> Next;

    /// Answers [`Next::Ask`]. [`Command::Quit`] may also take the place of a job's result.
    fn command(&mut self, command: Command, context: &mut Context) -> Next;

    /// Answers [`Next::Run`], or brings what a job in the background has found while a question is open. A session
    /// that has no jobs is never called.
    fn job_done(&mut self, _result: JobResult, _context: &mut Context) -> Next {
        Next::End
    }
}

/// What a session needs from its front end.
pub(crate) enum Next {
    Ask(Prompt),
    Run(Job),
    /// This comes in between, and then the session starts again where it was.
    Visit(Box<Activity>),
    /// The session is over, and this follows from it.
    Begin(Box<Activity>),
    End,
}

impl Next {
    /// A person comes back from `activity`, and a script goes on from there.
    pub(super) fn visit_if(is_attended: bool, activity: Activity) -> Self {
        if is_attended { Self::Visit(Box::new(activity)) } else { Self::begin(activity) }
    }

    pub(super) fn begin(activity: Activity) -> Self {
        Self::Begin(Box::new(activity))
    }

    pub(super) fn analyze(study: impl Into<OpenStudy>) -> Self {
        Self::begin(Activity::AnalysisBoard(Box::new(study.into())))
    }

    pub(super) fn play(game: impl Into<OpenGame>) -> Self {
        Self::begin(Activity::Game(game.into()))
    }
}
