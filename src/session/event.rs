//! What has happened in a session, as data. Front ends choose the words and the layout.

use std::path::PathBuf;
use std::rc::Rc;

use super::analysis_board::event::AnalysisEvent;
use super::job::{Job, JobId};
use super::prompt::Prompt;
use crate::coach::glossary::Term;
use crate::coach::puzzle::{Grade, MissedWin, Puzzle};
use crate::coach::review::Review;
use crate::coach::statistics::Statistics;
use crate::draw::marks::Marks;
use crate::format::Record;
use crate::players::rating_table::Elo;
use crate::players::{Opponent, Rank};
use crate::rating::{Rating, Terms};
use crate::rules::clocks::Clocks;
use crate::rules::handicap::Handicap;
use crate::rules::{ByColor, Cell, Color, IllegalMove, Move, PieRule, Position, Size};
use crate::store::library::import::Tally;
use crate::store::library::{Description, Query};
use crate::store::progress::PuzzleCount;
use crate::store::source::FileVersion;
use crate::store::{FileError, Name, Seat, Unranked};

pub(crate) enum Event {
    /// What follows has nothing to do with what came before.
    NewPage,
    Title(String),
    /// The first board of a game, a step or a puzzle, some time before its [`Event::Board`].
    BoardSetUp(Box<Board>),
    Board(Box<Board>),
    /// The last board again, with what the engine has found since.
    BoardRefined(Box<Board>),
    StartJob(JobId, Job),
    StopJob(JobId),
    /// The clocks as they stand now, and whose is running.
    Clocks(Clocks, Option<Color>),
    /// The coach's or a lesson's words about the board.
    Remark(String),
    /// Of a term in what was just said, whose lesson the player has not had.
    Meaning(&'static Term),
    /// The commands of this prompt are wanted.
    Help(Prompt),
    Export(Box<Record>, Export),
    Refused(Refusal),
    Warning(Warning),
    Game(GameEvent),
    Review(ReviewEvent),
    Analysis(AnalysisEvent),
    Library(LibraryEvent),
    Learning(LearningEvent),
}

impl Event {
    /// What the coach or a lesson says in it.
    pub(super) fn explanation(&self) -> Option<&str> {
        match self {
            Self::Remark(text)
            | Self::Review(ReviewEvent::Verdict { verdict: text, .. })
            | Self::Learning(
                LearningEvent::Instruction(text)
                | LearningEvent::Refuted(text)
                | LearningEvent::Hint { text, .. },
            ) => Some(text),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Board {
    pub(crate) position: Position,
    pub(crate) marks: Marks,
}

/// How a person wants a copy of a game.
#[derive(Debug, PartialEq)]
pub(crate) enum Export {
    Link,
    Sgf,
    /// To a file, by its name and any flags for a diagram, as they were typed.
    File(String),
    /// The same, but a picture shows the board as it stands, with its marks.
    /// An SGF file is replaced if it is one of the `known` versions, and that loses nothing.
    Study {
        path: PathBuf,
        known: Vec<FileVersion>,
    },
}

/// Why a command did nothing.
#[derive(Debug, PartialEq)]
pub(crate) enum Refusal {
    NotACell(Size),
    IllegalMove(IllegalMove),
    NothingToUndo,
    NothingToRedo,
    UndoAfterTheEnd,
    /// A step through a line, where a move is wanted.
    NothingToStep,
    NotAnOption,
    ReviewOfUnfinishedGame,
    PlayAfterTheEnd,
    NoEngine,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Warning {
    Skipped(FileError),
    CannotSave(Stored, FileError),
}

/// The kinds of thing that are saved, and can be lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stored {
    Game,
    Study,
    Analysis,
    Progress,
    Settings,
}

#[derive(Debug, PartialEq)]
pub(crate) enum GameEvent {
    RoleDrawn(Color),
    TurnDrawn {
        is_first: bool,
    },
    /// For an even game, by the player's rating if they have one.
    RankPicked(Rank, Option<Rating>, Terms),
    Began {
        size: Size,
        /// `None` if two people play.
        computer: Option<Seat>,
        is_resumed: bool,
    },
    /// On this board the opponent is no stronger than this rank.
    RanksAlike(Rank, Size),
    /// The game was begun under another name than the present one.
    BelongsTo(Name),
    Sides(ByColor<Seat>),
    Handicap(Handicap, Color),
    /// Said in a game by link, since a link does not carry the rule.
    Rule(PieRule),
    /// The link that was given is from before the saved game's last move.
    LinkIsOld,
    /// It adds these moves, and not just the friend's one.
    LinkHasYourMoves(Vec<Move>),
    /// No saved game goes with the link, which brings more moves than an invitation does.
    LinkBeginsGame {
        moves: usize,
    },
    IsUnranked(Unranked),
    BecameUnranked(Unranked),
    /// The person has turned down the help that would have unranked it.
    StaysRanked,
    EngineLoading,
    Thinking(Color),
    /// `position` is the one after the move.
    Moved {
        played: Move,
        is_by_computer: bool,
        position: Box<Position>,
    },
    TookBack(Vec<Move>),
    Replayed(Vec<Move>),
    /// With the win message.
    Decided(String),
    /// For the friend who is elsewhere.
    LinkToSend {
        friend: Name,
        link: String,
        stage: LinkStage,
    },
    Awarded(Award),
    Rated(RatingChange),
    /// The game has been left, and can be resumed.
    SavedForLater,
    /// The link is the only copy of the game as it stands.
    NotSaved {
        error: FileError,
        link: Option<String>,
    },
    /// It was left before there was anything to save.
    LeftUnplayed,
    /// A side ran out of time before its first move, so there was no game.
    Aborted,
    Ended,
}

/// How far a game by link has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LinkStage {
    /// The friend has yet to move, and cannot tell from the link that the pie rule applies.
    PieRuleOffered,
    Playing,
    Over,
}

/// How a player is doing, after a ranked game.
#[derive(Debug, PartialEq)]
pub(crate) struct RatingChange {
    pub(crate) opponent: Opponent,
    pub(crate) is_won: bool,
    /// Over all opponents.
    pub(crate) wins: usize,
    pub(crate) after: Rating,
    pub(crate) terms: Terms,
    /// The rank for another game on those terms; `None` if its board is too small to raise the rating.
    pub(crate) next: Option<Rank>,
}

/// What a win brings.
#[derive(Debug, PartialEq)]
pub(crate) enum Award {
    Points {
        name: Name,
        opponent: Opponent,
        points: u64,
    },
    Unranked(Unranked),
    /// The same win has scored before.
    Repeat,
    /// In a game for two.
    WinFor(Seat),
}

pub(crate) enum ReviewEvent {
    Summary(Rc<Review>),
    Moves(Rc<Review>),
    Verdict { title: String, verdict: String },
}

pub(crate) enum LibraryEvent {
    Page {
        query: Box<Query>,
        total: usize,
        first_number: usize,
        games: Vec<Description>,
    },
    Imported(Tally),
    Statistics(Box<Statistics>),
    /// It has been moved to this path.
    Deleted(PathBuf),
    /// Why an import or a deletion failed.
    Failed(String),
}

#[derive(Debug, PartialEq)]
pub(crate) enum LearningEvent {
    GuidePage(&'static str),
    Lessons {
        name: Name,
        lessons: Vec<LessonStatus>,
        /// What is wrong with the last answer.
        complaint: Option<String>,
    },
    /// What a step says before its task.
    Instruction(String),
    PuzzleSet(Box<Puzzle>),
    /// Why a try loses.
    Refuted(String),
    TryAgain,
    /// The try wins, but the task asks for another move.
    WinsAnotherWay(Move),
    /// The solver ran out of time on this try.
    Unproven(Move),
    Hint {
        text: String,
        is_last: bool,
    },
    NoHint,
    Resisted {
        color: Color,
        cell: Cell,
    },
    Connected,
    MoveFound,
    OutsideDrill(Cell),
    /// With how the fight stands.
    DrillWon(String),
    BetterMoveFound,
    NoMistakes,
    SeekingMissedWins {
        games_left: usize,
    },
    PuzzleSolved {
        grade: Grade,
        count: PuzzleCount,
    },
    PuzzleRated {
        puzzle: Elo,
        player: Elo,
    },
    LessonFinished,
    /// A review has found so many puzzles in the player's game.
    MissedWinsKept(usize),
    MissedWinSet(Box<MissedWin>),
    MissedWinFound {
        is_first_try: bool,
    },
    NoMoreMissedWins {
        solved: usize,
        left: usize,
    },
}

#[derive(Debug, PartialEq)]
pub(crate) struct LessonStatus {
    pub(crate) title: String,
    pub(crate) is_finished: bool,
    pub(crate) is_known: bool,
}

macro_rules! events_from {
    ($($variant:ident($kind:ty)),+) => {$(
        impl From<$kind> for Event {
            fn from(event: $kind) -> Self {
                Self::$variant(event)
            }
        }
    )+};
}

events_from!(
    Refused(Refusal),
    Warning(Warning),
    Game(GameEvent),
    Review(ReviewEvent),
    Analysis(AnalysisEvent),
    Library(LibraryEvent),
    Learning(LearningEvent)
);
