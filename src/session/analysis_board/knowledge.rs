//! What the engine has found so far. It goes by position, so it outlasts any walk or edit.

use std::collections::HashMap;

use crate::coach::adviser::AnalysisRequest;
use crate::coach::review::{Chance, Findings, Judged, Review};
use crate::draw::chart::ChartPoint;
use crate::format::event::Event;
use crate::format::record::Step;
use crate::rules::{Cell, PieRule, Position};
use crate::search::{Analysis, Candidate};

#[derive(Default)]
pub(super) struct Knowledge {
    analyses: HashMap<AnalysisRequest, Analysis>,
    /// Each move that a review has judged.
    verdicts: HashMap<(Position, Event), Judged>,
    /// The work behind those, which outlasts a change to the main line.
    pub(super) findings: Findings,
}

impl Knowledge {
    /// A search that has begun afresh replaces an earlier one only once it has overtaken it.
    pub(super) fn learn(&mut self, request: AnalysisRequest, analysis: Analysis) {
        if self.analyses.get(&request).is_none_or(|known| analysis.depth() >= known.depth()) {
            self.analyses.insert(request, analysis);
        }
    }

    pub(super) fn learn_review(&mut self, review: &Review) {
        let key = |judged: &Judged| (judged.step.before, judged.step.event);
        self.verdicts.extend(review.moves.iter().map(|judged| (key(judged), judged.clone())));
    }

    pub(super) fn analyses(&self) -> Vec<(AnalysisRequest, Analysis)> {
        self.analyses.clone().into_iter().collect()
    }

    /// The move to `cell`, if the position after it has been searched.
    pub(super) fn after(&self, position: &Position, cell: Cell) -> Option<Candidate> {
        let next = AnalysisRequest::new(position.play(cell).ok()?, PieRule::Off);
        Some(Candidate::leading_to(cell, self.analyses.get(&next)?))
    }

    pub(super) fn forget_review(&mut self) {
        self.verdicts.clear();
    }

    pub(super) fn knows(&self, request: AnalysisRequest) -> bool {
        self.analyses.contains_key(&request)
    }

    pub(super) fn verdict(&self, step: &Step) -> Option<&Judged> {
        self.verdicts.get(&(step.before, step.event))
    }

    pub(super) fn mistake(&self, step: &Step) -> Option<&Judged> {
        self.verdict(step).filter(|judged| judged.is_criticised())
    }

    /// The analysis of a position, corrected by any deeper look at the positions after its moves.
    pub(super) fn opinion(&self, request: AnalysisRequest) -> Option<Analysis> {
        let (mut analysis, mut is_corrected) = (self.analyses.get(&request)?.clone(), false);
        for candidate in analysis.candidates.iter_mut().filter(|candidate| !candidate.is_proven) {
            let deeper = self.after(&request.position, candidate.cell);
            if let Some(deeper) = deeper.filter(|it| it.is_proven || it.visits > candidate.visits) {
                (*candidate, is_corrected) = (deeper, true);
            }
        }
        if is_corrected && !request.is_swap_map && !analysis.is_proven {
            // Proven losses go last, and guesses just before them.
            let class = |it: &Candidate| (it.is_proven && it.chance < 0.5, it.is_guess());
            (analysis.candidates).sort_by(|one, other| {
                class(one).cmp(&class(other)).then(other.chance.total_cmp(&one.chance))
            });
            if let Some(best) =
                analysis.candidates.first().filter(|best| !best.is_proven || best.chance > 0.5)
            {
                (analysis.chance, analysis.is_proven) = (best.chance, best.is_proven);
            }
        }
        Some(analysis)
    }

    /// A point before the first of `steps`, and one after each.
    pub(super) fn chart(&self, steps: &[Step], rule: PieRule) -> Vec<Option<ChartPoint>> {
        let searched = |position: Position| {
            let analysis = self.opinion(AnalysisRequest::new(position, rule))?;
            Some(Chance::new(position.to_move(), analysis.chance, analysis.is_proven))
        };
        let point = |position: Option<Position>, reviewed: Option<Chance>, is_key| {
            let searched = position.and_then(searched);
            // Under the pie rule the review allows for the swap, and a search does not.
            let is_swappable =
                rule == PieRule::On && position.is_some_and(|at| at.swappable().is_some());
            let proven = searched.filter(|chance| chance.is_proven && !is_swappable);
            let Chance { red, is_proven } = proven.or(reviewed).or(searched)?;
            Some(ChartPoint { red, is_proven, is_key })
        };
        let start = steps.first().map(|step| {
            point(Some(step.before), self.verdict(step).map(|judged| judged.before), false)
        });
        let after = |step: &Step| {
            let position =
                step.event.apply(step.before).ok().filter(|_| !step.event.action.gives_up());
            point(position, self.verdict(step).map(Judged::charted), self.mistake(step).is_some())
        };
        start.into_iter().chain(steps.iter().map(after)).collect()
    }
}
