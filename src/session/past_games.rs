//! Picking a saved game from a list in pages.

use super::activity::{Activity, Next, Session};
use super::command::Command;
use super::context::Context;
use super::event::{HistoryEvent, Refusal};
use super::prompt::Prompt;
use crate::store::Listed;

const PAGE: usize = 15;

pub(super) struct PastGamesSession {
    games: Vec<Listed>,
    /// The index of the page's first game.
    first: usize,
}

impl Session for PastGamesSession {
    fn start(&mut self, context: &mut Context) -> Next {
        self.show_page(context);
        self.ask()
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        match command {
            Command::Number(number) if (1..=self.games.len()).contains(&number) => {
                return Next::begin(Activity::Replay(self.games[number - 1].clone()));
            }
            Command::Next => {
                let is_last_page = self.first + PAGE >= self.games.len();
                self.first = if is_last_page { 0 } else { self.first + PAGE };
                self.show_page(context);
            }
            Command::Quit => return Next::End,
            _ => context.emit(Refusal::NotAnOption),
        }
        self.ask()
    }
}

impl PastGamesSession {
    pub(super) fn new(games: Vec<Listed>) -> Self {
        Self { games, first: 0 }
    }

    fn show_page(&self, context: &mut Context) {
        let page = self.games[self.first..].iter().take(PAGE);
        let games = page.map(|listed| listed.saved.clone()).collect();
        context.emit(HistoryEvent::Page { first_number: self.first + 1, games });
    }

    fn ask(&self) -> Next {
        let count = self.games.len();
        Next::Ask(Prompt::PastGames { count, has_more_pages: count > PAGE })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::players::Level;
    use crate::session::event::Event;
    use crate::session::testing::Harness;
    use crate::store::Seat;

    #[test]
    fn the_pages_go_round_and_any_game_can_be_picked_from_any_page() {
        let mut harness = Harness::new();
        harness.begin_game(Seat::Computer(Level::Hard));
        harness.enter("resign");
        let games = vec![harness.context.saved_games().remove(0); PAGE + 2];
        harness.begin(Activity::PastGames(games));
        for expected in [(PAGE + 1, 2), (1, PAGE)] {
            harness.enter("m");
            let [Event::History(HistoryEvent::Page { first_number, games })] = &harness.events[..]
            else {
                panic!("no page");
            };
            assert_eq!((*first_number, games.len()), expected);
        }
        harness.enter("18");
        assert_eq!(harness.refusal(), Some(&Refusal::NotAnOption));
        harness.enter("17");
        assert_eq!(harness.prompt(), &Prompt::Replay { move_number: 1, last: 1 });
    }
}
