//! One game, from its first board to its result: turns, undo, help, ranking and saving.

use super::activity::{Activity, Next, OpenGame, Session};
use super::command::Command;
use super::context::Context;
use super::event::{Award, Event, Export, GameEvent, Refusal, Stored};
use super::job::{Job, JobResult};
use super::prompt::Prompt;
use crate::coach::hint::Hint;
use crate::draw::marks::{Marks, Tint};
use crate::players::Level;
use crate::rules::{Color, Move, Position};
use crate::store::{FileError, GameFile, SavedGame, Seat, Unranked, scores};

pub(super) struct GameSession {
    saved: SavedGame,
    /// `None` until there is something to save.
    file: Option<GameFile>,
    /// Why the last save failed, if it did.
    save_error: Option<FileError>,
}

impl Session for GameSession {
    fn start(&mut self, context: &mut Context) -> Next {
        let level = self.saved.against_computer().map(|(_, _, level)| level);
        if context.has_other_net && level.is_some_and(Level::uses_network) {
            self.saved.unranked.get_or_insert(Unranked::OtherNet);
        }
        let against_computer = self.saved.against_computer();
        context.emit(GameEvent::Began {
            size: self.position().size(),
            level,
            is_resumed: self.file.is_some(),
        });
        if let Some((owner, ..)) = against_computer.filter(|(owner, ..)| *owner != context.name()) {
            context.emit(GameEvent::BelongsTo(owner.clone()));
        }
        context.set_up_board(self.position(), self.marks());
        context.emit(GameEvent::Sides(self.saved.seats.clone()));
        if let Some(reason) = self.saved.unranked.filter(|&reason| reason != Unranked::TwoPlayers) {
            context.emit(GameEvent::IsUnranked(reason));
        }
        context.show(self.position(), self.marks());
        self.next_turn(context)
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        match command {
            Command::Cell(cell) => self.play(Move::Place(cell), context),
            Command::Swap => self.play(Move::Swap, context),
            Command::Resign => self.play(Move::Resign, context),
            Command::Undo => self.undo(context),
            Command::Hint => {
                self.unrank(Unranked::Help, context);
                let game = Box::new(self.saved.game.clone());
                return Next::Run(Job::Hint { game, seed: self.saved.seed });
            }
            Command::Explain => {
                self.unrank(Unranked::Help, context);
                context.show_explained(self.position(), self.marks());
            }
            Command::Link => context.export(self.saved.record(), Export::Link),
            Command::Save(file) => context.export(self.saved.record(), Export::File(file.into())),
            Command::Help => context.emit(Event::Help(self.prompt())),
            Command::Quit => return self.conclude(context),
            _ => context.emit(Refusal::NotACell(self.position().size())),
        }
        self.next_turn(context)
    }

    fn job_done(&mut self, result: JobResult, context: &mut Context) -> Next {
        match result {
            JobResult::Move(chosen) => self.play(chosen, context),
            JobResult::Hint(Some(hint)) => self.show_hint(hint, context),
            _ => {}
        }
        self.next_turn(context)
    }
}

impl GameSession {
    pub(super) fn new(OpenGame { saved, file }: OpenGame) -> Self {
        Self { saved, file, save_error: None }
    }

    fn position(&self) -> Position {
        *self.saved.game.position()
    }

    fn seat_to_move(&self) -> &Seat {
        &self.saved.seats[self.position().to_move()]
    }

    fn marks(&self) -> Marks {
        Marks::of_record(&self.saved.record())
    }

    fn prompt(&self) -> Prompt {
        let is_for_two = self.saved.against_computer().is_none();
        Prompt::Move {
            color: self.position().to_move(),
            player: is_for_two.then(|| self.seat_to_move().clone()),
            swappable: self.position().swappable().filter(|_| self.saved.game.can_swap()),
        }
    }

    fn next_turn(&mut self, context: &mut Context) -> Next {
        let game = &self.saved.game;
        if game.outcome().is_some() {
            return self.conclude(context);
        }
        let &Seat::Computer(level) = self.seat_to_move() else {
            return Next::Ask(self.prompt());
        };
        context.emit(GameEvent::Thinking(self.position().to_move()));
        // A seed for each move, so that a resumed game goes on as it would have.
        let seed = self.saved.seed.branch(game.moves().len());
        Next::Run(Job::Move {
            game: Box::new(game.clone()),
            level,
            time: self.saved.move_time,
            seed,
        })
    }

    fn play(&mut self, played: Move, context: &mut Context) {
        let is_by_computer = matches!(self.seat_to_move(), Seat::Computer(_));
        if let Err(cause) = self.saved.game.play(played) {
            return context.emit(Refusal::IllegalMove(cause));
        }
        self.save_change(context);
        let position = Box::new(self.position());
        context.emit(GameEvent::Moved { played, is_by_computer, position });
        context.show(self.position(), self.marks());
    }

    /// Takes back the last move that a person made, with any reply.
    fn undo(&mut self, context: &mut Context) {
        let turns = self.saved.game.turns().enumerate();
        let by_people =
            turns.filter(|&(_, (color, _))| matches!(self.saved.seats[color], Seat::Person(_)));
        let Some((kept, _)) = by_people.last() else {
            return context.emit(Refusal::NothingToUndo);
        };
        let undone = self.saved.game.moves()[kept..].to_vec();
        for _ in &undone {
            self.saved.game.undo();
        }
        self.unrank(Unranked::Undo, context);
        context.emit(GameEvent::TookBack(undone));
        context.show(self.position(), self.marks());
    }

    fn show_hint(&self, Hint { advice, text }: Hint, context: &mut Context) {
        let mut marks = self.marks();
        if let Move::Place(cell) = advice {
            marks = marks.with_area(cell.into(), Tint::Good, "hint");
        }
        marks.heading.remark.clone_from(&text);
        context.show(self.position(), marks);
        context.emit(Event::Remark(text));
    }

    /// Saves the game as unranked, and says so if it was not already.
    fn unrank(&mut self, reason: Unranked, context: &mut Context) {
        let was_ranked = self.saved.unranked.is_none();
        self.saved.unranked.get_or_insert(reason);
        self.save_change(context);
        if was_ranked {
            context.emit(GameEvent::BecameUnranked(reason));
        }
    }

    /// Comes before a change is shown, so that whatever a player has seen is on disk.
    fn save_change(&mut self, context: &mut Context) {
        self.saved.last_played = context.now();
        self.save(context);
    }

    fn save(&mut self, context: &mut Context) {
        let new_file = || context.store.games.new_file(self.saved.started);
        let result = self.file.get_or_insert_with(new_file).save(&self.saved);
        self.save_error = result.clone().err();
        context.report_saving(Stored::Game, result);
    }

    fn conclude(&mut self, context: &mut Context) -> Next {
        if self.save_error.is_some() || self.file.as_ref().is_some_and(|file| !file.exists()) {
            self.save(context);
        }
        let outcome = self.saved.game.outcome();
        if let Some(outcome) = outcome {
            context.emit(GameEvent::Decided(outcome));
            if let Some(award) = self.award(outcome.winner, context) {
                context.emit(GameEvent::Awarded(award));
            }
        }
        if let Some(error) = self.save_error.clone() {
            context.emit(GameEvent::NotSaved { error, link: self.saved.record().to_link().ok() });
        } else if outcome.is_none() && self.file.is_some() {
            context.emit(GameEvent::SavedForLater);
        }
        context.emit(GameEvent::Ended);
        Next::begin(Activity::AfterGame(self.saved.clone()))
    }

    fn award(&self, winner: Color, context: &mut Context) -> Option<Award> {
        let Some((name, color, level)) = self.saved.against_computer() else {
            return Some(Award::WinFor(self.saved.seats[winner].clone()));
        };
        // Points are worked out from the saved games.
        if color != winner || self.save_error.is_some() {
            return None;
        }
        Some(match self.saved.unranked {
            Some(reason) => Award::Unranked(reason),
            None if scores::is_repeat(&self.saved, &context.saved_games()) => Award::Repeat,
            None => Award::Points { name: name.clone(), level, points: scores::points(level) },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::setup;
    use crate::session::testing::Harness;
    use crate::testing::cell;

    fn win(harness: &mut Harness) {
        harness.begin_game(Seat::Computer(Level::Easy));
        for (own, reply) in [("a1", "e1"), ("a2", "e2"), ("a3", "e3"), ("a4", "e4")] {
            harness.exchange(own, reply);
        }
        harness.enter("a5");
    }

    #[test]
    fn a_move_is_saved_at_the_clocks_time_before_the_computer_thinks() {
        let mut harness = Harness::new();
        harness.begin_game(Seat::Computer(Level::Hard));
        assert!(harness.context.saved_games().is_empty());
        let later = harness.clock.advance_minutes(5);
        harness.enter("c3");
        assert!(matches!(harness.next, Next::Run(Job::Move { level: Level::Hard, .. })));
        let saved = harness.latest_game();
        assert_eq!(saved.game.moves(), [Move::Place(cell("c3"))]);
        assert!(saved.last_played == later && saved.started < later);
    }

    #[test]
    fn a_game_left_while_the_computer_thinks_resumes_with_its_turn() {
        let mut harness = Harness::new();
        harness.begin_game(Seat::Computer(Level::Hard));
        harness.enter("c3");
        harness.command(Command::Quit);
        assert!(harness.emitted(GameEvent::SavedForLater));
        let resumed = setup::resume_latest(&mut harness.context).unwrap();
        harness.begin(Activity::Game(resumed));
        assert!(harness.emitted(GameEvent::Thinking(Color::Blue)));
    }

    #[test]
    fn undo_takes_back_the_reply_too_and_unranks_once() {
        let mut harness = Harness::new();
        harness.begin_game(Seat::Computer(Level::Hard));
        harness.enter("undo");
        assert_eq!(harness.refusal(), Some(&Refusal::NothingToUndo));
        for is_first_time in [true, false] {
            harness.exchange("c3", "a1");
            harness.enter("undo");
            let undone = ["c3", "a1"].map(|name| Move::Place(cell(name)));
            assert!(harness.emitted(GameEvent::TookBack(undone.into())));
            assert_eq!(harness.emitted(GameEvent::BecameUnranked(Unranked::Undo)), is_first_time);
        }
        assert_eq!(harness.latest_game().game.moves(), []);
    }

    #[test]
    fn asking_for_a_hint_unranks_the_game_before_the_hint_is_known() {
        let mut harness = Harness::new();
        harness.begin_game(Seat::Computer(Level::Hard));
        harness.enter("hint");
        assert!(matches!(harness.next, Next::Run(Job::Hint { .. })));
        assert_eq!(harness.latest_game().unranked, Some(Unranked::Help));
    }

    #[test]
    fn a_win_scores_once() {
        let mut harness = Harness::new();
        win(&mut harness);
        let (name, level) = (harness.context.name().clone(), Level::Easy);
        assert!(harness.emitted(GameEvent::Awarded(Award::Points { name, level, points: 10 })));
        harness.clock.advance_minutes(1);
        win(&mut harness);
        assert!(harness.emitted(GameEvent::Awarded(Award::Repeat)));
    }
}
