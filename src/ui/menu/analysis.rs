//! The sub-menu that opens the analysis board.

use anyhow::Result;

use super::choose::{Answer, pick, record};
use crate::rules::{PieRule, Size};
use crate::session::Context;
use crate::session::analysis_board::open::OpenStudy;
use crate::ui::front_end::FrontEnd;

#[derive(Clone, Copy)]
enum Subject {
    LatestGame,
    Named,
    Empty(PieRule),
    LatestStudy,
}

pub(super) fn subject(
    front_end: &mut FrontEnd,
    context: &mut Context,
    size: Size,
) -> Result<Answer<OpenStudy>> {
    let items = [
        ("Your Latest Game".to_owned(), Subject::LatestGame),
        ("A File or a Link".to_owned(), Subject::Named),
        (format!("An Empty {size} Board"), Subject::Empty(PieRule::Off)),
        (format!("The Swap Map of {size}"), Subject::Empty(PieRule::On)),
        ("Your Latest Analysis".to_owned(), Subject::LatestStudy),
    ];
    let or_none = |study: Option<OpenStudy>| {
        study.map_or(Answer::Refused("There is none yet.".to_owned()), Answer::Chosen)
    };
    Ok(match pick(front_end, "Analyze:", 1, &items, |_| None)? {
        Answer::Chosen(Subject::LatestGame) => {
            or_none(context.saved_games().into_iter().next().map(Into::into))
        }
        Answer::Chosen(Subject::Named) => record(front_end, "File or link", size)?
            .map(|(record, source)| OpenStudy::of_source(record, &source)),
        Answer::Chosen(Subject::Empty(rule)) => Answer::Chosen(OpenStudy::empty(size, rule)),
        Answer::Chosen(Subject::LatestStudy) => {
            or_none(context.studies().into_iter().next().map(Into::into))
        }
        Answer::Kept => Answer::Kept,
        Answer::Refused(why) => Answer::Refused(why),
    })
}
