//! The review of the main line, and what the coach has to show about its moves.

use std::rc::Rc;

use super::AnalysisBoard;
use super::event::{AnalysisEvent, AnalysisRefusal};
use crate::coach::lesson;
use crate::coach::review::{Effort, Judged, Review, ReviewRequest};
use crate::session::activity::{Activity, Next};
use crate::session::command::Command;
use crate::session::context::Context;
use crate::session::event::{LearningEvent, ReviewEvent};
use crate::session::job::Job;
use crate::session::learn::own_puzzles::keep_missed_wins;
use crate::store::Seat;
use crate::store::analyses::GameKey;

/// What was last spoken of line by line, where no screen keeps a verdict beside its move.
#[derive(Clone, Copy)]
pub(super) enum Subject {
    Move(usize),
    WholeGame,
}

impl AnalysisBoard {
    pub(super) fn review_of_main_line(&self, effort: Effort, context: &Context) -> Job {
        let request = ReviewRequest::new(self.cursor.main_line(), self.rule.rule, effort);
        let request = ReviewRequest { findings: self.knowledge.findings.clone(), ..request };
        Job::Review { request: Box::new(request), store: context.store.analyses.clone() }
    }

    /// In the background a brief review comes first, or the one that was kept, and then ever deeper ones.
    pub(super) fn next_effort(&self, context: &Context) -> Option<Effort> {
        let first = || self.kept_effort.unwrap_or(Effort::usual(&context.adviser).scaled(0.25));
        match self.current_review() {
            Some(review) => {
                review.effort.deeper(&context.adviser).filter(|_| !review.moves.is_empty())
            }
            None => Some(first()),
        }
    }

    /// The finished review, unless the main line has changed since.
    pub(super) fn current_review(&self) -> Option<&Rc<Review>> {
        let game = GameKey::of(self.cursor.record());
        self.review.as_ref().filter(|review| GameKey::of(&review.record) == game)
    }

    /// A review in the background arrives again each time that it has grown.
    pub(super) fn take_review(&mut self, review: Review, context: &mut Context) {
        self.knowledge.findings.add(review.findings.clone());
        let earlier = self.current_review().map(|earlier| earlier.conclusion());
        if review.is_complete() || earlier.is_none() {
            self.knowledge.learn_review(&review);
        }
        if !review.is_complete() {
            return;
        }
        (self.review_job, self.kept_effort) = (None, None);
        let conclusion = review.conclusion();
        if review.record.outcome().is_some() && earlier.as_ref() != Some(&conclusion) {
            let is_summarised =
                self.held.as_ref().is_some_and(|held| held.command() == Command::Review);
            if !is_summarised {
                let has_mistakes = !review.highlights().is_empty();
                context.emit(AnalysisEvent::Reviewed { conclusion, has_mistakes });
            }
            self.keep_puzzles(&review, context);
        }
        self.review = Some(Rc::new(review));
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

    /// Obeys `review` or `list`.
    pub(super) fn show_review(
        &mut self,
        command: Command,
        subject: Option<Subject>,
        context: &mut Context,
    ) -> Result<Next, AnalysisRefusal> {
        let review = Rc::clone(self.current_review().ok_or(AnalysisRefusal::ReviewUnderWay)?);
        self.subject = if command == Command::List { subject } else { Some(Subject::WholeGame) };
        context.emit(match command {
            Command::List => ReviewEvent::Moves(review),
            _ => ReviewEvent::Summary(review),
        });
        Ok(Next::Ask(self.prompt()))
    }

    /// Line by line, says what the review makes of the move that was asked for by its number.
    pub(super) fn name_move(&mut self, number: usize, context: &mut Context) {
        let step = number.checked_sub(1).and_then(|index| self.cursor.steps().get(index).copied());
        if let Some(judged) = step.and_then(|step| self.knowledge.verdict(&step))
            && !context.is_live
        {
            context.emit(ReviewEvent::Verdict { title: judged.title(), verdict: judged.verdict() });
            self.subject = Some(Subject::Move(number));
        }
    }

    /// If `command` is about `subject`, goes to where that move was made. Of a whole game, `retry`
    /// means a person's last deciding moment, and the others the first of all.
    pub(super) fn turn_to(&mut self, subject: Option<Subject>, command: Command) {
        let is_by_person = |judged: &&Judged| {
            let seat = self.origin.game.as_ref().map(|saved| &saved.seats[judged.step.event.color]);
            !seat.is_some_and(Seat::is_computer)
        };
        let moments =
            || self.current_review().map(|review| review.highlights()).unwrap_or_default();
        let number = match (subject, command) {
            (Some(Subject::WholeGame), Command::Retry("")) => {
                moments().into_iter().rfind(is_by_person).map(|judged| judged.number)
            }
            (
                Some(subject),
                Command::Retry("") | Command::Refutation | Command::Better | Command::Lesson,
            ) => match subject {
                Subject::Move(number) => Some(number),
                Subject::WholeGame => moments().first().map(|judged| judged.number),
            },
            _ => None,
        };
        if let Some(number) = number {
            if let Some(Subject::WholeGame) = subject {
                self.cursor.go_to_main_line();
            }
            self.cursor.go_to_move(number - 1);
        }
    }

    /// Those that the review's summary names, or until it is finished all that have been found.
    fn mistakes(&self) -> Vec<usize> {
        if let Some(review) = self.current_review() {
            return review.highlights().iter().map(|judged| judged.number).collect();
        }
        self.criticised_moves()
    }

    pub(super) fn criticised_moves(&self) -> Vec<usize> {
        let steps = self.cursor.record().moves();
        steps.iter().filter_map(|step| Some(self.knowledge.mistake(step)?.number)).collect()
    }

    pub(super) fn seek_mistake(&mut self, context: &mut Context) -> Result<(), AnalysisRefusal> {
        if self.current_review().is_none() {
            context.emit(AnalysisEvent::StillReviewing);
        }
        self.next_mistake()
    }

    /// To the position in which the main line's next mistake was made, going round at the end.
    fn next_mistake(&mut self) -> Result<(), AnalysisRefusal> {
        let mistakes = self.mistakes();
        let &first = mistakes.first().ok_or(AnalysisRefusal::NoMistake)?;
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
    ) -> Result<T, AnalysisRefusal> {
        let (steps, number) = (self.cursor.steps(), self.cursor.move_number());
        let judged = |index: Option<usize>| self.knowledge.verdict(steps.get(index?)?);
        let (next, last) = (judged(Some(number)), judged(number.checked_sub(1)));
        if let Some(found) = next.and_then(&find) {
            return Ok(found);
        }
        next.or(last).ok_or(AnalysisRefusal::NotReviewed)?;
        let last = last.filter(|_| !next.is_some_and(|judged| judged.is_mistake));
        let found = last.and_then(&find).ok_or(AnalysisRefusal::NothingAgainst)?;
        self.cursor.back();
        Ok(found)
    }

    pub(super) fn open_lesson(&mut self) -> Result<Next, AnalysisRefusal> {
        let lesson = self.ask_coach(|judged| judged.is_criticised().then(|| judged.lesson()))?;
        let lesson = lesson.and_then(lesson::built_in).ok_or(AnalysisRefusal::NoLesson)?;
        Ok(Next::Visit(Box::new(Activity::Lesson(lesson))))
    }
}
