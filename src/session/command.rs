//! What a person can ask of a session, and how a typed line becomes that.

use crate::rules::Cell;

/// A request, whether it came from a line, a key or a click.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command<'a> {
    Cell(Cell),
    Number(usize),
    Swap,
    Resign,
    Undo,
    Redo,
    Hint,
    Explain,
    Skip,
    /// One move further in a line of play.
    Forward,
    Refutation,
    Better,
    Lesson,
    OwnPuzzles,
    Placement,
    Mistakes,
    Next,
    Back,
    List,
    Play,
    /// A move that the coach offers to take back.
    Keep,
    Puzzles,
    DailyPuzzle,
    Statistics,
    Rematch,
    Review,
    /// The answer yes.
    Confirm,
    /// With a move's number, a level, or nothing.
    Retry(&'a str),
    /// With an idea's name, or nothing.
    Drill(&'a str),
    /// With the file's name.
    Save(&'a str),
    /// With a file's name or a link.
    Import(&'a str),
    /// With a game's number.
    Delete(&'a str),
    /// With whatever follows its word.
    Analysis(AnalysisCommand, &'a str),
    Link,
    Sgf,
    /// These three only show things again, so the front end obeys them itself.
    Board,
    Moves,
    View,
    /// Nobody types this: a front end sends it when a clock should have run out, and now and then
    /// while one runs, so that a closed terminal gives little time back.
    TimePassed,
    /// What has been typed so far, at a prompt that filters a list.
    Typing(&'a str),
    Help,
    /// Also the end of input.
    Quit,
    /// Text that is none of the above.
    Other(&'a str),
}

/// The commands that only the analysis board has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AnalysisCommand {
    /// Nobody types this: it is a step that goes nowhere.
    Stay,
    Start,
    End,
    MainLine,
    Variation,
    Up,
    Down,
    Promote,
    Delete,
    Comment,
    Red,
    Blue,
    Clear,
    Turn,
    Done,
    Pie,
    Pause,
    Think,
    Line,
    Keep,
    Mistake,
    Play,
    Ask,
    Tree,
    /// With the id of a node of the tree, which a click supplies.
    Node,
    Mark,
    Unmark,
    Label,
    Connect,
    Explore,
    Games,
}

impl AnalysisCommand {
    fn takes_argument(self) -> bool {
        use AnalysisCommand::*;
        matches!(self, Variation | Comment | Red | Blue | Clear | Turn | Line | Play)
            || matches!(self, Ask | Node | Mark | Unmark | Label | Explore | Connect)
    }
}

impl Command<'_> {
    /// `None` if this command takes no argument.
    fn with_argument(self, text: &str) -> Option<Command<'_>> {
        match self {
            Self::Retry(_) => Some(Command::Retry(text)),
            Self::Drill(_) => Some(Command::Drill(text)),
            Self::Save(_) => Some(Command::Save(text)),
            Self::Import(_) => Some(Command::Import(text)),
            Self::Delete(_) => Some(Command::Delete(text)),
            Self::Analysis(command, _) if command.takes_argument() => {
                Some(Command::Analysis(command, text))
            }
            _ => None,
        }
    }
}

/// A command that waits: for the person's consent, or for a job.
pub(super) struct HeldCommand {
    command: Command<'static>,
    argument: String,
}

impl HeldCommand {
    /// `None` for a command that never has to wait.
    pub(super) fn of(command: Command) -> Option<Self> {
        let (command, argument) = match command {
            Command::Retry(text) => (Command::Retry(""), text),
            Command::Analysis(command, text) => (Command::Analysis(command, ""), text),
            Command::Cell(cell) => (Command::Cell(cell), ""),
            Command::Swap => (Command::Swap, ""),
            Command::Undo => (Command::Undo, ""),
            Command::Hint => (Command::Hint, ""),
            Command::Explain => (Command::Explain, ""),
            Command::Review => (Command::Review, ""),
            Command::List => (Command::List, ""),
            _ => return None,
        };
        Some(Self { command, argument: argument.to_owned() })
    }

    pub(super) fn command(&self) -> Command<'_> {
        self.command.with_argument(&self.argument).unwrap_or(self.command)
    }
}

/// The commands of one prompt. Parsing, help and completion all read it.
#[derive(Clone, Copy)]
pub(crate) struct CommandTable {
    pub(super) entries: &'static [CommandEntry],
}

#[derive(Clone, Copy)]
pub(crate) struct CommandEntry {
    /// In small letters, the full name first. The empty word is Enter alone.
    words: &'static [&'static str],
    command: Command<'static>,
    /// How help writes it. Help leaves out an entry that has none.
    pub(crate) usage: &'static str,
    pub(crate) meaning: &'static str,
    pub(crate) unranks: bool,
}

impl CommandEntry {
    pub(super) const fn new(words: &'static [&'static str], command: Command<'static>) -> Self {
        Self { words, command, usage: "", meaning: "", unranks: false }
    }

    /// The help for a cell or a number, which has no word.
    pub(super) const fn example(usage: &'static str, meaning: &'static str) -> Self {
        Self::new(&[], Command::Other("")).help(usage, meaning)
    }

    pub(super) const fn help(self, usage: &'static str, meaning: &'static str) -> Self {
        Self { usage, meaning, ..self }
    }

    pub(super) const fn unranking(self) -> Self {
        Self { unranks: true, ..self }
    }

    pub(super) fn name(&self) -> Option<&'static str> {
        self.words.first().copied()
    }
}

impl CommandTable {
    pub(crate) fn parse<'a>(&self, line: &'a str) -> Command<'a> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let with_argument = self.named(word).and_then(|command| command.with_argument(rest.trim()));
        with_argument
            .or_else(|| self.named(line))
            .or_else(|| line.parse().ok().map(Command::Number))
            .or_else(|| line.parse().ok().map(Command::Cell))
            .unwrap_or(Command::Other(line))
    }

    /// The entries that help lists, in order.
    pub(crate) fn documented(&self) -> impl Iterator<Item = &'static CommandEntry> + use<> {
        self.entries.iter().filter(|entry| !entry.usage.is_empty())
    }

    /// The one command that begins with `start`. One letter is never enough: it may be a column.
    pub(crate) fn complete(&self, start: &str) -> Option<&'static str> {
        let start = start.to_lowercase();
        let names = self.entries.iter().filter_map(CommandEntry::name);
        let mut fitting = names.filter(|name| start.len() > 1 && name.starts_with(&start));
        fitting.next().filter(|_| fitting.next().is_none())
    }

    /// The command that the first word of `line` is a slip for, or the start of.
    pub(super) fn nearest(&self, line: &str) -> Option<&'static str> {
        let word = line.split_whitespace().next()?.to_lowercase();
        if !(3..20).contains(&word.len()) || !word.chars().all(char::is_alphabetic) {
            return None;
        }
        let names = self.entries.iter().filter_map(CommandEntry::name);
        let slips = names.map(|name| (strsim::damerau_levenshtein(&word, name), name));
        let nearest = slips.filter(|&(slips, name)| slips <= name.len().div_ceil(4)).min();
        self.complete(&word).or(nearest.map(|(_, name)| name))
    }

    /// The command that is most like `word`, however little that is.
    pub(super) fn most_alike(&self, word: &str) -> Option<&'static str> {
        let likeness = |name: &&str| strsim::jaro(&word.to_lowercase(), name);
        let names = self.documented().filter_map(CommandEntry::name).filter(|name| name.len() > 1);
        names.max_by(|one, other| likeness(one).total_cmp(&likeness(other)))
    }

    pub(super) fn named(&self, word: &str) -> Option<Command<'static>> {
        let word = word.to_lowercase();
        let entry = self.entries.iter().find(|entry| entry.words.contains(&&*word))?;
        Some(entry.command)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::cell;

    const ENTRIES: &[CommandEntry] = &[
        CommandEntry::new(&["quit", "q"], Command::Quit),
        CommandEntry::new(&["save"], Command::Save("")),
        CommandEntry::new(&["next", ""], Command::Next),
        CommandEntry::new(&["new"], Command::Play),
    ];

    #[test]
    fn a_line_is_a_word_a_number_a_cell_or_other_text() {
        let table = CommandTable { entries: ENTRIES };
        for (line, command) in [
            (" QUIT ", Command::Quit),
            ("", Command::Next),
            ("Save  My Game.sgf", Command::Save("My Game.sgf")),
            ("12", Command::Number(12)),
            ("q 3", Command::Cell(cell("q3"))),
            ("quit now", Command::Other("quit now")),
        ] {
            assert_eq!(table.parse(line), command);
        }
    }

    #[test]
    fn only_the_start_of_exactly_one_command_is_completed() {
        let table = CommandTable { entries: ENTRIES };
        let completed = ["SA", "nex", "ne", "s", "save x"].map(|start| table.complete(start));
        assert_eq!(completed, [Some("save"), Some("next"), None, None, None]);
    }

    #[test]
    fn a_slip_is_matched_to_its_command_and_other_text_to_none() {
        let table = CommandTable { entries: ENTRIES };
        let nearest =
            ["QIUT", "sav x.sgf", "nextt", "banana", "z99"].map(|line| table.nearest(line));
        assert_eq!(nearest, [Some("quit"), Some("save"), Some("next"), None, None]);
    }
}
