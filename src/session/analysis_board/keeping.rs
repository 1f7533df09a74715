//! The engine's work, and the person's place and study, from one visit to a game to the next.

use xxhash_rust::xxh3::xxh3_64;

use super::AnalysisBoard;
use crate::coach::kept::{Kept, Opinions, Place, StudyLink};
use crate::format::record::cursor::Cursor;
use crate::format::record::pie_rule::AssumedRule;
use crate::session::context::Context;
use crate::session::event::Stored;
use crate::store::analyses::GameKey;
use crate::store::studies::ListedStudy;

impl AnalysisBoard {
    /// A script always starts from nothing, so that it repeats itself.
    pub(super) fn recall(&mut self, context: &Context) {
        // It would be help with a ranked game.
        if self.origin.at_stake().is_some() || !context.is_attended {
            return;
        }
        self.take_up_study(context);
        let kept: Kept = context.store.analyses.load(GameKey::of(self.cursor.record()));
        match (&kept.place, self.goes_on) {
            (Place { variation, .. }, true)
                if !variation.is_empty() && self.origin.study.is_some() =>
            {
                self.cursor.follow(variation);
            }
            (&Place { move_number: Some(number), .. }, true) => self.cursor.go_to_move(number),
            _ => {}
        }
        let Opinions { engine, review, analyses, .. } = kept.opinions(&context.adviser.id());
        (self.engine_name, self.kept_effort) = (engine, review.map(|review| review.effort));
        analyses.into_iter().for_each(|(request, found)| self.knowledge.learn(request, found));
    }

    /// Goes on with the study that was made of this very record, or that this record was saved from,
    /// if it still holds the whole game.
    fn take_up_study(&mut self, context: &Context) {
        let (record, moves) = (self.cursor.record(), self.cursor.record().move_count());
        if self.origin.study.is_some() || self.origin.unfinished.is_some() || moves == 0 {
            return;
        }
        let (game, sgf) = (GameKey::of(record), record.to_sgf());
        let source = format!("{:016x}", xxh3_64(sgf.as_bytes()));
        let study = context.store.analyses.load::<Kept>(game).study.and_then(|link| {
            let study = context.store.studies.named(&link.file_name)?;
            (link.source == source || study.record.to_sgf() == sgf).then_some(study)
        });
        self.source = Some((game, source));
        if let Some(ListedStudy { file, record, .. }) =
            study.filter(|study| GameKey::of(&study.record.truncated(moves)) == game)
        {
            let number = self.cursor.move_number();
            if let Some(rule) = record.stated_rule().filter(|_| self.rule.is_guess()) {
                self.rule = AssumedRule::chosen(rule);
            }
            (self.cursor, self.origin.study) = (Cursor::new(record), Some(file));
            self.cursor.go_to_move(number);
        }
    }

    /// Notes a new study's file, so that the game opens with it from now on.
    pub(super) fn link_study(&mut self, context: &Context) {
        let name = self.file.as_ref().and_then(|file| file.path().file_name()?.to_str());
        if let Some((file_name, (game, source))) = name.map(str::to_owned).zip(self.source.take()) {
            let link = StudyLink { source, file_name };
            // Without it, the study is still in My Games.
            let _ = context.store.analyses.update(game, |kept: &mut Kept| kept.study = Some(link));
        }
    }

    /// A review keeps its own work as it goes.
    pub(super) fn keep(&self, context: &mut Context) {
        let opinions = Opinions { analyses: self.knowledge.analyses(), ..Opinions::default() };
        if opinions.analyses.is_empty() && self.review.is_none() && self.file.is_none() {
            return;
        }
        let mut on_main_line = self.cursor.clone();
        on_main_line.go_to_main_line();
        let place = context.is_attended.then(|| Place {
            move_number: Some(on_main_line.move_number()),
            variation: if self.cursor.is_on_main_line() {
                Vec::new()
            } else {
                self.cursor.choices()
            },
        });
        let game = GameKey::of(self.cursor.record());
        let result = Kept::save(&context.store.analyses, game, &context.adviser, opinions, place);
        // If nothing can be saved, the person has heard that already.
        if context.save_failures().next().is_none() {
            context.report_saving(Stored::Analysis, result);
        }
    }
}
