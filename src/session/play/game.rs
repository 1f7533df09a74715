//! One game, from its first board to its result: turns, clocks, undo, help, ranking and saving.

use std::collections::BTreeMap;
use std::time::Duration;

use super::conclusion::{self, Storage};
use crate::arena::Entrant;
use crate::coach::hint::Hint;
use crate::draw::marks::Marks;
use crate::gtp::PeerSpec;
use crate::players::{Opponent, Rank};
use crate::rules::clocks::Clocks;
use crate::rules::handicap::Handicap;
use crate::rules::{Color, Move, Position};
use crate::session::activity::{Activity, Next, OpenGame, Session};
use crate::session::command::{Command, HeldCommand};
use crate::session::context::Context;
use crate::session::event::{Event, Export, GameEvent, Refusal, Stored};
use crate::session::job::{Job, JobResult};
use crate::session::prompt::Prompt;
use crate::store::{FileError, RecordFile, SavedGame, Seat, Unranked};

pub(in crate::session) struct GameSession {
    saved: SavedGame,
    /// `None` until there is something to save.
    file: Option<RecordFile>,
    /// Why the last save failed, if it did.
    save_error: Option<FileError>,
    /// A friend's moves, to be played at the start.
    incoming: Vec<Move>,
    /// What each undo took back, the latest last.
    undone: Vec<Vec<Move>>,
    /// Only a game with clocks has one.
    stopwatch: Option<Box<dyn Fn() -> Duration>>,
    /// The stopwatch's reading when the clocks were last charged.
    charged_until: Duration,
    /// The clocks as each move of this sitting was made, by the number of moves before it.
    earlier_clocks: BTreeMap<usize, Clocks>,
    /// What would unrank the game, while the person is asked about that.
    held: Option<HeldCommand>,
}

impl Session for GameSession {
    fn start(&mut self, context: &mut Context) -> Next {
        let Some(Seat::Engine(_)) = self.saved.computer() else {
            return self.begin(context);
        };
        let Some(entrant) = self.entrant(context) else {
            context.emit(Refusal::NoEngine);
            return Next::End;
        };
        context.show(self.position(), self.marks());
        context.emit(GameEvent::EngineLoading);
        Next::Run(Job::Load { entrant, size: self.position().size() })
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        self.charge_clock();
        if self.saved.outcome().is_some() {
            return self.run_out_of_time(context);
        }
        match (self.held.take(), command) {
            (Some(held), Command::Confirm) => self.obey(held.command(), context),
            (Some(held), Command::TimePassed) => {
                self.save_clocks(context);
                self.held = Some(held);
                Next::Ask(Prompt::Unrank)
            }
            (Some(_), Command::Next | Command::Other(_) | Command::Number(_)) => {
                context.emit(GameEvent::StaysRanked);
                self.next_turn(context)
            }
            _ if context.is_attended && self.would_unrank(command) => {
                self.held = HeldCommand::of(command);
                Next::Ask(Prompt::Unrank)
            }
            _ => self.obey(command, context),
        }
    }

    fn job_done(&mut self, result: JobResult, context: &mut Context) -> Next {
        self.charge_clock();
        match result {
            _ if self.saved.outcome().is_some() => return self.run_out_of_time(context),
            JobResult::Loaded(name) => {
                self.name_engine(&name);
                return self.begin(context);
            }
            JobResult::Move(chosen) => self.play(chosen, context),
            JobResult::Hint(Some(hint)) => self.show_hint(hint, context),
            _ => {}
        }
        self.next_turn(context)
    }
}

impl GameSession {
    pub(in crate::session) fn new(OpenGame { saved, file, incoming }: OpenGame) -> Self {
        Self {
            saved,
            file,
            save_error: None,
            incoming,
            undone: Vec::new(),
            stopwatch: None,
            charged_until: Duration::ZERO,
            earlier_clocks: BTreeMap::new(),
            held: None,
        }
    }

    fn begin(&mut self, context: &mut Context) -> Next {
        let opponent = self.saved.against_computer().map(|(_, _, opponent)| opponent);
        if context.adviser.net.is_given() && opponent.is_some_and(Opponent::uses_network) {
            self.saved.unranked.get_or_insert(Unranked::OtherNet);
        }
        let (is_resumed, computer) = (self.file.is_some(), self.saved.computer().cloned());
        context.emit(GameEvent::Began { size: self.position().size(), computer, is_resumed });
        let (size, highest) = (self.position().size(), Rank::highest_on(self.position().size()));
        if matches!(self.saved.computer(), Some(&Seat::Computer(Opponent::Rank(rank))) if rank > highest)
        {
            context.emit(GameEvent::RanksAlike(highest, size));
        }
        let incoming = std::mem::take(&mut self.incoming);
        if incoming.len() > 1 {
            context.emit(match is_resumed {
                true => GameEvent::LinkHasYourMoves(incoming.clone()),
                false => GameEvent::LinkBeginsGame { moves: incoming.len() },
            });
        }
        self.append(&incoming, context);
        let against_computer = self.saved.against_computer();
        if let Some((owner, ..)) = against_computer.filter(|(owner, ..)| *owner != context.name()) {
            context.emit(GameEvent::BelongsTo(owner.clone()));
        }
        context.set_up_board(self.position(), self.marks());
        context.emit(GameEvent::Sides(self.saved.seats.clone()));
        if self.saved.unranked == Some(Unranked::Handicap) {
            let (handicap, owner) = Handicap::of_start(self.saved.game.start());
            context.emit(GameEvent::Handicap(handicap, owner));
        }
        if self.saved.remote_friend().is_some() && self.saved.game.moves().len() < 2 {
            context.emit(GameEvent::Rule(self.saved.game.pie_rule()));
        }
        if let Some(reason) = self.saved.unranked.filter(|&reason| reason != Unranked::TwoPlayers) {
            context.emit(GameEvent::IsUnranked(reason));
        }
        context.show(self.position(), self.marks());
        self.stopwatch = self.saved.clocks.map(|_| context.stopwatch());
        self.next_turn(context)
    }

    /// Who plays for the computer. `None` for an outside engine whose command is not known.
    fn entrant(&self, context: &Context) -> Option<Entrant> {
        if let Some(&Seat::Computer(opponent)) = self.saved.computer() {
            return Some(Entrant::Ours(opponent));
        }
        let whole_clock = self.saved.clocks.map(|clocks| Clocks::new(clocks.control).remaining.red);
        let longest = whole_clock.unwrap_or(self.saved.move_time.0);
        Some(Entrant::Engine(PeerSpec::playing(context.engine.clone()?, longest)))
    }

    fn name_engine(&mut self, name: &str) {
        for color in Color::ALL {
            if let (Seat::Engine(known), Ok(name)) = (&mut self.saved.seats[color], name.parse()) {
                *known = name;
            }
        }
    }

    fn would_unrank(&self, command: Command) -> bool {
        let is_undo = command == Command::Undo && self.moves_kept_by_undo().is_some();
        self.saved.is_at_stake() && (is_undo || matches!(command, Command::Hint | Command::Explain))
    }

    fn obey(&mut self, command: Command, context: &mut Context) -> Next {
        match command {
            Command::TimePassed => self.save_clocks(context),
            Command::Redo => self.redo(context),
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
            Command::Quit => {
                self.save_clocks(context);
                return self.conclude(context);
            }
            _ => context.emit(Refusal::NotACell(self.position().size())),
        }
        self.next_turn(context)
    }

    pub(super) fn saved(&self) -> &SavedGame {
        &self.saved
    }

    /// After something else has been on the board.
    pub(super) fn show_and_go_on(&mut self, context: &mut Context) -> Next {
        context.show(self.position(), self.marks());
        self.next_turn(context)
    }

    fn position(&self) -> Position {
        *self.saved.game.position()
    }

    fn seat_to_move(&self) -> &Seat {
        &self.saved.seats[self.position().to_move()]
    }

    fn marks(&self) -> Marks {
        let mut marks = Marks::of_record(&self.saved.record());
        marks.heading.clocks = self.saved.clocks.map(|clocks| clocks.remaining);
        marks
    }

    fn prompt(&self) -> Prompt {
        let is_for_two = self.saved.computer().is_none();
        Prompt::Move {
            color: self.position().to_move(),
            player: is_for_two.then(|| self.seat_to_move().clone()),
            swappable: self.position().swappable().filter(|_| self.saved.game.can_swap()),
        }
    }

    pub(super) fn next_turn(&mut self, context: &mut Context) -> Next {
        let game = &self.saved.game;
        if self.saved.outcome().is_some() || self.saved.awaits_link() {
            return self.conclude(context);
        }
        if let Some(clocks) = self.saved.clocks {
            context.emit(Event::Clocks(clocks, Some(self.position().to_move())));
        }
        let Some(entrant) = self.entrant(context).filter(|_| self.seat_to_move().is_computer())
        else {
            return Next::Ask(self.prompt());
        };
        context.emit(GameEvent::Thinking(self.position().to_move()));
        // A seed for each move, so that a resumed game goes on as it would have.
        let seed = self.saved.seed.branch(game.moves().len());
        Next::Run(Job::Move {
            game: Box::new(game.clone()),
            entrant,
            time: self.saved.thinking_time(),
            seed,
        })
    }

    /// Charges the side to move for the time that has passed.
    fn charge_clock(&mut self) {
        let mover = self.position().to_move();
        if let (Some(clocks), Some(stopwatch)) = (&mut self.saved.clocks, &self.stopwatch) {
            let now = stopwatch();
            clocks.charge(mover, now - std::mem::replace(&mut self.charged_until, now));
        }
    }

    fn run_out_of_time(&mut self, context: &mut Context) -> Next {
        let mover = self.position().to_move();
        if self.saved.game.turns().all(|(color, _)| color != mover) {
            return self.abort(context);
        }
        if self.seat_to_move().is_computer() {
            self.saved.unranked.get_or_insert(Unranked::ShortMoveTime);
        }
        self.save_change(context);
        context.show(self.position(), self.marks());
        self.conclude(context)
    }

    /// Someone who has not come to the board has not lost.
    fn abort(&mut self, context: &mut Context) -> Next {
        self.file.take().into_iter().for_each(RecordFile::remove);
        if let Some(clocks) = &mut self.saved.clocks {
            context.emit(Event::Clocks(*clocks, None));
            *clocks = Clocks::new(clocks.control);
        }
        context.emit(GameEvent::Aborted);
        Next::begin(Activity::AfterGame(self.saved.clone()))
    }

    pub(super) fn play(&mut self, played: Move, context: &mut Context) {
        let (mover, is_by_computer) =
            (self.position().to_move(), self.seat_to_move().is_computer());
        if let Err(cause) = self.saved.game.play(played) {
            return context.emit(Refusal::IllegalMove(cause));
        }
        if let Some(clocks) = self.saved.clocks.as_mut().filter(|_| played != Move::Resign) {
            self.earlier_clocks.insert(self.saved.game.moves().len() - 1, *clocks);
            clocks.add_increment(mover);
        }
        self.undone.clear();
        self.save_change(context);
        let position = Box::new(self.position());
        context.emit(GameEvent::Moved { played, is_by_computer, position });
        context.show(self.position(), self.marks());
    }

    /// Those before the last move that a person made.
    fn moves_kept_by_undo(&self) -> Option<usize> {
        let turns = self.saved.game.turns().enumerate();
        let by_people =
            turns.filter(|&(_, (color, _))| matches!(self.saved.seats[color], Seat::Person(_)));
        // A friend who is elsewhere has seen the move already.
        by_people.last().map(|(kept, _)| kept).filter(|_| self.saved.remote_friend().is_none())
    }

    /// Takes back the last move that a person made, with any reply.
    fn undo(&mut self, context: &mut Context) {
        let Some(kept) = self.moves_kept_by_undo() else {
            return context.emit(Refusal::NothingToUndo);
        };
        if let Some(clocks) = &mut self.saved.clocks {
            // A file keeps no earlier clocks, so in a resumed game only the increments go back.
            self.saved
                .game
                .turns()
                .skip(kept)
                .for_each(|(mover, _)| clocks.remove_increment(mover));
            *clocks = self.earlier_clocks.get(&kept).copied().unwrap_or(*clocks);
        }
        let undone = self.saved.game.moves()[kept..].to_vec();
        for _ in &undone {
            self.saved.game.undo();
        }
        self.unrank(Unranked::Undo, context);
        self.undone.push(undone.clone());
        context.emit(GameEvent::TookBack(undone));
        context.show(self.position(), self.marks());
    }

    fn redo(&mut self, context: &mut Context) {
        let Some(moves) = self.undone.pop() else {
            return context.emit(Refusal::NothingToRedo);
        };
        if let Some(clocks) = &mut self.saved.clocks {
            self.earlier_clocks.insert(self.saved.game.moves().len(), *clocks);
            let mover = self.saved.game.position().to_move();
            [mover, !mover]
                .into_iter()
                .take(moves.len())
                .for_each(|side| clocks.add_increment(side));
        }
        self.append(&moves, context);
        context.emit(GameEvent::Replayed(moves));
        context.show(self.position(), self.marks());
    }

    /// Adds moves that are known to be legal.
    fn append(&mut self, moves: &[Move], context: &mut Context) {
        if !moves.is_empty() {
            let _ = moves.iter().try_for_each(|&played| self.saved.game.play(played));
            self.save_change(context);
        }
    }

    fn show_hint(&self, hint: Hint, context: &mut Context) {
        context.show(self.position(), hint.draw(&self.position(), self.marks()));
        context.emit(Event::Remark(hint.text));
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

    fn save_clocks(&mut self, context: &mut Context) {
        if self.saved.clocks.is_some() && self.file.is_some() {
            self.save_change(context);
        }
    }

    fn save(&mut self, context: &mut Context) {
        let new_file = || context.store.games.new_file(self.saved.started);
        let result = self.file.get_or_insert_with(new_file).save(&self.saved.record());
        self.save_error = result.clone().err();
        context.report_saving(Stored::Game, result);
    }

    fn conclude(&mut self, context: &mut Context) -> Next {
        // An invitation has no move yet, but its rule and its friend must be remembered.
        let is_missing = self.file.as_ref().map_or(self.saved.awaits_link(), |file| !file.exists());
        if self.save_error.is_some() || is_missing {
            self.save(context);
        }
        conclusion::announce(&self.saved, self.storage(), context);
        Next::begin(Activity::AfterGame(self.saved.clone()))
    }

    fn storage(&self) -> Storage {
        match (&self.save_error, &self.file) {
            (Some(error), _) => Storage::Failed(error.clone()),
            (None, Some(_)) => Storage::Saved,
            (None, None) => Storage::NothingToSave,
        }
    }
}

#[cfg(test)]
mod tests;
