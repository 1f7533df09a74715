//! What the analysis board starts from.

use crate::format::Record;
use crate::format::record::pie_rule::AssumedRule;
use crate::format::{ReadError, link};
use crate::rules::{Color, PieRule, Position, Size};
use crate::session::activity::Activity;
use crate::session::command::{AnalysisCommand, Command};
use crate::store::source::{FileVersion, Source};
use crate::store::studies::ListedStudy;
use crate::store::{Listed, SavedGame};

pub(crate) struct OpenStudy {
    pub(crate) record: Record,
    pub(crate) rule: AssumedRule,
    /// The move to show first, if not the record's last.
    pub(crate) move_number: Option<usize>,
    /// The person's own file, which `save` with no name replaces.
    pub(super) input: Option<FileVersion>,
    /// Line by line, whether even a mere step waits for the engine's opinion.
    pub(crate) judges_every_position: bool,
    /// It is obeyed in place of judging the first position.
    pub(super) first_command: Option<Command<'static>>,
    pub(super) origin: Origin,
}

/// Where it comes from.
#[derive(Clone, Default)]
pub(super) struct Origin {
    pub(super) study: Option<FileVersion>,
    /// Whether some of its bytes were not text.
    pub(super) is_damaged: bool,
    /// A saved game that can still be resumed.
    pub(super) unfinished: Option<Listed>,
    pub(super) game: Option<SavedGame>,
}

impl Origin {
    /// The unfinished game, if help would unrank it.
    pub(super) fn at_stake(&self) -> Option<&Listed> {
        self.unfinished.as_ref().filter(|listed| listed.saved.is_at_stake())
    }
}

impl OpenStudy {
    /// A game that was read from `source`.
    pub(crate) fn of_source(record: Record, source: &Source) -> Self {
        let is_sgf = |file: &FileVersion| {
            let ending = file.path.extension().unwrap_or_default();
            ["sgf", "hsgf"].iter().any(|name| ending.eq_ignore_ascii_case(name))
        };
        let origin = Origin { is_damaged: source.is_damaged(), ..Origin::default() };
        Self { input: source.file.clone().filter(is_sgf), origin, ..record.into() }
    }

    /// For someone who has come to step through the game, and should not wait for a search.
    pub(in crate::session) fn for_stepping(self) -> Self {
        Self { first_command: Some(Command::Analysis(AnalysisCommand::Stay, "")), ..self }
    }

    pub(in crate::session) fn for_review(self) -> Self {
        Self { first_command: Some(Command::Review), ..self }
    }

    /// `None` unless `text` holds a link to a game.
    pub(in crate::session) fn of_link(text: &str) -> Option<Result<Activity, ReadError>> {
        let (record, _) = link::read_first(text)?;
        Some(
            record
                .map(|record| Activity::AnalysisBoard(Box::new(Self::from(record).for_stepping()))),
        )
    }

    pub(crate) fn empty(size: Size, rule: PieRule) -> Self {
        Self {
            rule: AssumedRule::chosen(rule),
            ..Record::from(&Position::empty(size, Color::Red)).into()
        }
    }
}

impl From<Record> for OpenStudy {
    fn from(record: Record) -> Self {
        Self {
            rule: record.assumed_rule(),
            record,
            move_number: None,
            input: None,
            judges_every_position: false,
            first_command: None,
            origin: Origin::default(),
        }
    }
}

impl From<&SavedGame> for OpenStudy {
    fn from(saved: &SavedGame) -> Self {
        Self {
            origin: Origin { game: Some(saved.clone()), ..Origin::default() },
            ..saved.record().into()
        }
    }
}

impl From<Listed> for OpenStudy {
    fn from(listed: Listed) -> Self {
        let mut study = Self::from(&listed.saved);
        study.origin.unfinished = Some(listed).filter(|listed| listed.saved.outcome().is_none());
        study
    }
}

impl From<ListedStudy> for OpenStudy {
    fn from(ListedStudy { file, record, .. }: ListedStudy) -> Self {
        Self { origin: Origin { study: Some(file), ..Origin::default() }, ..record.into() }
    }
}
