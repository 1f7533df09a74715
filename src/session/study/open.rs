//! What the analysis board starts from.

use std::path::PathBuf;

use crate::format::Record;
use crate::format::record::pie_rule::AssumedRule;
use crate::rules::{Color, PieRule, Position, Size};
use crate::store::studies::ListedStudy;
use crate::store::{Listed, SavedGame};

pub(crate) struct OpenStudy {
    pub(crate) record: Record,
    pub(crate) rule: AssumedRule,
    /// The move to show first, if not the record's last.
    pub(crate) move_number: Option<usize>,
    /// The person's own file, which `save` with no name replaces.
    pub(crate) input: Option<PathBuf>,
    pub(super) origin: Origin,
}

/// Where in the store it comes from.
#[derive(Clone, Default)]
pub(super) struct Origin {
    pub(super) study: Option<PathBuf>,
    /// A saved game that can still be resumed.
    pub(super) unfinished: Option<Listed>,
    pub(super) game: Option<SavedGame>,
}

impl OpenStudy {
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
    fn from(ListedStudy { path, record, .. }: ListedStudy) -> Self {
        Self { origin: Origin { study: Some(path), ..Origin::default() }, ..record.into() }
    }
}
