//! My Games: the library in pages, to be filtered, opened, added to and deleted from.

use super::activity::{Activity, Next, Session};
use super::analysis_board::open::OpenStudy;
use super::command::Command;
use super::context::Context;
use super::event::{Event, LibraryEvent, Refusal};
use super::job::{Job, JobResult};
use super::prompt::Prompt;
use crate::coach::statistics::Statistics;
use crate::rules::Size;
use crate::store::library::import::Import;
use crate::store::library::{Found, Kind, Library, Query, Verdict};
use crate::store::source::{names_a_file, typed_path};
use crate::store::studies::ListedStudy;
use crate::store::{FileError, Listed};

const PAGE: usize = 15;

pub(super) struct MyGames {
    query: Query,
    library: Option<Library>,
    /// How many games the last page's query found.
    total: usize,
    /// The index of the page's first game.
    first: usize,
}

impl Session for MyGames {
    fn start(&mut self, context: &mut Context) -> Next {
        match context.library() {
            Ok(library) => self.library = Some(library),
            Err(error) => context.emit(LibraryEvent::Failed(error.to_string())),
        }
        self.show(None, context)
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        let result = match command {
            Command::Typing(text) => {
                let words = match self.prompt().commands().parse(text) {
                    Command::Other(_) | Command::Cell(_) => text.to_owned(),
                    _ => self.query.words.clone(),
                };
                return self.show_page(&words, context);
            }
            Command::Other(words) => match OpenStudy::of_link(words) {
                Some(Ok(board)) => Ok(Next::visit_if(context.is_attended, board)),
                Some(Err(cause)) => Err(cause.to_string()),
                None => return self.filter(words, context),
            },
            Command::Help => {
                context.emit(Event::Help(self.prompt()));
                return Next::Ask(self.prompt());
            }
            Command::Cell(cell) => return self.filter(&format!("{cell:#}"), context),
            Command::Back if !self.query.words.is_empty() => return self.filter("", context),
            Command::Back | Command::Quit => return Next::End,
            Command::Forward => return self.show(None, context),
            Command::Next => {
                self.first = if self.first + PAGE >= self.total { 0 } else { self.first + PAGE };
                return self.show(None, context);
            }
            Command::Number(number) => self.open(number, context),
            Command::Import(source) => import(source, context),
            Command::Delete(number) => self.delete(number, context),
            Command::Statistics => self.show_statistics(context),
            _ => Ok(self.refuse(context)),
        };
        result.unwrap_or_else(|cause| self.show(Some(LibraryEvent::Failed(cause)), context))
    }

    fn job_done(&mut self, result: JobResult, context: &mut Context) -> Next {
        let JobResult::Imported(tally) = result else { return self.start(context) };
        self.library = context.library().ok();
        // The imported games come last.
        let imported = Query { words: "imported".to_owned(), ..Query::default() };
        let count = |query| Some(self.library.as_ref()?.search(query, 0).ok()?.0);
        (self.query, self.first) = (
            Query::default(),
            count(&Query::default())
                .zip(count(&imported))
                .map_or(0, |(all, last)| all.saturating_sub(last)),
        );
        self.show(Some(LibraryEvent::Imported(*tally)), context)
    }
}

impl MyGames {
    pub(super) fn new(query: Query) -> Self {
        Self { query, library: None, total: 0, first: 0 }
    }

    fn prompt(&self) -> Prompt {
        let is_filtered = !self.query.words.is_empty();
        Prompt::MyGames { count: self.total, has_more_pages: self.total > PAGE, is_filtered }
    }

    fn refuse(&self, context: &mut Context) -> Next {
        context.emit(Refusal::NotAnOption);
        Next::Ask(self.prompt())
    }

    fn filter(&mut self, words: &str, context: &mut Context) -> Next {
        (self.query.words, self.first) = (words.to_owned(), 0);
        self.show(None, context)
    }

    /// A new page, with `news` below it.
    fn show(&mut self, news: Option<LibraryEvent>, context: &mut Context) -> Next {
        if context.is_attended {
            context.emit(Event::NewPage);
        }
        let next = self.show_page(&self.query.words.clone(), context);
        news.into_iter().for_each(|news| context.emit(news));
        next
    }

    fn show_page(&mut self, words: &str, context: &mut Context) -> Next {
        let query = Query { words: words.to_owned(), ..self.query.clone() };
        let wanted = if query == self.query { self.first } else { 0 };
        let page = |library: &Library| {
            let (total, found) = search(library, &query, wanted + PAGE, context)?;
            let first = wanted.min(total.saturating_sub(1)) / PAGE * PAGE;
            let games = found.iter().skip(first).take(PAGE).map(|game| library.describe(game));
            Ok::<_, FileError>((total, first, games.collect::<Result<_, _>>()?))
        };
        match self.library.as_ref().map(page) {
            Some(Ok((total, first, games))) => {
                self.total = total;
                self.first = if query == self.query { first } else { self.first };
                context.emit(LibraryEvent::Page {
                    query: Box::new(query),
                    total,
                    first_number: first + 1,
                    games,
                });
            }
            Some(Err(error)) => context.emit(LibraryEvent::Failed(error.to_string())),
            None => {}
        }
        Next::Ask(self.prompt())
    }

    fn numbered(&self, number: usize, context: &Context) -> Option<(&Library, Found)> {
        let library = self.library.as_ref().filter(|_| number <= self.total)?;
        Some((
            library,
            *search(library, &self.query, number, context).ok()?.1.get(number.checked_sub(1)?)?,
        ))
    }

    fn open(&self, number: usize, context: &mut Context) -> Result<Next, String> {
        let Some((library, game)) = self.numbered(number, context) else {
            return Ok(self.refuse(context));
        };
        let open = || match (game.kind(), library.describe(&game)?.path) {
            (Kind::Played, Some(path)) => Listed::read(&path).map(OpenStudy::from),
            (_, Some(path)) => ListedStudy::read(&path).map(OpenStudy::from),
            (_, None) => library.record(&game).map(OpenStudy::from),
        };
        let mut study = open().map_err(|error| error.to_string())?.for_stepping();
        if let Some(position) = self.query.position {
            let steps = study.record.moves();
            let is_it = |stones: usize| stones == position.occupied().len();
            study.move_number = steps.iter().position(|step| {
                is_it(step.before.occupied().len()) && step.before.to_move() == position.to_move()
            });
        }
        Ok(Next::visit_if(context.is_attended, Activity::AnalysisBoard(Box::new(study))))
    }

    fn delete(&mut self, number: &str, context: &mut Context) -> Result<Next, String> {
        let game = number.parse().ok().and_then(|number| self.numbered(number, context));
        let (library, game) = game.ok_or("name a game by its number, as in: delete 1")?;
        let deleted = library.describe(&game).and_then(|it| match it.path {
            Some(path) => context.store.delete(&path),
            None => library.delete_imported(&game),
        });
        let path = deleted.map_err(|error| error.to_string())?;
        self.library = context.library().ok();
        Ok(self.show(Some(LibraryEvent::Deleted(path)), context))
    }

    fn show_statistics(&mut self, context: &mut Context) -> Result<Next, String> {
        let library = self.library.as_ref().ok_or("the library cannot be read")?;
        let gather = || {
            let query =
                Query { players: Some(library.names_of(context.name())?), ..self.query.clone() };
            Statistics::of(library, &query, (&context.store.analyses, &context.adviser))
        };
        let statistics = gather().map_err(|error| error.to_string())?;
        context.emit(LibraryEvent::Statistics(Box::new(statistics)));
        Ok(Next::Ask(Prompt::AfterStatistics))
    }
}

/// Among the query's words, `mine`, `won` and `lost` stand for the person's own games.
fn search(
    library: &Library,
    query: &Query,
    most: usize,
    context: &Context,
) -> Result<(usize, Vec<Found>), FileError> {
    let (mut query, mut words) = (query.clone(), Vec::new());
    for word in std::mem::take(&mut query.words).split_whitespace() {
        query.verdict = match &*word.to_lowercase() {
            "mine" => query.verdict,
            "won" => Some(Verdict::Won),
            "lost" => Some(Verdict::Lost),
            _ => {
                words.push(word.to_owned());
                continue;
            }
        };
        query.players = Some(library.names_of(context.name())?);
    }
    library.search(&Query { words: words.join(" "), ..query }, most)
}

fn import(source: &str, context: &Context) -> Result<Next, String> {
    if source.is_empty() || source == "-" {
        return Err("name a file, a folder or a link, as in: import games.sgf".to_owned());
    }
    let path = typed_path(source);
    let name = if names_a_file(path.as_os_str()) { path.as_os_str() } else { source.as_ref() };
    let import = Import::of(&[name], Size::STANDARD).map_err(|error| error.to_string())?;
    Ok(Next::Run(Job::Import { import, home: context.store.home().to_owned() }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::players::Level;
    use crate::session::testing::Harness;
    use crate::store::Seat;

    fn page(harness: &Harness) -> (usize, usize) {
        let [Event::Library(LibraryEvent::Page { first_number, games, .. })] = &harness.events[..]
        else {
            panic!("no page");
        };
        (*first_number, games.len())
    }

    #[test]
    fn the_pages_go_round_and_are_filtered_as_one_types_and_any_game_can_be_picked() {
        let mut harness = Harness::new();
        for level in [Level::Hard; PAGE].into_iter().chain([Level::Easy; 2]) {
            harness.begin_game(Seat::Computer(level.into()));
            harness.enter("resign");
        }
        harness.begin(Activity::MyGames(Box::default()));
        for expected in [(PAGE + 1, 2), (1, PAGE)] {
            harness.enter("m");
            assert_eq!(page(&harness), expected);
        }
        for (typed, count) in
            [("EAS 5x5", 2), ("eas 7x7", 0), ("easy LOST", 2), ("won", 0), ("17", PAGE)]
        {
            harness.command(Command::Typing(typed));
            assert_eq!(page(&harness), (1, count), "{typed}");
        }
        harness.enter("18");
        assert_eq!(harness.refusal(), Some(&Refusal::NotAnOption));
        harness.enter("17");
        assert_eq!(harness.prompt(), &Prompt::AnalysisBoard { is_setting_up: false });
    }
}
