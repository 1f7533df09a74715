//! Browsing the review of a finished game through a pipe. A person gets the analysis board instead.

use std::rc::Rc;

use super::activity::{Activity, Next, Session};
use super::command::Command;
use super::context::Context;
use super::event::{Event, LearningEvent, Refusal, ReviewEvent};
use super::job::{Job, JobResult, REVIEW_MOVE_TIME};
use super::line_view::LineView;
use super::own_puzzles::keep_missed_wins;
use super::prompt::Prompt;
use super::setup;
use crate::coach::lesson;
use crate::coach::review::{Judged, Review};
use crate::store::{SavedGame, Seat};

pub(super) struct ReviewSession {
    saved: SavedGame,
    /// `None` until its job is done.
    review: Option<Rc<Review>>,
    /// The number of the move on the board.
    shown: Option<usize>,
    /// One of that move's lines, once it has been asked for.
    line: Option<LineView>,
}

impl Session for ReviewSession {
    fn start(&mut self, context: &mut Context) -> Next {
        context.emit(Event::NewPage);
        context.emit(Event::Title("Review".to_owned()));
        Next::Run(Job::Review {
            record: Box::new(self.saved.record()),
            pie_rule: self.saved.game.pie_rule(),
            move_time: REVIEW_MOVE_TIME,
        })
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        let Some(review) = self.review.clone() else {
            return Next::End;
        };
        let no_such_move = Refusal::NoSuchMove { last: review.moves.len() };
        match command {
            Command::Quit => return Next::End,
            Command::List => context.emit(ReviewEvent::Moves(review)),
            Command::Next => {
                match review.highlights().into_iter().find(|next| Some(next.number) > self.shown) {
                    Some(moment) => self.show(&review, moment, context),
                    None => return Next::End,
                }
            }
            Command::Number(number) => match numbered(&review, number) {
                Some(judged) => self.show(&review, judged, context),
                None => context.emit(no_such_move),
            },
            Command::Retry(argument) => match self.move_to_retry(&review, argument) {
                Some(number) => return Next::play(setup::retry(context, &self.saved, number)),
                None => context.emit(no_such_move),
            },
            Command::Refutation | Command::Better => self.show_line(&review, command, context),
            Command::Lesson => {
                let id = self.in_view(&review).and_then(Judged::lesson);
                match id.and_then(lesson::built_in) {
                    Some(lesson) => return Next::begin(Activity::Lesson(lesson)),
                    None => context.emit(Refusal::NothingToShow),
                }
            }
            Command::OwnPuzzles => return Next::begin(Activity::OwnPuzzles),
            Command::Forward | Command::Back => match &mut self.line {
                Some(line) => _ = line.step(command, context),
                None => self.show_line(&review, Command::Refutation, context),
            },
            _ => context.emit(no_such_move),
        }
        Next::Ask(Prompt::Review)
    }

    fn job_done(&mut self, result: JobResult, context: &mut Context) -> Next {
        let JobResult::Review(review) = result else {
            return Next::End;
        };
        let missed_wins = keep_missed_wins(&self.saved, &review, context);
        context.emit(ReviewEvent::Summary(Rc::clone(self.review.insert(review.into()))));
        if missed_wins > 0 {
            context.emit(LearningEvent::MissedWinsKept(missed_wins));
        }
        Next::Ask(Prompt::Review)
    }
}

impl ReviewSession {
    pub(super) fn new(saved: SavedGame) -> Self {
        Self { saved, review: None, shown: None, line: None }
    }

    fn show(&mut self, review: &Review, judged: &Judged, context: &mut Context) {
        let (position, marks) = review.board(judged);
        context.show(position, marks);
        context.emit(ReviewEvent::Verdict { title: judged.title(), verdict: judged.verdict() });
        (self.shown, self.line) = (Some(judged.number), None);
    }

    /// The move on the board, or before any is shown the first deciding moment.
    fn in_view<'a>(&self, review: &'a Review) -> Option<&'a Judged> {
        match self.shown {
            Some(number) => numbered(review, number),
            None => review.highlights().into_iter().next(),
        }
    }

    fn show_line(&mut self, review: &Review, command: Command, context: &mut Context) {
        let line = self.in_view(review).and_then(|judged| match command {
            Command::Better => Some((judged, judged.best_variation()?)),
            _ => Some((judged, judged.why_variation()?)),
        });
        let Some((judged, line)) = line else {
            return context.emit(Refusal::NothingToShow);
        };
        self.shown = Some(judged.number);
        self.line.insert(LineView::open(line, "", context)).conclude(context);
    }

    /// The move that is named, else the one shown, else a person's last deciding moment.
    fn move_to_retry(&self, review: &Review, argument: &str) -> Option<usize> {
        if !argument.is_empty() {
            return Some(numbered(review, argument.parse().ok()?)?.number);
        }
        let is_by_person =
            |judged: &&Judged| matches!(self.saved.seats[judged.step.event.color], Seat::Person(_));
        self.shown.or_else(|| Some(review.highlights().into_iter().rfind(is_by_person)?.number))
    }
}

fn numbered(review: &Review, number: usize) -> Option<&Judged> {
    review.moves.get(number.checked_sub(1)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Limits;
    use crate::net::Net;
    use crate::players::Level;
    use crate::rules::{Color, PieRule};
    use crate::session::testing::Harness;
    use crate::store::{Name, Unranked};

    /// The review of a 3x3 game for two, in which Red's first move threw the win away.
    fn reviewing() -> Harness {
        let mut harness = Harness::new();
        harness.settings.size = "3".parse().unwrap();
        harness.begin_game(Seat::Person(Name::guest()));
        ["a1", "b2", "resign", "v"].into_iter().for_each(|line| harness.enter(line));
        let record = harness.latest_game().record();
        let limits = Limits { nodes: Some(1000), ..Limits::default() };
        let review = Review::of(record, PieRule::Off, &Net::Small, &limits, || {});
        harness.finish_job(JobResult::Review(Box::new(review)));
        harness
    }

    #[test]
    fn enter_steps_through_the_moments_and_then_leaves() {
        let mut harness = reviewing();
        harness.enter("");
        assert_eq!(harness.board().marks.heading.caption, "1. Red A1");
        harness.enter("");
        assert!(matches!(harness.next, Next::End));
    }

    #[test]
    fn a_moment_has_a_refutation_a_better_line_a_lesson_and_a_puzzle() {
        let mut harness = reviewing();
        assert!(harness.emitted(LearningEvent::MissedWinsKept(1)));
        for (word, winner) in [("why", Color::Blue), ("better", Color::Red)] {
            harness.enter(word);
            let marks = &harness.board().marks;
            assert_eq!(marks.labels.contains_key(&"a1".parse().unwrap()), word == "why");
            assert!(!marks.links.is_empty() && marks.links.iter().all(|link| link.color == winner));
        }
        harness.enter("back");
        assert!(harness.board().marks.labels.is_empty());
        harness.enter("lesson");
        assert!(matches!(harness.prompt(), Prompt::LessonStep | Prompt::Exercise(_)));
    }

    #[test]
    fn a_retry_seats_the_player_at_that_move_against_the_computer() {
        let mut harness = reviewing();
        harness.enter("retry 4");
        assert_eq!(harness.refusal(), Some(&Refusal::NoSuchMove { last: 3 }));
        harness.clock.advance_minutes(1);
        harness.enter("retry 2");
        harness.enter("c1");
        let saved = harness.latest_game();
        let player = harness.context.name();
        assert_eq!(saved.against_computer(), Some((player, Color::Blue, Level::Master.into())));
        assert_eq!(saved.unranked, Some(Unranked::FromAnotherGame));
    }
}
