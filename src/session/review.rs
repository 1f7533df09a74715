//! Browsing the review of a finished game through a pipe. A person gets the analysis board instead.

use std::rc::Rc;

use super::activity::{Next, Session};
use super::command::Command;
use super::context::Context;
use super::event::{Event, Refusal, ReviewEvent};
use super::job::{Job, JobResult, REVIEW_MOVE_TIME};
use super::prompt::Prompt;
use super::setup;
use crate::coach::review::{Judged, Review};
use crate::store::{SavedGame, Seat};

pub(super) struct ReviewSession {
    saved: SavedGame,
    /// `None` until its job is done.
    review: Option<Rc<Review>>,
    /// The number of the move on the board.
    shown: Option<usize>,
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
                match review.moments().into_iter().find(|next| Some(next.number) > self.shown) {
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
            _ => context.emit(no_such_move),
        }
        Next::Ask(Prompt::Review)
    }

    fn job_done(&mut self, result: JobResult, context: &mut Context) -> Next {
        let JobResult::Review(review) = result else {
            return Next::End;
        };
        context.emit(ReviewEvent::Summary(Rc::clone(self.review.insert(review.into()))));
        Next::Ask(Prompt::Review)
    }
}

impl ReviewSession {
    pub(super) fn new(saved: SavedGame) -> Self {
        Self { saved, review: None, shown: None }
    }

    fn show(&mut self, review: &Review, judged: &Judged, context: &mut Context) {
        let (position, marks) = review.board(judged);
        context.show(position, marks);
        context.emit(ReviewEvent::Verdict { title: judged.title(), verdict: judged.verdict() });
        self.shown = Some(judged.number);
    }

    /// The move that is named, else the one shown, else a person's last deciding moment.
    fn move_to_retry(&self, review: &Review, argument: &str) -> Option<usize> {
        if !argument.is_empty() {
            return Some(numbered(review, argument.parse().ok()?)?.number);
        }
        let is_by_person =
            |judged: &&Judged| matches!(self.saved.seats[judged.step.event.color], Seat::Person(_));
        self.shown.or_else(|| Some(review.moments().into_iter().rfind(is_by_person)?.number))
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
    fn a_retry_seats_the_player_at_that_move_against_the_computer() {
        let mut harness = reviewing();
        harness.enter("retry 4");
        assert_eq!(harness.refusal(), Some(&Refusal::NoSuchMove { last: 3 }));
        harness.clock.advance_minutes(1);
        harness.enter("retry 2");
        harness.enter("c1");
        let saved = harness.latest_game();
        let player = harness.context.name();
        assert_eq!(saved.against_computer(), Some((player, Color::Blue, Level::Master)));
        assert_eq!(saved.unranked, Some(Unranked::FromAnotherGame));
    }
}
