//! The review of the main line, and what the coach has to show about its moves.

use super::event::{StudyEvent, StudyRefusal};
use super::state::StudySession;
use crate::coach::lesson;
use crate::coach::review::{Judged, Review};
use crate::session::activity::{Activity, Next};
use crate::session::context::Context;
use crate::session::event::LearningEvent;
use crate::session::job::{Job, REVIEW_MOVE_TIME};
use crate::session::own_puzzles::keep_missed_wins;

impl StudySession {
    /// A review in the background arrives again each time that it has grown.
    pub(super) fn take_review(&mut self, review: &Review, context: &mut Context) {
        self.knowledge.learn_review(review);
        if review.moves.len() == review.record.move_count() && review.record.outcome().is_some() {
            let (conclusion, has_mistakes) = (review.conclusion(), !self.mistakes().is_empty());
            context.emit(StudyEvent::Reviewed { conclusion, has_mistakes });
            self.keep_puzzles(review, context);
        }
        if !context.is_live {
            let found = self.next_mistake();
            found.unwrap_or_else(|refusal| context.emit(StudyEvent::Refused(refusal)));
        }
    }

    /// Only from the game as it was really played.
    fn keep_puzzles(&self, review: &Review, context: &mut Context) {
        let as_played = self.origin.game.as_ref();
        let as_played =
            as_played.filter(|saved| saved.record().events().eq(review.record.events()));
        let count = as_played.map_or(0, |saved| keep_missed_wins(saved, review, context));
        if count > 0 {
            context.emit(LearningEvent::MissedWinsKept(count));
        }
    }

    pub(super) fn is_reviewed(&self) -> bool {
        self.cursor.record().moves().iter().all(|step| self.knowledge.verdict(step).is_some())
    }

    fn mistakes(&self) -> Vec<usize> {
        let steps = (1..).zip(self.cursor.record().moves());
        steps
            .filter(|(_, step)| self.knowledge.mistake(step).is_some())
            .map(|(number, _)| number)
            .collect()
    }

    /// With nothing running in the background, the review must be made first.
    pub(super) fn seek_mistake(
        &mut self,
        context: &mut Context,
    ) -> Result<Option<Next>, StudyRefusal> {
        self.accept_help(context)?;
        if context.is_live && !self.is_reviewed() {
            context.emit(StudyEvent::StillReviewing);
        }
        if context.is_live || self.is_reviewed() {
            return self.next_mistake().map(|()| None);
        }
        let record = Box::new(self.cursor.record().clone());
        Ok(Some(Next::Run(Job::Review {
            record,
            pie_rule: self.rule.rule,
            move_time: REVIEW_MOVE_TIME,
        })))
    }

    /// To the position in which the main line's next mistake was made, going round at the end.
    fn next_mistake(&mut self) -> Result<(), StudyRefusal> {
        let mistakes = self.mistakes();
        let &first = mistakes.first().ok_or(StudyRefusal::NoMistake)?;
        self.cursor.go_to_main_line();
        let later = mistakes.into_iter().find(|&number| number > self.cursor.move_number() + 1);
        self.cursor.go_to_move(later.unwrap_or(first) - 1);
        Ok(())
    }

    /// What `find` gets from the verdict on the next move, or else, unless that is a mistake, on the
    /// move just made. In that case the board steps back to where it was made.
    pub(super) fn ask_coach<T>(
        &mut self,
        find: impl Fn(&Judged) -> Option<T>,
    ) -> Result<T, StudyRefusal> {
        let (steps, number) = (self.cursor.steps(), self.cursor.move_number());
        let judged = |index: Option<usize>| self.knowledge.verdict(steps.get(index?)?);
        let (next, last) = (judged(Some(number)), judged(number.checked_sub(1)));
        if let Some(found) = next.and_then(&find) {
            return Ok(found);
        }
        next.or(last).ok_or(StudyRefusal::NotReviewed)?;
        let last = last.filter(|_| !next.is_some_and(Judged::is_mistake));
        let found = last.and_then(&find).ok_or(StudyRefusal::NothingAgainst)?;
        self.cursor.back();
        Ok(found)
    }

    pub(super) fn open_lesson(&mut self) -> Result<Next, StudyRefusal> {
        let lesson = self.ask_coach(|judged| lesson::built_in(judged.lesson()?))?;
        Ok(Next::begin(Activity::Lesson(lesson)))
    }
}
