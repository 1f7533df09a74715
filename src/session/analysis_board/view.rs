//! What the analysis board shows: the position, its marks and the panel beside it.

use super::AnalysisBoard;
use super::event::{AnalysisEvent, MoveTree, Panel};
use crate::coach::adviser::AnalysisRequest;
use crate::coach::explain::explain;
use crate::coach::variation::{Variation, placed};
use crate::draw::chart::Chart;
use crate::draw::marks::{Marks, Tint};
use crate::format::event::Action;
use crate::rules::{CellSet, PieRule};
use crate::search::{Analysis, Candidate, favours_swap};
use crate::session::context::Context;
use crate::session::event::Board;

/// More variations of one node than this are kept, but not listed.
const MOST_LISTED: usize = 20;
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
        let (listed, start) = (listed(&analysis, &self.answers()), self.cursor.position());
        let candidate = listed.get(index).or(analysis.candidates.get(index))?;
        let favoured = if candidate.chance > 0.5 { start.to_move() } else { !start.to_move() };
        let moves = placed(candidate.line.iter().copied());
        Some(Variation::new(start, moves, favoured, candidate.is_proven))
    }

    pub(super) fn explained(&self) -> Marks {
        let mut marks = Marks::of_record(&self.cursor.shown());
        explain(&self.cursor.position(), &mut marks);
        marks
    }

    /// The moves that were asked about here, as far as they have been searched.
    fn answers(&self) -> Vec<Candidate> {
        let position = self.cursor.position();
        self.asked_here().filter_map(|cell| self.knowledge.after(&position, cell)).collect()
    }

    pub(super) fn tree(&self) -> MoveTree {
        MoveTree { nodes: self.cursor.outline(), mistakes: self.criticised_moves() }
    }

    pub(super) fn view(&self, context: &Context) -> (Board, AnalysisEvent) {
        let (shown, steps, move_number) =
            (self.cursor.shown(), self.cursor.steps(), self.cursor.move_number());
        let (mut position, request) = (shown.position(), self.request());
        let analysis = request.and_then(|request| self.knowledge.opinion(request));
        let (mut marks, asked) = (Marks::of_record(&shown), self.answers());
        let mistake = steps.get(move_number).and_then(|step| self.knowledge.mistake(step));
        let mistake = mistake.filter(|_| {
            self.line.is_none() && self.explanation.is_none() && self.connecting.is_none()
        });
        if let Some(connecting) = &self.connecting {
            (position, marks) = connecting.board(marks);
        } else if let Some(ShownLine { variation, shown }) = &self.line {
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
                marks = with_candidates(marks, request, analysis, &asked);
            }
            if let Some(judged) = mistake {
                let played = if let Action::Place(cell) = judged.step.event.action {
                    cell.into()
                } else {
                    CellSet::EMPTY
                };
                marks = marks.with_area(played, Tint::Bad, "played");
                marks.heading.remark = format!("{}: {}", judged.title(), judged.judgement());
                if judged.lesson().is_some() {
                    marks.heading.remark += " There is a lesson on this: type lesson.";
                }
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
        let remark = &marks.heading.remark;
        let meanings = self.new_terms.meanings_for(remark);
        let panel = Panel {
            move_number,
            last_move_number: steps.len(),
            is_on_main_line: self.cursor.is_on_main_line(),
            to_move: shown.position().to_move(),
            is_paused: self.is_paused,
            is_swap_map: request.is_some_and(|request| request.is_swap_map),
            should_swap: can_swap
                && analysis.as_ref().is_some_and(|analysis| favours_swap(analysis.chance)),
            // A local question needs the room for its own words.
            analysis: analysis.filter(|_| self.connecting.is_none()),
            asked,
            explored: self.explored_opinions(),
            engine: context.adviser.name().or(self.engine_name.clone()),
            is_loading: context.adviser.name().is_none() && self.search.is_some(),
            effort: self.current_review().filter(|it| !it.moves.is_empty()).map(|it| it.effort),
            tree: self.tree(),
            explorer: self.explorer.as_ref().map(|explorer| explorer.panel.clone()),
            clocks: shown.time_left(),
            variations: if is_plain_sequel { Vec::new() } else { variations },
            line: self.line.as_ref().map(|line| line.variation.moves.clone()).unwrap_or_default(),
            is_at_mistake: mistake.is_some(),
            comment: self.cursor.comment(),
            remark: meanings.fold(remark.clone(), |text, meaning| format!("{text} {meaning}")),
        };
        (Board { position, marks }, AnalysisEvent::Panel(Box::new(panel)))
    }
}

/// The best moves, of which the last make way for those that were `asked` about.
pub(crate) fn listed(analysis: &Analysis, asked: &[Candidate]) -> Vec<Candidate> {
    let best = &analysis.candidates[..analysis.candidates.len().min(SHOWN_CANDIDATES)];
    let is_asked = |it: &Candidate| asked.iter().any(|other| other.cell == it.cell);
    let others = asked.iter().filter(|it| best.iter().all(|other| other.cell != it.cell));
    let mut listed = Vec::from_iter(best.iter().chain(others).cloned());
    while listed.len() > SHOWN_CANDIDATES {
        let last_unasked = listed.iter().rposition(|it| !is_asked(it)).filter(|&place| place > 0);
        listed.remove(last_unasked.unwrap_or(1));
    }
    listed
}

/// Labels each candidate with its chance for the side to move, or with W or L if that is proven.
pub(crate) fn with_candidates(
    mut marks: Marks,
    request: AnalysisRequest,
    analysis: &Analysis,
    asked: &[Candidate],
) -> Marks {
    let tint =
        |rank: usize, candidate: &Candidate| match (candidate.is_proven, candidate.chance > 0.5) {
            (true, true) => Tint::Won,
            (true, false) => Tint::Lost,
            _ if request.is_swap_map => Tint::Heat((percent(candidate.chance) / 20).min(4)),
            _ if rank == 0 => Tint::Good,
            _ if candidate.is_guess() => Tint::Faded,
            _ => Tint::Unknown,
        };
    let candidates =
        if request.is_swap_map { analysis.candidates.clone() } else { listed(analysis, asked) };
    let shown =
        Vec::from_iter(candidates.iter().enumerate().map(|(rank, it)| (tint(rank, it), it)));
    for &(tint, candidate) in &shown {
        match candidate.is_proven {
            true => marks.label_unless_marked(candidate.cell, &tint.symbol()),
            false => marks.label_unless_marked(candidate.cell, &percent(candidate.chance)),
        }
    }
    let meanings = [
        (Tint::Won, "proven win"),
        (Tint::Good, "best, in %"),
        (Tint::Unknown, "others"),
        (Tint::Faded, "a guess"),
    ];
    let heat = (0..5).map(Tint::Heat).zip(FIFTHS);
    let meanings = meanings.into_iter().chain(heat).chain([(Tint::Lost, "proven loss")]);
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
