//! The questions that sessions ask, and the table of commands that answers each.

use super::command::{AnalysisCommand, Command, CommandEntry as Entry, CommandTable};
use super::learn::path::NextStep;
use crate::rules::{Cell, Color};
use crate::store::Seat;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Prompt {
    Move {
        color: Color,
        /// Who is asked, when two people play.
        player: Option<Seat>,
        /// The stone that the pie rule offers.
        swappable: Option<Cell>,
    },
    /// The coach offers a mistake back.
    TakeBack,
    AfterGame {
        can_review: bool,
        /// Whether a link has just been given, which must stay in view to be copied.
        is_by_link: bool,
    },
    /// Whether to have help, which would unrank a game.
    Unrank,
    AnalysisBoard {
        is_setting_up: bool,
    },
    MyGames {
        count: usize,
        has_more_pages: bool,
        is_filtered: bool,
    },
    AfterStatistics,
    Lessons {
        count: usize,
        next: NextStep,
    },
    /// A pause for reading, which a front end that nobody reads may answer itself.
    GuidePage,
    LessonStep,
    Exercise(Color),
    AfterPuzzle {
        can_play_out: bool,
    },
    EndOfPuzzles,
}

/// What a line that a prompt does not take was probably meant as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NearMiss {
    SlipFor(&'static str),
    /// A command of other prompts only.
    Unavailable(&'static str),
    Pass,
    /// A word that is no cell and is far from every command. This one is the nearest.
    UnknownWord(&'static str),
}

impl Prompt {
    pub(crate) fn commands(&self) -> CommandTable {
        let entries = match self {
            Self::Move { .. } => GAME,
            Self::TakeBack => TAKE_BACK,
            Self::AfterGame { .. } => AFTER_GAME,
            Self::Unrank => YES_OR_NO,
            Self::AnalysisBoard { .. } => ANALYSIS_BOARD,
            Self::MyGames { .. } => MY_GAMES,
            Self::AfterStatistics => AFTER_STATISTICS,
            Self::Lessons { .. } => LESSONS,
            Self::GuidePage | Self::EndOfPuzzles => GO_ON,
            Self::LessonStep => LESSON_STEP,
            Self::Exercise(_) => EXERCISE,
            Self::AfterPuzzle { .. } => AFTER_PUZZLE,
        };
        CommandTable { entries }
    }

    pub(crate) fn near_miss(&self, line: &str) -> Option<NearMiss> {
        let (own, word) = (self.commands(), line.split_whitespace().next()?);
        let tables = [GAME, AFTER_GAME, ANALYSIS_BOARD, EXERCISE, MY_GAMES];
        let mut names = tables.into_iter().flatten().filter_map(Entry::name);
        match names.find(|name| name.eq_ignore_ascii_case(word)) {
            Some(name) if own.named(name).is_none() => Some(NearMiss::Unavailable(name)),
            _ if word.eq_ignore_ascii_case("pass") && self.takes_cells() => Some(NearMiss::Pass),
            _ => own.nearest(line).map(NearMiss::SlipFor).or_else(|| {
                let is_word =
                    (3..40).contains(&word.len()) && word.chars().all(char::is_alphabetic);
                own.most_alike(word).filter(|_| is_word).map(NearMiss::UnknownWord)
            }),
        }
    }

    /// Whether a cell answers it.
    pub(crate) fn takes_cells(&self) -> bool {
        matches!(self, Self::Move { .. } | Self::AnalysisBoard { .. } | Self::Exercise(_))
    }

    /// Whether what is typed narrows the list above it, key by key.
    pub(crate) fn is_filter(&self) -> bool {
        matches!(self, Self::MyGames { .. })
    }

    /// Whether it is asked beside a board, and not below a list or a page of text.
    pub(crate) fn has_board(&self) -> bool {
        !matches!(
            self,
            Self::AfterGame { is_by_link: true, .. }
                | Self::MyGames { .. }
                | Self::AfterStatistics
                | Self::Lessons { .. }
                | Self::GuidePage
                | Self::EndOfPuzzles
        )
    }
}

const HELP: Entry = Entry::new(&["help", "?"], Command::Help);
pub(crate) const QUIT_WORDS: &[&str] = &["quit", "q", "exit"];
const QUIT: Entry = Entry::new(QUIT_WORDS, Command::Quit);
const ENTER: Entry = Entry::new(&[""], Command::Next);
const HINT: Entry = Entry::new(&["hint"], Command::Hint);
const EXPLAIN: Entry = Entry::new(&["explain"], Command::Explain);
const SAVE: Entry = Entry::new(&["save"], Command::Save(""));
const LINK: Entry = Entry::new(&["link"], Command::Link);
const SAVE_GAME: Entry =
    SAVE.help("save FILE", "write the game as SGF, or as a picture: FILE.png or FILE.svg");
const LINK_TO_GAME: Entry = LINK.help("link", "print a HexWorld link to the game");
const UNDO: Entry = Entry::new(&["undo"], Command::Undo);
const BOARD: Entry = Entry::new(&["board"], Command::Board).help("board", "draw the board again");
const MOVES: Entry =
    Entry::new(&["moves"], Command::Moves).help("moves", "say the moves and the stones in words");
const VIEW: Entry =
    Entry::new(&["view"], Command::View).help("view", "open the picture's viewer again");
const PLAY: Entry = Entry::new(&["play", "p"], Command::Play);
const OPEN_REVIEW: Entry = Entry::new(&["review", "v"], Command::Review);
const FORWARD: Entry = Entry::new(&["forward", "f"], Command::Forward);
const BACK: Entry = Entry::new(&["back", "b"], Command::Back);
const OWN_PUZZLES: Entry = Entry::new(&["mine"], Command::OwnPuzzles);

const GAME: &[Entry] = &[
    Entry::example("C3", "claim that cell: column letter, then row number"),
    Entry::new(&["swap", "swap-pieces"], Command::Swap)
        .help("swap", "under the pie rule, take the first stone as yours, mirrored"),
    UNDO.help("undo", "go back to your previous turn").unranking(),
    HINT.help("hint", "show a good move, and why").unranking(),
    EXPLAIN.help("explain", "show bridges and safe connections").unranking(),
    Entry::new(&["redo"], Command::Redo).help("redo", "play again what undo took back"),
    SAVE_GAME,
    LINK_TO_GAME,
    BOARD,
    MOVES,
    VIEW,
    Entry::new(&["resign"], Command::Resign).help("resign", "give up; it counts as a loss"),
    QUIT.help("quit", "leave, and resume later (Ctrl+D does the same)"),
    HELP,
];

const TAKE_BACK: &[Entry] = &[
    Entry::new(&["undo", ""], Command::Undo),
    Entry::new(&["keep", "k"], Command::Keep),
    FORWARD,
    BACK,
    QUIT,
];

const AFTER_GAME: &[Entry] = &[
    Entry::new(&["rematch", "r"], Command::Rematch).help("r", "play again, with sides changed"),
    Entry::new(&["mistakes", "m"], Command::Mistakes)
        .help("m", "find better moves where you went wrong"),
    OPEN_REVIEW.help("v", "review a finished game, and try other moves in it"),
    SAVE_GAME,
    LINK_TO_GAME,
    BOARD,
    MOVES,
    VIEW,
    UNDO,
    ENTER.help("Enter", "leave"),
    QUIT,
    HELP,
];

const YES_OR_NO: &[Entry] = &[
    Entry::new(&["yes", "y"], Command::Confirm),
    Entry::new(&["no", "n", ""], Command::Next),
    QUIT,
];

const AFTER_STATISTICS: &[Entry] = &[Entry::new(&[""], Command::Forward), QUIT];

const MY_GAMES: &[Entry] = &[
    Entry::example("a number, a link", "open that game"),
    Entry::example("other words", "filter by name, 13x13, 2024-05, mine, won, lost or study"),
    Entry::new(&["more", "m"], Command::Next).help("m", "show the next page"),
    Entry::new(&["import"], Command::Import(""))
        .help("import PATH", "add a file, a folder or a link"),
    Entry::new(&["delete"], Command::Delete("")).help("delete N", "remove that game"),
    Entry::new(&["stats"], Command::Statistics).help("stats", "chart your results"),
    Entry::new(&[""], Command::Back).help("Enter", "drop the filter, or leave"),
    QUIT,
    HELP,
];

const fn analysis(words: &'static [&'static str], command: AnalysisCommand) -> Entry {
    Entry::new(words, Command::Analysis(command, ""))
}

const ANALYSIS_BOARD: &[Entry] = &[
    Entry::example("C3, swap", "play that move; a new one opens a variation"),
    Entry::new(&["swap", "swap-pieces"], Command::Swap),
    Entry::new(&["next", "n", "", "forward", "f"], Command::Next)
        .help("next, back, N", "step (Right, Left); go to move N, or to the start or end"),
    Entry::new(&["back", "b"], Command::Back),
    analysis(&["start"], AnalysisCommand::Start),
    analysis(&["end"], AnalysisCommand::End),
    analysis(&["mistake", "m"], AnalysisCommand::Mistake)
        .help("mistake, list", "go to the next mistake (Tab); list every move's verdict"),
    Entry::new(&["list"], Command::List),
    OPEN_REVIEW,
    Entry::new(&["why"], Command::Refutation)
        .help("why, better", "show how a mistake is punished; show the best line instead"),
    Entry::new(&["better"], Command::Better),
    Entry::new(&["lesson"], Command::Lesson)
        .help("lesson, mine", "open the mistake's lesson; solve the wins that you missed"),
    OWN_PUZZLES,
    analysis(&["line"], AnalysisCommand::Line)
        .help("line N, keep", "show the engine's line N as stones; add it as a variation"),
    analysis(&["keep"], AnalysisCommand::Keep),
    analysis(&["ask"], AnalysisCommand::Ask)
        .help("ask C3, explain", "have the engine judge that move; show the safe connections"),
    EXPLAIN,
    analysis(&["connect"], AnalysisCommand::Connect)
        .help("connect C3 south", "prove whether it is joined to that edge, or to a stone"),
    analysis(&["explore"], AnalysisCommand::Explore)
        .help("explore, games", "show what was played here (by NAME, me, strong); list them"),
    analysis(&["games"], AnalysisCommand::Games),
    analysis(&["variation", "var"], AnalysisCommand::Variation)
        .help("var N, up, down", "enter variation N; go to another one (Up, Down)"),
    analysis(&["up"], AnalysisCommand::Up),
    analysis(&["down"], AnalysisCommand::Down),
    analysis(&["main"], AnalysisCommand::MainLine)
        .help("main, promote", "go back to the main line; make this line the main one"),
    analysis(&["promote"], AnalysisCommand::Promote),
    analysis(&["node"], AnalysisCommand::Node),
    analysis(&["delete"], AnalysisCommand::Delete)
        .help("delete, undo", "delete the last move and all after it; take back any change"),
    UNDO,
    analysis(&["comment"], AnalysisCommand::Comment)
        .help("comment, label", "as in: comment A fine move; label c3 A"),
    analysis(&["label"], AnalysisCommand::Label),
    analysis(&["mark"], AnalysisCommand::Mark)
        .help("mark, unmark", "as in: mark square c3 d4; also triangle, circle and cross"),
    analysis(&["unmark"], AnalysisCommand::Unmark),
    analysis(&["red"], AnalysisCommand::Red)
        .help("red, blue", "set up the cells named, or all that follow until done"),
    analysis(&["blue"], AnalysisCommand::Blue),
    analysis(&["clear"], AnalysisCommand::Clear)
        .help("clear, turn", "remove stones likewise; give the turn to red or blue"),
    analysis(&["turn"], AnalysisCommand::Turn),
    analysis(&["done"], AnalysisCommand::Done),
    analysis(&["pause"], AnalysisCommand::Pause)
        .help("pause, pie", "stop or start the engine (Space); switch the pie rule"),
    analysis(&["pie"], AnalysisCommand::Pie),
    analysis(&["think"], AnalysisCommand::Think),
    analysis(&["play", "p"], AnalysisCommand::Play)
        .help("play LEVEL", "play on against the computer; retry N replays move N"),
    Entry::new(&["retry", "r"], Command::Retry("")),
    SAVE.help("save FILE", "write .sgf, .png or .svg; alone, replace the file opened"),
    LINK.help("link, sgf, tree", "print this line as a link; print everything, or its tree"),
    Entry::new(&["sgf"], Command::Sgf),
    analysis(&["tree"], AnalysisCommand::Tree),
    BOARD.help("", ""),
    MOVES.help("moves, view", "say the position in words; open the picture's viewer"),
    VIEW.help("", ""),
    QUIT.help("quit", "leave; every change is already kept"),
    HELP,
];

const GO_ON: &[Entry] = &[ENTER, QUIT];

const LESSONS: &[Entry] = &[
    ENTER,
    Entry::new(&["puzzles", "puzzle", "p"], Command::Puzzles),
    Entry::new(&["drill", "drills", "d"], Command::Drill("")),
    OWN_PUZZLES,
    Entry::new(&["daily"], Command::DailyPuzzle),
    Entry::new(&["place"], Command::Placement),
    QUIT,
    HELP,
];

const LESSON_STEP: &[Entry] = &[
    ENTER.help("Enter", "go on"),
    FORWARD.help("f, b", "step forward and back through a line of numbered stones"),
    BACK,
    BOARD,
    MOVES,
    VIEW,
    QUIT.help("quit", "leave"),
    HELP,
];

const EXERCISE: &[Entry] = &[
    Entry::example("C3", "try that cell"),
    EXPLAIN.help("explain", "show what is certain; it counts as a hint"),
    HINT.help("hint", "give the idea; again for the area, and again for the move"),
    Entry::new(&["forward", "f", ""], Command::Forward)
        .help("f, b", "step forward and back through a line of numbered stones"),
    BACK,
    Entry::new(&["swap"], Command::Swap),
    Entry::new(&["skip"], Command::Skip).help("skip", "go on to what is next"),
    BOARD,
    MOVES,
    VIEW,
    QUIT.help("quit", "leave (Ctrl+D does the same)"),
    HELP,
];

const AFTER_PUZZLE: &[Entry] = &[
    ENTER.help("Enter", "go on to the next puzzle"),
    PLAY.help("p", "play this one out against the solver"),
    FORWARD.help("f, b", "step forward and back through its solution"),
    BACK,
    Entry::example("1 to 7", "change the grade"),
    Entry::example("a theme", "bridge, template, block, forcing, double-threat, overlap, ladder"),
    Entry::example("any", "stop keeping to a theme"),
    OWN_PUZZLES.help("mine", "take puzzles from your own games"),
    QUIT.help("q", "leave"),
    HELP,
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_prompts_command_is_told_apart_from_a_slip() {
        let prompt = Prompt::AnalysisBoard { is_setting_up: false };
        for (line, miss) in [
            ("Hint", Some(NearMiss::Unavailable("hint"))),
            ("redo", Some(NearMiss::Unavailable("redo"))),
            ("udno", Some(NearMiss::SlipFor("undo"))),
            ("undo twice", Some(NearMiss::SlipFor("undo"))),
            ("pass", Some(NearMiss::Pass)),
            ("commentary", Some(NearMiss::UnknownWord("comment"))),
            ("z99", None),
        ] {
            assert_eq!(prompt.near_miss(line), miss, "{line}");
        }
    }
}
