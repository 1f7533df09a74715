//! What the analysis board holds, and how that is shown.

use std::path::PathBuf;

use super::event::{Panel, StudyEvent};
use super::knowledge::Knowledge;
use super::line::ShownLine;
use super::open::{OpenStudy, Origin};
use super::question::Question;
use super::view::with_candidates;
use crate::coach::explain::explain;
use crate::coach::variation::{Variation, placed};
use crate::draw::marks::{Marks, Tint};
use crate::draw::trend::Trend;
use crate::format::event::Action;
use crate::format::record::cursor::Cursor;
use crate::format::record::pie_rule::AssumedRule;
use crate::rules::{CellSet, Color, PieRule};
use crate::search::favours_swap;
use crate::session::event::Board;
use crate::store::FileError;
use crate::store::studies::StudyFile;

/// More variations of one node than this are kept, but not listed.
const MOST_LISTED: usize = 20;
const LONGEST_LINE: usize = 12;

pub(in crate::session) struct StudySession {
    pub(super) cursor: Cursor,
    pub(super) rule: AssumedRule,
    pub(super) input: Option<PathBuf>,
    /// The SGF as it was opened, and each time that it was exported.
    pub(super) versions: Vec<String>,
    pub(super) origin: Origin,
    pub(super) knowledge: Knowledge,
    pub(super) is_paused: bool,
    /// What the engine has last been set to think about.
    pub(super) asked: Option<Question>,
    /// Whether a review has been begun since the main line or the rule last changed.
    pub(super) is_review_begun: bool,
    /// While `explain` is on, its marks for the cursor's position.
    pub(super) explanation: Option<Marks>,
    /// It is put away by any command but a step through it.
    pub(super) line: Option<ShownLine>,
    /// While a position is being set up, what a cell gets.
    pub(super) tool: Option<Option<Color>>,
    /// The state before each of the latest edits.
    pub(super) earlier: Vec<Cursor>,
    /// `None` until there is an edit to keep.
    pub(super) file: Option<StudyFile>,
    pub(super) save_error: Option<FileError>,
    /// Whether a `quit` has been refused because of that.
    pub(super) has_warned_of_loss: bool,
}

impl StudySession {
    pub(in crate::session) fn new(
        OpenStudy { record, rule, move_number, input, origin }: OpenStudy,
    ) -> Self {
        let mut cursor = Cursor::new(record);
        move_number.into_iter().for_each(|number| cursor.go_to_move(number));
        Self {
            versions: vec![cursor.record().to_sgf()],
            cursor,
            rule,
            input,
            is_paused: origin.unfinished.as_ref().is_some_and(|listed| listed.saved.is_at_stake()),
            origin,
            knowledge: Knowledge::default(),
            asked: None,
            is_review_begun: false,
            explanation: None,
            line: None,
            tool: None,
            earlier: Vec::new(),
            file: None,
            save_error: None,
            has_warned_of_loss: false,
        }
    }

    /// `None` once a chain is complete.
    pub(super) fn question(&self) -> Option<Question> {
        let position = self.cursor.position();
        position.winner().is_none().then(|| Question::new(position, self.rule.rule))
    }

    /// The line of the engine's candidate at `index`.
    pub(super) fn line_of(&self, index: usize) -> Option<Variation> {
        let analysis = self.knowledge.opinion(self.question()?)?;
        let (candidate, start) = (analysis.candidates.get(index)?, self.cursor.position());
        let favoured = if candidate.chance > 0.5 { start.to_move() } else { !start.to_move() };
        let moves = placed(candidate.line.iter().take(LONGEST_LINE).copied());
        Some(Variation::new(start, moves, favoured, candidate.is_proven))
    }

    pub(super) fn explained(&self) -> Marks {
        let mut marks = Marks::of_record(&self.cursor.shown());
        explain(&self.cursor.position(), &mut marks);
        marks
    }

    pub(super) fn view(&self) -> (Board, StudyEvent) {
        let (shown, steps, move_number) =
            (self.cursor.shown(), self.cursor.steps(), self.cursor.move_number());
        let (mut position, question) = (shown.position(), self.question());
        let analysis = question.and_then(|question| self.knowledge.opinion(question));
        let mut marks = Marks::of_record(&shown);
        let mistake = steps.get(move_number).and_then(|step| self.knowledge.mistake(step));
        let mistake = mistake.filter(|_| self.line.is_none() && self.explanation.is_none());
        if let Some(ShownLine { variation, shown }) = &self.line {
            let names = marks.heading.names;
            (position, marks) = variation.board(*shown);
            marks.heading.names = names;
        } else if let Some(explanation) = &self.explanation {
            marks = explanation.clone();
        } else {
            if let Some(judged) = mistake {
                marks = judged.draw_reason(marks);
            }
            if let Some((question, analysis)) = question.zip(analysis.as_ref()) {
                marks = with_candidates(marks, question, analysis);
            }
            if let Some(judged) = mistake {
                let played = if let Action::Place(cell) = judged.step.event.action {
                    cell.into()
                } else {
                    CellSet::EMPTY
                };
                marks = marks.with_area(played, Tint::Bad, "played");
                marks.heading.remark = format!("{}: {}", judged.title(), judged.judgement());
            }
        }
        let points = self.knowledge.chart(&steps, self.rule.rule);
        marks.heading.trend =
            points.iter().any(Option::is_some).then_some(Trend { points, current: move_number });
        let variations: Vec<_> = self.cursor.variations().take(MOST_LISTED).collect();
        let is_plain_sequel = matches!(&variations[..], [only] if only.obstacle.is_none());
        let can_swap = self.rule.rule == PieRule::On && shown.to_game(PieRule::On).can_swap();
        let panel = Panel {
            move_number,
            last_move_number: steps.len(),
            is_on_main_line: self.cursor.is_on_main_line(),
            to_move: shown.position().to_move(),
            is_paused: self.is_paused,
            is_swap_map: question.is_some_and(|question| question.is_swap_map),
            should_swap: can_swap
                && analysis.as_ref().is_some_and(|analysis| favours_swap(analysis.chance)),
            analysis,
            variations: if is_plain_sequel { Vec::new() } else { variations },
            line: self.line.as_ref().map(|line| line.variation.moves.clone()).unwrap_or_default(),
            is_at_mistake: mistake.is_some(),
            comment: self.cursor.comment().map(str::to_owned),
            remark: marks.heading.remark.clone(),
        };
        (Board { position, marks }, StudyEvent::Panel(Box::new(panel)))
    }
}
