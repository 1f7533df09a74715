//! What the engine has found so far. It goes by position, so it outlasts any walk or edit.

use std::collections::HashMap;

use crate::coach::review::{Chance, Judged, Review};
use crate::draw::chart::ChartPoint;
use crate::format::event::Event;
use crate::format::record::Step;
use crate::rules::{PieRule, Position};
use crate::search::Analysis;
use crate::session::job::AnalysisRequest;

#[derive(Default)]
pub(super) struct Knowledge {
    analyses: HashMap<AnalysisRequest, Analysis>,
    /// Each move that a review has judged, and whether it blames it.
    verdicts: HashMap<(Position, Event), (Judged, bool)>,
}

impl Knowledge {
    /// A search that has begun afresh replaces an earlier one only once it has overtaken it.
    pub(super) fn learn(&mut self, request: AnalysisRequest, analysis: Analysis) {
        let standing = |analysis: &Analysis| (analysis.is_proven, analysis.visits());
        if self.analyses.get(&request).is_none_or(|known| standing(&analysis) >= standing(known)) {
            self.analyses.insert(request, analysis);
        }
    }

    pub(super) fn learn_review(&mut self, review: &Review) {
        let moments: Vec<usize> = review.highlights().iter().map(|moment| moment.number).collect();
        for judged in &review.moves {
            let is_blamed = judged.is_mistake() || moments.contains(&judged.number);
            self.verdicts
                .insert((judged.step.before, judged.step.event), (judged.clone(), is_blamed));
        }
    }

    pub(super) fn forget_review(&mut self) {
        self.verdicts.clear();
    }

    pub(super) fn knows(&self, request: AnalysisRequest) -> bool {
        self.analyses.contains_key(&request)
    }

    pub(super) fn verdict(&self, step: &Step) -> Option<&Judged> {
        self.verdicts.get(&(step.before, step.event)).map(|(judged, _)| judged)
    }

    pub(super) fn mistake(&self, step: &Step) -> Option<&Judged> {
        let (judged, is_blamed) = self.verdicts.get(&(step.before, step.event))?;
        is_blamed.then_some(judged)
    }

    /// The analysis of a position, corrected by any deeper look at the positions after its moves.
    pub(super) fn opinion(&self, request: AnalysisRequest) -> Option<Analysis> {
        let mut analysis = self.analyses.get(&request)?.clone();
        for candidate in analysis.candidates.iter_mut().filter(|candidate| !candidate.is_proven) {
            let next = request
                .position
                .play(candidate.cell)
                .ok()
                .map(|next| AnalysisRequest::new(next, PieRule::Off));
            let deeper =
                |reply: &&Analysis| reply.is_proven || reply.visits() > candidate.visits.into();
            if let Some(reply) = next.and_then(|next| self.analyses.get(&next)).filter(deeper) {
                (candidate.chance, candidate.is_proven) = (1.0 - reply.chance, reply.is_proven);
                candidate.line = [&[candidate.cell], reply.main_line()].concat();
            }
        }
        if !request.is_swap_map && !analysis.is_proven {
            // Proven wins go first, and proven losses last.
            analysis.candidates.sort_by_key(|candidate| {
                i8::from(candidate.is_proven) * if candidate.chance > 0.5 { -1 } else { 1 }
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
            point(
                position,
                self.verdict(step).map(|judged| judged.after),
                self.mistake(step).is_some(),
            )
        };
        start.into_iter().chain(steps.iter().map(after)).collect()
    }
}
