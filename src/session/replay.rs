//! Stepping through a saved game through a pipe. A person gets the analysis board instead.

use super::activity::{Activity, Next, OpenGame, Session};
use super::command::Command;
use super::context::Context;
use super::event::{Event, Export, HistoryEvent, Refusal};
use super::prompt::Prompt;
use super::setup;
use crate::draw::marks::Marks;
use crate::format::Record;
use crate::store::Listed;

pub(super) struct ReplaySession {
    listed: Listed,
    record: Record,
    /// How many moves the board shows.
    move_number: usize,
}

impl Session for ReplaySession {
    fn start(&mut self, context: &mut Context) -> Next {
        self.show(context);
        Next::Ask(self.prompt())
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        let (last, is_over) = (self.record.move_count(), self.listed.saved.outcome().is_some());
        match command {
            Command::Number(number) if number <= last => self.go_to(number, context),
            Command::Next => self.go_to((self.move_number + 1) % (last + 1), context),
            Command::Back => self.go_to(self.move_number.saturating_sub(1), context),
            Command::Review if is_over => {
                return Next::begin(Activity::Review(self.listed.saved.clone()));
            }
            Command::Review => context.emit(Refusal::ReviewOfUnfinishedGame),
            Command::Play if is_over && self.move_number == last => {
                context.emit(Refusal::PlayAfterTheEnd);
            }
            Command::Play => return Next::play(self.game_from_here(context)),
            Command::Link => context.export(self.record.clone(), Export::Link),
            Command::Sgf => context.export(self.record.clone(), Export::Sgf),
            Command::Save(file) => context.export(self.record.clone(), Export::File(file.into())),
            Command::Quit => return Next::End,
            _ => {
                context.emit(Refusal::NotAnOption);
                context.emit(Event::Help(self.prompt()));
            }
        }
        Next::Ask(self.prompt())
    }
}

impl ReplaySession {
    /// Starts at the end, from where the next step goes round to the empty board.
    pub(super) fn new(listed: Listed) -> Self {
        let record = listed.saved.record();
        Self { listed, move_number: record.move_count(), record }
    }

    fn prompt(&self) -> Prompt {
        Prompt::Replay { move_number: self.move_number, last: self.record.move_count() }
    }

    fn go_to(&mut self, move_number: usize, context: &mut Context) {
        if move_number != self.move_number {
            self.move_number = move_number;
            self.show(context);
        }
    }

    fn show(&self, context: &mut Context) {
        let so_far = self.record.truncated(self.move_number);
        let marks = Marks::of_record(&so_far);
        let status = marks.heading.summary();
        context.emit(Event::NewPage);
        context.emit(HistoryEvent::Replaying(Box::new(self.listed.saved.clone())));
        context.set_up_and_show(so_far.position(), marks);
        context.emit(HistoryEvent::Status(status));
        context.emit(Event::Help(self.prompt()));
    }

    /// The game itself if the board shows its end and it can be resumed, and otherwise a copy.
    fn game_from_here(&self, context: &mut Context) -> OpenGame {
        let is_at_end = self.move_number == self.record.move_count();
        let resumed = if is_at_end { setup::resume(&self.listed) } else { None };
        resumed
            .unwrap_or_else(|| setup::branch(context, &self.listed.saved, self.move_number).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::testing::Harness;
    use crate::store::{Name, Seat};

    fn replaying(last_word: &str) -> Harness {
        let mut harness = Harness::new();
        harness.begin_game(Seat::Person(Name::guest()));
        ["a1", "b2", last_word].into_iter().for_each(|line| harness.enter(line));
        let listed = harness.context.saved_games().remove(0);
        harness.begin(Activity::Replay(listed));
        harness
    }

    #[test]
    fn stepping_goes_round_at_the_end_and_stops_at_the_start() {
        let mut harness = replaying("quit");
        for (line, move_number) in [("", 0), ("b", 0), ("2", 2), ("3", 2), ("back", 1)] {
            harness.enter(line);
            assert_eq!(harness.prompt(), &Prompt::Replay { move_number, last: 2 });
        }
    }

    #[test]
    fn playing_on_resumes_the_game_from_its_end_and_copies_it_from_earlier() {
        for (move_number, games) in [("2", 1), ("1", 2)] {
            let mut harness = replaying("quit");
            [move_number, "play", "e5"].into_iter().for_each(|line| harness.enter(line));
            assert_eq!(harness.context.saved_games().len(), games);
        }
    }

    #[test]
    fn an_unfinished_game_has_no_review_and_a_finished_one_no_next_move() {
        let mut harness = replaying("quit");
        harness.enter("review");
        assert_eq!(harness.refusal(), Some(&Refusal::ReviewOfUnfinishedGame));
        let mut harness = replaying("resign");
        harness.enter("play");
        assert_eq!(harness.refusal(), Some(&Refusal::PlayAfterTheEnd));
    }
}
