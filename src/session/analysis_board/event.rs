//! What happens on the analysis board.

use crate::coach::review::Effort;
use crate::format::ReadError;
use crate::format::record::cursor::outline::OutlineNode;
use crate::format::record::cursor::{Continuation, Obstacle};
use crate::format::record::pie_rule::AssumedRule;
use crate::rules::{ByColor, Color, Move, Position};
use crate::search::{Analysis, Candidate};
use crate::solver::local::BadQuestion;
use crate::store::library::Exploration;
use crate::store::{FileError, ParseDifficultyError};
use std::time::Duration;

pub(crate) enum AnalysisEvent {
    Opened {
        has_library: bool,
    },
    Rule(AssumedRule),
    /// What stands beside the board that was just shown.
    Panel(Box<Panel>),
    /// The engine starts paused, since its help would unrank the game.
    EngineHeld,
    /// The review is finished.
    Reviewed {
        conclusion: Option<String>,
        has_mistakes: bool,
    },
    /// From now on a cell gets this stone, or is cleared.
    SettingUp(Option<Color>),
    StillReviewing,
    Tree(MoveTree),
    Deleted,
    /// The work is not in the store, and this SGF is all that is left of it.
    LastCopy(String),
    /// The work is in the store.
    Kept,
    /// It goes into a new study, since writing the one that was opened would cost other work.
    KeptApart,
    NotUtf8,
    Refused(AnalysisRefusal),
}

#[derive(Clone)]
pub(crate) struct Panel {
    pub(crate) move_number: usize,
    pub(crate) last_move_number: usize,
    pub(crate) is_on_main_line: bool,
    pub(crate) to_move: Color,
    pub(crate) is_paused: bool,
    pub(crate) is_swap_map: bool,
    /// Whether the pie rule's swap is on offer, and is the best move.
    pub(crate) should_swap: bool,
    pub(crate) analysis: Option<Analysis>,
    /// The moves that were asked about, once the engine has an opinion of them.
    pub(crate) asked: Vec<Candidate>,
    /// The same for the moves that the explorer lists.
    pub(crate) explored: Vec<Candidate>,
    /// `None` until an outside engine has said it.
    pub(crate) engine: Option<String>,
    pub(crate) is_loading: bool,
    /// That of the finished review.
    pub(crate) effort: Option<Effort>,
    pub(crate) tree: MoveTree,
    pub(crate) explorer: Option<ExplorerPanel>,
    /// As the record states them.
    pub(crate) clocks: Option<ByColor<Duration>>,
    /// Empty if there is only one way on, and nothing is wrong with it.
    pub(crate) variations: Vec<Continuation>,
    /// The moves that stand on the board as numbered stones.
    pub(crate) line: Vec<Move>,
    /// Whether the remark is the verdict on a mistake.
    pub(crate) is_at_mistake: bool,
    pub(crate) comment: Option<String>,
    /// The coach's words: an explanation, or the verdict on the game's next move.
    pub(crate) remark: String,
}

#[derive(Clone)]
pub(crate) struct ExplorerPanel {
    /// Whose games it is narrowed to.
    pub(crate) scope: Option<String>,
    pub(crate) found: Result<Exploration, FileError>,
    pub(crate) position: Position,
}

#[derive(Clone)]
pub(crate) struct MoveTree {
    pub(crate) nodes: Vec<OutlineNode>,
    /// The numbers of the main line's moves that the review criticises.
    pub(crate) mistakes: Vec<usize>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum AnalysisRefusal {
    #[error("That link cannot be read: {0}.")]
    BadLink(ReadError),
    #[error("That is not possible: {0}.")]
    Obstacle(#[from] Obstacle),
    #[error("That cannot be asked: {0}.")]
    BadQuestion(#[from] BadQuestion),
    #[error("This line has moves up to {0}.")]
    NoSuchMove(usize),
    #[error("There is no such variation here.")]
    NoSuchVariation,
    #[error("The engine has no such line here.")]
    NoSuchLine,
    #[error("The library cannot be read: {0}.")]
    Library(FileError),
    /// With the names that are like it.
    #[error("The library has no player of that name.{}", .0.iter().map(|name| format!(" {name}?")).collect::<String>())]
    NoSuchPlayer(Vec<String>),
    #[error("No mistake has been found.")]
    NoMistake,
    #[error("The review has not judged this move. Type mistake to go to one that it has.")]
    NotReviewed,
    #[error("The review has nothing against this move.")]
    NothingAgainst,
    #[error("No lesson is about this mistake. Type why to see what follows it.")]
    NoLesson,
    #[error("Type it like this: {0}")]
    Usage(&'static str),
    #[error("The review is not finished yet.")]
    ReviewUnderWay,
    #[error("A game is reviewed once it is over.")]
    ReviewOfUnfinishedGame,
    #[error("That would unrank the game.")]
    NeedsConsent,
    #[error("That change is not made, since the study could not be opened again: {0}.")]
    TooLarge(ReadError),
    #[error("There is no move here to delete.")]
    NothingToDelete,
    #[error("There is no change to undo.")]
    NothingToUndo,
    #[error("Name a side: turn red, or turn blue.")]
    NotAColor,
    #[error("No such level: {0}.")]
    NotALevel(#[from] ParseDifficultyError),
    #[error("That would be help, and the game cannot be unranked: {0}.")]
    CannotUnrank(FileError),
    #[error("Your changes are not kept: {0}. Use save FILE, or quit again to lose them.")]
    NotKept(FileError),
}
