//! One game of a match, played out or decided by proof.

use std::time::Duration;

use super::conditions::{Match, Side};
use super::entrant::Contestant;
use crate::format::Record;
use crate::format::event::{Action, Event};
use crate::gtp::Fault;
use crate::limits::{Limits, StopFlag};
use crate::rng::Rng;
use crate::rules::{Cell, Color, Ending, Game, Outcome, PieRule, Position};
use crate::solver::Solver;
use crate::system::clock::Stopwatch;

/// The real time that a player took, and over how many moves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TimeUsed {
    pub(super) spent: Duration,
    pub(super) moves: u32,
}

/// Who kept a game from reaching its end, and how.
#[derive(Clone, Debug)]
pub(crate) struct Blame {
    pub(crate) side: Side,
    pub(crate) cause: String,
}

#[derive(Clone, Debug)]
pub(crate) struct GameReport {
    /// From 0.
    pub(super) number: usize,
    /// After a fault, there is a winner only if the solver proved one.
    pub(super) winner: Option<Side>,
    pub(super) fault: Option<Blame>,
    /// A's, then B's.
    pub(super) times: [TimeUsed; 2],
    pub(super) record: Record,
}

/// A game in which a player may also pass.
struct MatchGame {
    events: Vec<Event>,
    /// What the players see. A [`Game`] has no passes, so it starts afresh after each.
    since_pass: Game,
}

impl MatchGame {
    fn play(&mut self, action: Action) -> Result<(), Fault> {
        let position = *self.since_pass.position();
        let event = Event { color: position.to_move(), action };
        match action.as_move() {
            Some(next) => self.since_pass.play(next)?,
            None if self.events.last().is_some_and(|last| last.action == Action::Pass) => {
                return Err(Fault::SecondPass);
            }
            None => self.since_pass = Game::new(event.apply(position)?, PieRule::Off),
        }
        self.events.push(event);
        Ok(())
    }
}

/// `None` if the match was stopped first.
pub(super) fn play(
    conditions: &Match,
    number: usize,
    opening: &[Cell],
    pair: &mut [Contestant; 2],
) -> Option<GameReport> {
    let sides = Side::by_color(number);
    let start = Game::new(Position::empty(conditions.size, Color::Red), conditions.pie_rule);
    let mut game = MatchGame { events: Vec::new(), since_pass: start };
    opening.iter().try_for_each(|&cell| game.play(Action::Place(cell))).ok()?;
    let mut rng = Rng::new(conditions.seed.branch(number));
    let mut times = [TimeUsed::default(); 2];
    let mut fault = Side::BOTH.into_iter().find_map(|side| {
        Some((side, pair[side as usize].prepare(conditions.size, &conditions.net).err()?))
    });
    let mut adjudicator = Adjudicator::new(conditions.limits.stop.clone());
    let (mut outcome, stopwatch) = (None, Stopwatch::start());
    while fault.is_none() && outcome.is_none() {
        let side = sides[game.since_pass.position().to_move()];
        let started = stopwatch.elapsed();
        let chosen = pair[side as usize].choose(&game.since_pass, &conditions.limits, &mut rng);
        let spent = stopwatch.elapsed() - started;
        match chosen.and_then(|action| game.play(action)) {
            Ok(()) => {
                times[side as usize].spent += spent;
                times[side as usize].moves += 1;
                outcome = game.since_pass.outcome();
                if outcome.is_none() && conditions.adjudicate {
                    outcome = adjudicator.prove(&game.since_pass, QUICK);
                }
            }
            Err(cause) => {
                fault = Some((side, cause));
                // Otherwise an engine would escape each loss by failing.
                outcome = adjudicator.prove(&game.since_pass, THOROUGH);
            }
        }
        if conditions.limits.stop.is_raised() {
            return None;
        }
    }
    if let Some((side, _)) = fault {
        pair[side as usize].dismiss();
    }
    let mut record = Record::of_events(conditions.size, game.events).ok()?;
    for color in Color::ALL {
        record.set_name(color, &conditions.entrants[sides[color] as usize].to_string());
    }
    if let Some(outcome) = outcome {
        record.set_outcome(outcome);
    }
    Some(GameReport {
        number,
        winner: outcome.map(|outcome| sides[outcome.winner]),
        fault: fault.map(|(side, cause)| Blame { side, cause: cause.to_string() }),
        times,
        record,
    })
}

/// After each move: 123 positions on 11x11.
const QUICK: usize = 15_000;
/// Once, for a game that cannot go on: 8,264 positions on 11x11.
const THOROUGH: usize = 1_000_000;

/// Follows one game. Its allowances are positions, not times, so that a seed replays a match. Each is
/// divided by the board's cells, because a position costs more on a larger board.
struct Adjudicator {
    solver: Solver,
    stop: StopFlag,
}

impl Adjudicator {
    fn new(stop: StopFlag) -> Self {
        Self { solver: Solver::new(), stop }
    }

    fn prove(&mut self, game: &Game, allowance: usize) -> Option<Outcome> {
        // The solver knows nothing of the pie rule.
        if game.can_swap() {
            return None;
        }
        let limits = Limits {
            nodes: Some((allowance / game.position().size().area()) as u64),
            stop: self.stop.clone(),
            ..Limits::default()
        };
        let winner = self.solver.solve(game.position(), &limits).winner?;
        Some(Outcome { winner, ending: Ending::Awarded })
    }
}
