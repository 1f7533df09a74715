//! The engine's work and the person's place, from one visit to a game to the next.

use super::AnalysisBoard;
use crate::coach::kept::{Kept, Opinions};
use crate::session::context::Context;
use crate::session::event::Stored;
use crate::store::analyses::GameKey;

impl AnalysisBoard {
    /// A script always starts from nothing, so that it repeats itself.
    pub(super) fn recall(&mut self, context: &Context) {
        // It would be help with a ranked game.
        if self.origin.at_stake().is_some() || !context.is_attended {
            return;
        }
        let kept: Kept = context.store.analyses.load(GameKey::of(self.cursor.record()));
        if let Some(number) = kept.move_number.filter(|_| self.goes_on) {
            self.cursor.go_to_move(number);
        }
        let Opinions { engine, review, analyses, .. } = kept.opinions(&context.adviser.id());
        (self.engine_name, self.kept_effort) = (engine, review.map(|review| review.effort));
        analyses.into_iter().for_each(|(request, found)| self.knowledge.learn(request, found));
    }

    /// A review keeps its own work as it goes.
    pub(super) fn keep(&self, context: &mut Context) {
        let opinions = Opinions { analyses: self.knowledge.analyses(), ..Opinions::default() };
        if opinions.analyses.is_empty() && self.review.is_none() {
            return;
        }
        let mut on_main_line = self.cursor.clone();
        on_main_line.go_to_main_line();
        let place = context.is_attended.then(|| on_main_line.move_number());
        let game = GameKey::of(self.cursor.record());
        let result = Kept::save(&context.store.analyses, game, &context.adviser, opinions, place);
        // If nothing can be saved, the person has heard that already.
        if context.save_failures().next().is_none() {
            context.report_saving(Stored::Analysis, result);
        }
    }
}
