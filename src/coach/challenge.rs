//! A won position, which the learner must really win against the solver's best resistance.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::reason::{Critique, Kind, Reason, Slip, purpose, purposes};
use super::variation::{Variation, placed, winning_line};
use crate::budget::Budget;
use crate::format::event::Event;
use crate::limits::{Limits, Seconds, StopFlag};
use crate::rules::{Cell, CellSet, Color, IllegalMove, Move, Position};
use crate::solver::Solver;
use crate::system::exit::lock;
use crate::theory;

/// For what is only a help: the other winning moves, or the rest of a line.
const EXTRA_TIME: Duration = Duration::from_millis(700);
/// Among so few winning moves, a hint leads to the one with the most telling reason.
const FEW_ANSWERS: usize = 4;
/// A hint's area neither gives the move away nor covers the board.
const AREA_SIZES: std::ops::RangeInclusive<usize> = 4..=12;

/// Its clones share one solver, so that a job can work on one and leave its proofs to the next.
#[derive(Clone)]
pub(crate) struct Challenge {
    position: Position,
    last_move: Option<Cell>,
    solver: Arc<Mutex<Solver>>,
    /// For judging one try.
    patience: Seconds,
    stop: StopFlag,
    /// The id of a lesson, to whose ideas the reasons keep.
    topic: Option<&'static str>,
}

/// When a winning move ends the task, and so gets its reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EndsWhen {
    Found,
    /// When connections alone show the win.
    Plain,
    Never,
}

/// What the solver makes of a try.
pub(crate) enum Trial {
    /// With the reason, if it ends the task.
    Wins(Option<Box<Demonstration>>),
    Loses(Box<Demonstration>),
    /// It ran out of time.
    Unproven,
}

/// Why a move wins or loses, and the line that starts with it.
pub(crate) struct Demonstration {
    pub(crate) text: String,
    pub(crate) line: Variation,
}

/// The way to a winning move, for hints that give away more and more.
pub(crate) struct Clues {
    pub(crate) answer: Move,
    pub(crate) reason: Option<Reason>,
    /// It holds the answer.
    pub(crate) area: CellSet,
    /// All that are proven to win.
    pub(crate) winning_moves: CellSet,
}

impl Challenge {
    /// The side to move must be winning, if need be by a swap.
    pub(crate) fn new(position: Position, last_move: Option<Cell>, patience: Seconds) -> Self {
        Self {
            position,
            last_move,
            solver: Arc::default(),
            patience,
            stop: StopFlag::default(),
            topic: None,
        }
    }

    pub(crate) fn keeping_to(self, topic: Option<&'static str>) -> Self {
        Self { topic, ..self }
    }

    fn fits(&self, reason: &Reason) -> bool {
        self.topic.is_none_or(|topic| reason.kind.lesson() == topic)
    }

    pub(crate) fn stopped_by(self, stop: StopFlag) -> Self {
        Self { stop, ..self }
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn last_move(&self) -> Option<Cell> {
        self.last_move
    }

    /// Leads to one of `wanted`, if that is given. `None` if the solver runs out of time.
    pub(crate) fn clues(&self, wanted: Option<CellSet>) -> Option<Clues> {
        let (position, none) = (self.position, CellSet::EMPTY);
        let solution = lock(&self.solver).solve(&position, &self.within(self.patience.0));
        if solution.winner? != position.to_move() {
            return Some(Clues {
                answer: Move::Swap,
                reason: None,
                area: none,
                winning_moves: none,
            });
        }
        let winning_moves = wanted.unwrap_or_else(|| {
            let others = lock(&self.solver).solve_every_move(&position, &self.within(EXTRA_TIME));
            solution.winning_moves | others.winning_moves
        });
        let best = solution.best_move.filter(|&best| winning_moves.contains(best));
        let others =
            winning_moves.iter().filter(|_| best.is_none() || winning_moves.len() <= FEW_ANSWERS);
        let explained = best.into_iter().chain(others).map(|cell| (cell, self.purpose(cell)));
        let (answer, reason) = explained
            .min_by_key(|(_, reason)| (reason.is_none(), reason.as_ref().map(|why| why.kind)))?;
        let area = reason.as_ref().map(|reason| (reason.cells() | answer.into()) & position.free());
        let area = area.filter(|area| AREA_SIZES.contains(&area.len()));
        let area = area.unwrap_or_else(|| surroundings(&position, answer));
        Some(Clues { answer: Move::Place(answer), reason, area, winning_moves })
    }

    /// Judges a try, and changes nothing.
    pub(crate) fn judge(&self, tried: Move, ending: EndsWhen) -> Result<Trial, IllegalMove> {
        let (mover, after) = (self.position.to_move(), self.after(tried)?);
        let winner = lock(&self.solver).solve(&after, &self.within(self.patience.0)).winner;
        Ok(match winner {
            Some(winner) if winner == mover => {
                let is_plain = || theory::analyze(&after).decided.is_some();
                let is_end = ending == EndsWhen::Found || (ending == EndsWhen::Plain && is_plain());
                Trial::Wins(is_end.then(|| Box::new(self.justification(tried, &after))))
            }
            Some(_) => Trial::Loses(Box::new(self.refutation(tried, &after))),
            None => Trial::Unproven,
        })
    }

    /// Why `played`, which has been judged to win, does so.
    fn justification(&self, played: Move, after: &Position) -> Demonstration {
        let mover = self.position.to_move();
        let text = match played {
            Move::Place(cell) => {
                let mut reasons = purposes(&self.position, cell, self.last_move);
                reasons.retain(|reason| self.fits(reason));
                Reason::joined(&reasons, mover).map(|deeds| format!("{cell} {deeds}."))
            }
            _ => Some("The first stone wins, so it is worth taking.".to_owned()),
        };
        Demonstration { text: text.unwrap_or_default(), line: self.line(played, after, mover) }
    }

    pub(crate) fn play(&mut self, played: Move) -> Result<(), IllegalMove> {
        let after = self.after(played)?;
        let mover = self.position.to_move();
        self.last_move = (after.stones(mover) - self.position.stones(mover)).first();
        self.position = after;
        Ok(())
    }

    /// Plays the loser's most stubborn move. `None` once the learner's chain is complete.
    pub(crate) fn resist(&mut self) -> Option<Cell> {
        // The learner's move has just been proven to win, so this takes no search.
        let cell = lock(&self.solver).solve(&self.position, &Limits::default()).best_move?;
        self.play(Move::Place(cell)).ok().map(|()| cell)
    }

    fn within(&self, time: Duration) -> Limits {
        Limits { time: Some(time), stop: self.stop.clone(), ..Limits::default() }
    }

    pub(crate) fn after(&self, played: Move) -> Result<Position, IllegalMove> {
        Event { color: self.position.to_move(), action: played.into() }.apply(self.position)
    }

    fn purpose(&self, cell: Cell) -> Option<Reason> {
        purpose(&self.position, cell, self.last_move).filter(|reason| self.fits(reason))
    }

    fn line(&self, first: Move, after: &Position, winner: Color) -> Variation {
        let budget = Budget::new(&self.within(EXTRA_TIME));
        let rest = winning_line(&mut lock(&self.solver), &budget, (after, winner), &[]);
        Variation::new(self.position, [vec![first], placed(rest)].concat(), winner, true)
    }

    fn refutation(&self, tried: Move, after: &Position) -> Demonstration {
        let (mover, winner) = (self.position.to_move(), after.to_move());
        let line = self.line(tried, after, winner);
        let (Move::Place(played), Some(&Move::Place(reply))) = (tried, line.moves.get(1)) else {
            return Demonstration {
                text: format!("The swap loses: {winner} can beat that stone."),
                line,
            };
        };
        let best = lock(&self.solver).solve(&self.position, &self.within(EXTRA_TIME)).best_move;
        let slip = Slip { last_move: self.last_move, played, reply: Some(reply), best };
        let Critique { fault, reply: answer, .. } = Critique::of(&self.position, slip);
        // To name the cells that were needed would give the answer away.
        let because = match (
            fault.filter(|fault| fault.kind != Kind::NeededElsewhere && self.fits(fault)),
            answer.filter(|(_, why)| self.fits(why)),
        ) {
            (Some(fault), _) => format!("it {}", fault.addressed_to(mover)),
            (None, Some((_, why))) => {
                format!("{winner} answers {reply}, which {}", why.addressed_to(mover))
            }
            (None, None) => format!("{winner} answers {reply}"),
        };
        Demonstration { text: format!("{played} loses: {because}."), line }
    }
}

/// The free cells around a neighbour of `answer`, so that the answer is not their middle.
pub(crate) fn surroundings(position: &Position, answer: Cell) -> CellSet {
    let around = |cells: CellSet| (cells | cells.neighbours(position.free())) & position.free();
    let centres = CellSet::from(answer).neighbours(position.size().cells()).iter();
    let areas = centres.map(|centre| around(centre.into()));
    areas.max_by_key(|area| area.len()).unwrap_or(answer.into())
}
