//! The offer of a rematch or a review, once a game has ended or been left.

use super::activity::{Activity, Next, Session};
use super::command::Command;
use super::context::Context;
use super::prompt::Prompt;
use super::setup;
use crate::store::SavedGame;

pub(super) struct AfterGameSession {
    saved: SavedGame,
}

impl Session for AfterGameSession {
    fn start(&mut self, _: &mut Context) -> Next {
        Next::Ask(Prompt::AfterGame { can_review: self.can_review() })
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        match command {
            Command::Rematch => Next::play(setup::rematch(context, &self.saved)),
            Command::Review if self.can_review() => {
                Next::begin(Activity::Review(self.saved.clone()))
            }
            _ => Next::End,
        }
    }
}

impl AfterGameSession {
    pub(super) fn new(saved: SavedGame) -> Self {
        Self { saved }
    }

    /// A review of an unfinished game would be help for resuming it.
    fn can_review(&self) -> bool {
        self.saved.game.outcome().is_some()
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
            harness.begin_game(Seat::Computer(Level::Hard));
            harness.enter(last_word);
            assert_eq!(harness.prompt(), &Prompt::AfterGame { can_review });
            harness.enter("v");
            assert_eq!(matches!(harness.next, Next::Run(_)), can_review);
        }
    }

    #[test]
    fn in_a_rematch_the_other_side_opens() {
        let mut harness = Harness::new();
        harness.begin_game(Seat::Computer(Level::Hard));
        harness.enter("resign");
        harness.enter("r");
        assert!(harness.emitted(GameEvent::Thinking(Color::Red)));
    }
}
