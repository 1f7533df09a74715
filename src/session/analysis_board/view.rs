//! What the analysis board shows: the position, its marks and the panel beside it.

use super::AnalysisBoard;
use super::event::{AnalysisEvent, Panel};
use crate::coach::explain::explain;
use crate::coach::variation::{Variation, placed};
use crate::draw::chart::Chart;
use crate::draw::marks::{Marks, Tint};
use crate::format::event::Action;
use crate::rules::{CellSet, PieRule};
use crate::search::{Analysis, Candidate, favours_swap};
use crate::session::event::Board;
use crate::session::job::AnalysisRequest;

/// More variations of one node than this are kept, but not listed.
const MOST_LISTED: usize = 20;
const LONGEST_LINE: usize = 12;
/// The candidates that stand on the board and in the list.
pub(crate) const SHOWN_CANDIDATES: usize = 5;
const FIFTHS: [&str; 5] = ["under 20%", "20-40%", "40-60%", "60-80%", "over 80%"];

/// A line that stands on the board as numbered stones, and is not yet part of the record.
pub(super) struct ShownLine {
    pub(super) variation: Variation,
    /// How many of its moves are on the board.
    pub(super) shown: usize,
}

impl From<Variation> for ShownLine {
    fn from(variation: Variation) -> Self {
        Self { shown: variation.moves.len(), variation }
    }
}

impl ShownLine {
    /// `None` beyond the end.
    pub(super) fn forward(self) -> Option<Self> {
        (self.shown < self.variation.moves.len()).then(|| Self { shown: self.shown + 1, ..self })
    }

    /// `None` once the last stone is gone.
    pub(super) fn back(self) -> Option<Self> {
        (self.shown > 1).then(|| Self { shown: self.shown - 1, ..self })
    }
}

impl AnalysisBoard {
    /// The line of the engine's candidate at `index`.
    pub(super) fn line_of(&self, index: usize) -> Option<Variation> {
        let analysis = self.knowledge.opinion(self.request()?)?;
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

    pub(super) fn view(&self) -> (Board, AnalysisEvent) {
        let (shown, steps, move_number) =
            (self.cursor.shown(), self.cursor.steps(), self.cursor.move_number());
        let (mut position, request) = (shown.position(), self.request());
        let analysis = request.and_then(|request| self.knowledge.opinion(request));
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
            if let Some((request, analysis)) = request.zip(analysis.as_ref()) {
                marks = with_candidates(marks, request, analysis);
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
        marks.heading.chart = points
            .iter()
            .any(Option::is_some)
            .then_some(Chart { points, current: Some(move_number) });
        let variations: Vec<_> = self.cursor.variations().take(MOST_LISTED).collect();
        let is_plain_sequel = matches!(&variations[..], [only] if only.obstacle.is_none());
        let can_swap = self.rule.rule == PieRule::On && shown.to_game(PieRule::On).can_swap();
        let panel = Panel {
            move_number,
            last_move_number: steps.len(),
            is_on_main_line: self.cursor.is_on_main_line(),
            to_move: shown.position().to_move(),
            is_paused: self.is_paused,
            is_swap_map: request.is_some_and(|request| request.is_swap_map),
            should_swap: can_swap
                && analysis.as_ref().is_some_and(|analysis| favours_swap(analysis.chance)),
            analysis,
            variations: if is_plain_sequel { Vec::new() } else { variations },
            line: self.line.as_ref().map(|line| line.variation.moves.clone()).unwrap_or_default(),
            is_at_mistake: mistake.is_some(),
            comment: self.cursor.comment(),
            remark: marks.heading.remark.clone(),
        };
        (Board { position, marks }, AnalysisEvent::Panel(Box::new(panel)))
    }
}

/// Labels each candidate with its chance for the side to move, or with W or L if that is proven.
pub(crate) fn with_candidates(
    mut marks: Marks,
    request: AnalysisRequest,
    analysis: &Analysis,
) -> Marks {
    let count = if request.is_swap_map { usize::MAX } else { SHOWN_CANDIDATES };
    let tint =
        |rank: usize, candidate: &Candidate| match (candidate.is_proven, candidate.chance > 0.5) {
            (true, true) => Tint::Won,
            (true, false) => Tint::Lost,
            _ if request.is_swap_map => Tint::Heat((percent(candidate.chance) / 20).min(4)),
            _ if rank == 0 => Tint::Good,
            _ => Tint::Unknown,
        };
    let shown: Vec<_> = analysis
        .candidates
        .iter()
        .take(count)
        .enumerate()
        .map(|(rank, candidate)| (tint(rank, candidate), candidate))
        .collect();
    for &(tint, candidate) in &shown {
        let label = if candidate.is_proven {
            tint.symbol().to_string()
        } else {
            percent(candidate.chance).to_string()
        };
        marks.labels.insert(candidate.cell, label);
    }
    let meanings =
        [(Tint::Won, "proven win"), (Tint::Good, "best, in %"), (Tint::Unknown, "others, in %")]
            .into_iter();
    let meanings =
        meanings.chain((0..5).map(Tint::Heat).zip(FIFTHS)).chain([(Tint::Lost, "proven loss")]);
    for (tint, meaning) in meanings {
        let cells: CellSet = shown
            .iter()
            .filter(|(own, _)| *own == tint)
            .map(|(_, candidate)| candidate.cell)
            .collect();
        marks = marks.with_area(cells, tint, meaning);
    }
    if request.is_swap_map {
        let opener = request.position.to_move();
        "Swap map".clone_into(&mut marks.heading.caption);
        marks.heading.remark = match analysis.is_proven {
            true => format!(
                "Each cell says whether {opener} wins with that first stone, if it is not swapped. Swap a W, and play on against an L."
            ),
            false => format!(
                "Each cell gives {opener}'s chance with that first stone, if it is not swapped. Swap a stone above 50%, and open near 50%."
            ),
        };
    }
    marks
}

/// An estimate is never shown as certain.
pub(crate) fn percent(chance: f32) -> u8 {
    (100.0 * chance).round().clamp(1.0, 99.0) as u8
}
