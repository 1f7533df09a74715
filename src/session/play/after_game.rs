//! The offer of a rematch or a review, once a game has ended or been left.

use super::setup;
use crate::rules::IllegalMove;
use crate::session::activity::{Activity, Next, Session};
use crate::session::analysis_board::open::OpenStudy;
use crate::session::command::Command;
use crate::session::context::Context;
use crate::session::event::{Event, Export, Refusal};
use crate::session::prompt::Prompt;
use crate::store::SavedGame;

pub(in crate::session) struct AfterGameSession {
    saved: SavedGame,
}

impl Session for AfterGameSession {
    fn start(&mut self, _: &mut Context) -> Next {
        Next::Ask(self.prompt())
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        match command {
            Command::Rematch => return Next::play(setup::rematch(context, &self.saved)),
            Command::Review if self.can_review() => {
                let study = OpenStudy::from(&self.saved);
                return Next::analyze(if context.is_live { study } else { study.for_review() });
            }
            Command::Mistakes if self.can_review() => {
                return Next::begin(Activity::Mistakes(self.saved.clone()));
            }
            // A script may go on with any line. A person's stray move must not cost the review.
            _ if !context.is_attended => return Next::End,
            Command::Next | Command::Quit => return Next::End,
            Command::Link => context.export(self.saved.record(), Export::Link),
            Command::Save(file) => context.export(self.saved.record(), Export::File(file.into())),
            Command::Review | Command::Mistakes => context.emit(Refusal::ReviewOfUnfinishedGame),
            Command::Help => context.emit(Event::Help(self.prompt())),
            Command::Undo if self.can_review() => context.emit(Refusal::UndoAfterTheEnd),
            Command::Cell(_) if self.can_review() => {
                context.emit(Refusal::IllegalMove(IllegalMove::GameOver));
            }
            _ => context.emit(Refusal::NotAnOption),
        }
        Next::Ask(self.prompt())
    }
}

impl AfterGameSession {
    pub(in crate::session) fn new(saved: SavedGame) -> Self {
        Self { saved }
    }

    fn prompt(&self) -> Prompt {
        let is_by_link = self.saved.remote_friend().is_some();
        Prompt::AfterGame { can_review: self.can_review(), is_by_link }
    }

    /// A review of an unfinished game would be help for resuming it.
    fn can_review(&self) -> bool {
        self.saved.outcome().is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::players::Level;
    use crate::rules::Color;
    use crate::session::event::GameEvent;
    use crate::session::testing::Harness;
    use crate::store::Seat;

    #[test]
    fn only_a_finished_game_can_be_reviewed() {
        for (last_word, can_review) in [("quit", false), ("resign", true)] {
            let mut harness = Harness::new();
            harness.begin_game(Seat::Computer(Level::Hard.into()));
            harness.enter(last_word);
            assert_eq!(harness.prompt(), &Prompt::AfterGame { can_review, is_by_link: false });
            harness.enter("v");
            assert_eq!(matches!(harness.next, Next::Run(_)), can_review);
        }
    }

    #[test]
    fn a_stray_move_keeps_the_offer_open_for_a_person_and_ends_it_for_a_script() {
        for is_attended in [true, false] {
            let mut harness = Harness::new();
            harness.context.is_attended = is_attended;
            harness.begin_game(Seat::Computer(Level::Hard.into()));
            ["resign", "c3"].into_iter().for_each(|line| harness.enter(line));
            assert_eq!(matches!(harness.next, Next::Ask(_)), is_attended);
        }
    }

    #[test]
    fn a_person_who_asks_for_help_or_an_undo_gets_an_answer() {
        let mut harness = Harness::new();
        harness.context.is_attended = true;
        harness.begin_game(Seat::Computer(Level::Hard.into()));
        ["resign", "undo"].into_iter().for_each(|line| harness.enter(line));
        assert_eq!(harness.refusal(), Some(&Refusal::UndoAfterTheEnd));
        harness.enter("help");
        assert!(matches!(harness.events[..], [Event::Help(Prompt::AfterGame { .. })]));
    }

    #[test]
    fn in_a_rematch_the_other_side_opens() {
        let mut harness = Harness::new();
        harness.begin_game(Seat::Computer(Level::Hard.into()));
        harness.enter("resign");
        harness.enter("r");
        assert!(harness.emitted(GameEvent::Thinking(Color::Red)));
    }
}
