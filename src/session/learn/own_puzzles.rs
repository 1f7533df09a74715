//! Puzzles from the player's own games. Each comes back until it is solved at the first try, and then
//! at ever longer intervals.

use std::collections::VecDeque;

use super::puzzle::{Finish, OpenPuzzle, PuzzleChoice};
use crate::coach::puzzle::MissedWin;
use crate::coach::review::Review;
use crate::draw::marks::Marks;
use crate::format::Record;
use crate::rules::{ByColor, Move, Position};
use crate::session::activity::{Next, Session};
use crate::session::command::Command;
use crate::session::context::Context;
use crate::session::event::{Event, LearningEvent, Warning};
use crate::session::job::{Job, JobResult};
use crate::session::prompt::Prompt;
use crate::store::library::{Found, Library, Query};
use crate::store::progress::{LearnerProgress, OwnPuzzle};
use crate::store::{SavedGame, Seat};

#[derive(Default)]
pub(in crate::session) struct OwnPuzzleSession {
    /// With the player's finished games that are still to be considered, the latest last.
    library: Option<(Library, Vec<Found>)>,
    /// The latest that no one has looked through yet.
    unsearched: Option<OwnGame>,
    /// Those that have been set in this run.
    seen: Vec<Position>,
    /// Those that were found late, or with help. They are set again after all the others.
    to_repeat: VecDeque<MissedWin>,
    /// With the id of its game.
    open: Option<(String, MissedWin, OpenPuzzle)>,
}

struct OwnGame {
    /// It sorts by the time at which the game began.
    id: String,
    record: Record,
    colors: ByColor<bool>,
}

impl OwnGame {
    fn of(library: &Library, found: &Found, context: &Context) -> Option<Self> {
        let (record, game) = (library.record(found).ok()?, library.describe(found).ok()?);
        let (id, colors) = match SavedGame::of_record(&record) {
            Ok(saved) => (id(&saved), own_colors(&saved, context)),
            Err(_) => {
                let day = game.day.map_or("0".to_owned(), |day| day.to_string());
                (format!("{day} {}", game.key), ByColor::from_fn(|color| Some(color) == found.side))
            }
        };
        (colors.red || colors.blue).then_some(Self { id, record, colors })
    }
}

impl Session for OwnPuzzleSession {
    fn start(&mut self, context: &mut Context) -> Next {
        let opened = context.library();
        let open = |library: Library| {
            // Help with an unfinished game would be help for resuming it.
            let query =
                Query { players: Some(library.names_of(context.name())?), ..Query::default() };
            let mut games = library.finished_games(&query)?;
            games.reverse();
            Ok((library, games))
        };
        match opened.and_then(open) {
            Ok(library) => self.library = Some(library),
            Err(error) => context.emit(Warning::Skipped(error)),
        }
        self.next_puzzle(context)
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        let step = self.open.as_mut().map(|(.., puzzle)| puzzle.command(command, context));
        step.map_or(Next::End, |step| self.follow(step, context))
    }

    fn job_done(&mut self, result: JobResult, context: &mut Context) -> Next {
        if let Some((.., puzzle)) = &mut self.open {
            let step = puzzle.job_done(result, context);
            return self.follow(step, context);
        }
        let (JobResult::MissedWins(missed), Some(game)) = (result, self.unsearched.take()) else {
            return Next::End;
        };
        let searched_games = [game.id.clone()].into();
        context.add_progress(LearnerProgress {
            searched_games,
            ..progress_of(missed, &game.id, false)
        });
        self.next_puzzle(context)
    }
}

impl OwnPuzzleSession {
    fn follow(
        &mut self,
        (choice, finish): (PuzzleChoice, Option<Finish>),
        context: &mut Context,
    ) -> Next {
        if let Some((game, missed, puzzle)) = &mut self.open
            && let Some(finish @ (Finish::FirstTry | Finish::LaterTry)) = finish
        {
            let is_first_try = finish == Finish::FirstTry;
            context.note_practice(&missed.position.to_string(), is_first_try);
            match is_first_try {
                true => context.add_progress(progress_of([*missed], game, true)),
                false => self.to_repeat.push_back(*missed),
            }
            context.emit(LearningEvent::MissedWinFound { is_first_try });
            puzzle.justify(context);
        }
        match choice {
            PuzzleChoice::Stay(next) => next,
            PuzzleChoice::Another | PuzzleChoice::OwnGames => self.next_puzzle(context),
            choice => choice.activity().map_or(Next::End, Next::begin),
        }
    }

    fn next_puzzle(&mut self, context: &mut Context) -> Next {
        self.open = None;
        let (progress, now) = (context.progress(), context.now());
        let LearnerProgress { own_puzzles: stored, searched_games, .. } = &progress;
        while let (None, Some((library, games))) = (&self.unsearched, &mut self.library)
            && let Some(found) = games.pop()
        {
            let game = OwnGame::of(library, &found, context);
            self.unsearched = game.filter(|game| !searched_games.contains(&game.id));
        }
        let unsolved =
            stored.iter().filter(|(position, _)| progress.is_own_puzzle_due(position, now));
        let unsolved: Vec<_> = unsolved
            .filter_map(|(position, OwnPuzzle { played, game, .. })| {
                let played = match played.as_str() {
                    "resign" => Move::Resign,
                    cell => Move::Place(cell.parse().ok()?),
                };
                Some((game, MissedWin { position: position.parse().ok()?, played }))
            })
            .collect();
        let unseen = unsolved.iter().filter(|(_, missed)| !self.seen.contains(&missed.position));
        // The latest game first, and in it the position nearest to the end, which is the easiest.
        let newest = unseen.max_by_key(|(game, missed)| (*game, missed.position.occupied().len()));
        let is_newer = |game: &&OwnGame| newest.is_none_or(|(id, _)| game.id >= **id);
        if let Some(OwnGame { record, colors, .. }) = self.unsearched.as_ref().filter(is_newer) {
            let (record, pie_rule) = (Box::new(record.clone()), record.assumed_rule().rule);
            if context.is_live {
                let left = 1 + self.library.as_ref().map_or(0, |(_, games)| games.len());
                context.emit(Event::NewPage);
                context.show(record.position(), Marks::of_record(&record));
                context.emit(LearningEvent::SeekingMissedWins { games_left: left });
            }
            return Next::Run(Job::MissedWins { record, pie_rule, colors: *colors });
        }
        // An answer that was seen a moment ago would test nothing.
        let is_fresh = self.to_repeat.front().map(|missed| &missed.position) != self.seen.last();
        let repeated = || is_fresh.then(|| self.to_repeat.pop_front()).flatten();
        let Some(missed) = newest.map(|&(_, missed)| missed).or_else(repeated) else {
            let (solved, left) = (stored.values().filter(|p| p.solved).count(), unsolved.len());
            context.emit(LearningEvent::NoMoreMissedWins { solved, left });
            return Next::Ask(Prompt::EndOfPuzzles);
        };
        self.seen.push(missed.position);
        let title = "Puzzle: from one of your games".to_owned();
        let puzzle = OpenPuzzle::show(title, missed.position, None, context);
        context.emit(LearningEvent::MissedWinSet(Box::new(missed)));
        let game = stored.get(&missed.position.to_string()).map(|puzzle| puzzle.game.clone());
        Next::Ask(self.open.insert((game.unwrap_or_default(), missed, puzzle)).2.prompt())
    }
}

/// Keeps the wins that `review` has proven the player to have thrown away in `saved`, as puzzles.
/// Returns how many there are.
pub(in crate::session) fn keep_missed_wins(
    saved: &SavedGame,
    review: &Review,
    context: &mut Context,
) -> usize {
    let missed = MissedWin::in_review(review, own_colors(saved, context));
    let count = missed.len();
    if count > 0 {
        context.add_progress(progress_of(missed, &id(saved), false));
    }
    count
}

pub(super) fn own_colors(saved: &SavedGame, context: &Context) -> ByColor<bool> {
    ByColor::from_fn(|color| saved.seats[color] == Seat::Person(context.name().clone()))
}

/// It sorts by the time at which the game began.
fn id(saved: &SavedGame) -> String {
    format!("{:.0} {}", saved.started, saved.seed)
}

fn progress_of(
    missed: impl IntoIterator<Item = MissedWin>,
    game: &str,
    solved: bool,
) -> LearnerProgress {
    let stored = |MissedWin { position, played }| {
        (position.to_string(), OwnPuzzle { played: played.to_string(), game: game.into(), solved })
    };
    LearnerProgress {
        own_puzzles: missed.into_iter().map(stored).collect(),
        ..LearnerProgress::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Color;
    use crate::session::Activity;
    use crate::session::testing::Harness;
    use crate::store::Name;

    /// Ada, as Red on 3x3, has thrown the win away with A1, and then ends the game with `last`.
    fn after_game(last: &str) -> Harness {
        let mut harness = Harness::new();
        harness.settings.size = "3".parse().unwrap();
        harness.begin_game(Seat::Person(Name::guest()));
        ["a1", "b2", last].into_iter().for_each(|line| harness.enter(line));
        begin(&mut harness);
        harness
    }

    /// Returns how many games were looked through.
    fn begin(harness: &mut Harness) -> usize {
        harness.begin(Activity::OwnPuzzles);
        let mut searches = 0;
        while let Next::Run(Job::MissedWins { .. }) = harness.next {
            harness.run_job();
            searches += 1;
        }
        searches
    }

    #[test]
    fn a_missed_win_comes_back_until_it_is_found_at_the_first_try() {
        let mut harness = after_game("resign");
        for lines in [["a1", "b2", ""], ["hint", "b2", ""]] {
            assert_eq!(begin(&mut harness), 0);
            assert_eq!(harness.board().position.to_string(), ".../.../... R");
            lines.into_iter().for_each(|line| harness.enter(line));
            assert!(harness.emitted(LearningEvent::NoMoreMissedWins { solved: 0, left: 1 }));
        }
        assert_eq!(begin(&mut harness), 0);
        assert_eq!(harness.prompt(), &Prompt::Exercise(Color::Red));
        ["b2", ""].into_iter().for_each(|line| harness.enter(line));
        assert!(harness.emitted(LearningEvent::NoMoreMissedWins { solved: 1, left: 0 }));
        begin(&mut harness);
        assert!(harness.emitted(LearningEvent::NoMoreMissedWins { solved: 1, left: 0 }));
        harness.clock.advance_minutes(24 * 60);
        begin(&mut harness);
        assert_eq!(harness.prompt(), &Prompt::Exercise(Color::Red));
    }

    #[test]
    fn a_won_position_that_was_resigned_is_a_puzzle() {
        let mut harness = Harness::new();
        harness.settings.size = "3".parse().unwrap();
        harness.begin_game(Seat::Person(Name::guest()));
        ["b2", "a1", "resign"].into_iter().for_each(|line| harness.enter(line));
        begin(&mut harness);
        let missed = MissedWin { position: "B../.R./... R".parse().unwrap(), played: Move::Resign };
        assert!(harness.emitted(LearningEvent::MissedWinSet(Box::new(missed))));
    }

    #[test]
    fn an_unfinished_game_gives_no_puzzles() {
        assert!(after_game("quit").emitted(LearningEvent::NoMoreMissedWins { solved: 0, left: 0 }));
    }

    #[test]
    fn a_game_that_was_lost_on_time_is_searched() {
        let mut harness = Harness::new();
        harness.settings.size = "3".parse().unwrap();
        harness.settings.pace.clock = Some("1+0".parse().unwrap());
        harness.begin_game(Seat::Person(Name::guest()));
        ["a1", "b2"].into_iter().for_each(|line| harness.enter(line));
        harness.clock.advance_minutes(1);
        harness.command(Command::TimePassed);
        assert_eq!(begin(&mut harness), 1);
        assert_eq!(harness.board().position.to_string(), ".../.../... R");
    }
}
