//! The saved games and then the studies, in pages: picking one, importing more, and deleting.

use std::path::Path;

use super::activity::{Next, Session};
use super::analysis_board::open::OpenStudy;
use super::command::Command;
use super::context::Context;
use super::event::{HistoryEvent, PastGame, Refusal};
use super::prompt::Prompt;
use crate::format;
use crate::rules::Size;
use crate::store::source::{Source, typed_path};

const PAGE: usize = 15;
/// Each takes a file, and is read again for every list.
const MOST_IMPORTED: usize = 2000;

#[derive(Default)]
pub(super) struct PastGamesSession {
    games: Vec<PastGame>,
    /// The index of the page's first game.
    first: usize,
}

impl Session for PastGamesSession {
    fn start(&mut self, context: &mut Context) -> Next {
        self.reload(context);
        self.ask()
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        match command {
            Command::Number(number) => match self.numbered(number).cloned() {
                Some(game) => {
                    let study = match game {
                        PastGame::Played(listed) => OpenStudy::from(*listed),
                        PastGame::Study(listed) => listed.into(),
                    };
                    return Next::analyze(study.for_stepping());
                }
                None => context.emit(Refusal::NotAnOption),
            },
            Command::Next => {
                let is_last_page = self.first + PAGE >= self.games.len();
                self.first = if is_last_page { 0 } else { self.first + PAGE };
                self.show_page(context);
            }
            Command::Import(source) => {
                let result = import(source, context);
                self.report(result, context);
            }
            Command::Delete(number) => {
                let result = self.delete(number, context);
                self.report(result, context);
            }
            Command::Quit => return Next::End,
            _ => context.emit(Refusal::NotAnOption),
        }
        self.ask()
    }
}

impl PastGamesSession {
    fn reload(&mut self, context: &mut Context) {
        let played =
            context.saved_games().into_iter().map(|listed| PastGame::Played(Box::new(listed)));
        self.games = played.chain(context.studies().into_iter().map(PastGame::Study)).collect();
        self.first = self.first.min(self.games.len().saturating_sub(1)) / PAGE * PAGE;
        self.show_page(context);
    }

    fn report(&mut self, result: Result<HistoryEvent, String>, context: &mut Context) {
        if let Ok(event) = &result {
            if matches!(event, HistoryEvent::Imported { .. }) {
                self.first =
                    self.games.iter().filter(|game| matches!(game, PastGame::Played(_))).count();
            }
            self.reload(context);
        }
        context.emit(result.unwrap_or_else(HistoryEvent::Failed));
    }

    fn numbered(&self, number: usize) -> Option<&PastGame> {
        self.games.get(number.checked_sub(1)?)
    }

    fn delete(&self, number: &str, context: &Context) -> Result<HistoryEvent, String> {
        let game = number.parse().ok().and_then(|number| self.numbered(number));
        let path: &Path = match game.ok_or("name a game by its number, as in: delete 1")? {
            PastGame::Played(listed) => &listed.path,
            PastGame::Study(listed) => &listed.file.path,
        };
        context.store.delete(path).map(HistoryEvent::Deleted).map_err(|error| error.to_string())
    }

    fn show_page(&self, context: &mut Context) {
        let games = self.games[self.first..].iter().take(PAGE).cloned().collect();
        context.emit(HistoryEvent::Page { first_number: self.first + 1, games });
    }

    fn ask(&self) -> Next {
        let count = self.games.len();
        Next::Ask(Prompt::PastGames { count, has_more_pages: count > PAGE })
    }
}

/// Keeps every game of a file, a link or a list of moves, or none if any is unreadable.
fn import(source: &str, context: &Context) -> Result<HistoryEvent, String> {
    if source.is_empty() {
        return Err("name a file or a link, as in: import game.sgf".to_owned());
    }
    let source = Source::read(typed_path(source).as_os_str())
        .map_err(|cause| format!("{source}: {cause}"))?;
    let records = (1..).zip(format::read(&source.bytes, Size::STANDARD)).take(MOST_IMPORTED + 1);
    let records =
        records.map(|(number, record)| record.map_err(|cause| format!("game {number}: {cause}")));
    let records = records.collect::<Result<Vec<_>, _>>()?;
    if records.len() > MOST_IMPORTED {
        return Err(format!(
            "it holds over {MOST_IMPORTED} games; hex analyze FILE --game K opens any one"
        ));
    }
    for record in records.iter().rev() {
        let mut file = context.store.studies.new_file(context.now());
        let result = file.save(record);
        // The person is told of a failure, and would not expect the game to appear later.
        file.abandon();
        result.map_err(|error| error.to_string())?;
    }
    Ok(HistoryEvent::Imported { count: records.len(), is_damaged: source.is_damaged() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::players::Level;
    use crate::session::Activity;
    use crate::session::event::Event;
    use crate::session::testing::Harness;
    use crate::store::Seat;

    #[test]
    fn the_pages_go_round_and_any_game_can_be_picked_from_any_page() {
        let mut harness = Harness::new();
        for _ in 0..PAGE + 2 {
            harness.begin_game(Seat::Computer(Level::Hard.into()));
            harness.enter("resign");
        }
        harness.begin(Activity::PastGames);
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
        assert_eq!(harness.prompt(), &Prompt::AnalysisBoard { is_setting_up: false });
    }
}
