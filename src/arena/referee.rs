//! One game of a match.

use std::time::{Duration, Instant};

use super::adjudicator::Adjudicator;
use super::{Contestant, Match, Side};
use crate::format::Record;
use crate::gtp::Fault;
use crate::rng::Rng;
use crate::rules::{ByColor, Cell, Color, Game, Move, Position};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Won(Side),
    /// The game counts for nobody.
    Fault(Side, String),
}

/// The real time that a player took, and over how many moves.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clock {
    pub(super) spent: Duration,
    pub(super) moves: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct GameReport {
    /// From 0.
    pub(crate) number: usize,
    pub(crate) verdict: Verdict,
    /// A's, then B's.
    pub(super) clocks: [Clock; 2],
    pub(super) record: Record,
}

/// Each opening is played twice running, and A has Red the first time.
pub(super) fn sides(number: usize) -> ByColor<Side> {
    ByColor { red: Side::BOTH[number % 2], blue: Side::BOTH[1 - number % 2] }
}

/// `None` if the match was stopped first.
pub(super) fn play(
    rules: &Match,
    number: usize,
    opening: &[Cell],
    pair: &mut [Contestant<'_>; 2],
) -> Option<GameReport> {
    let sides = sides(number);
    let mut game = Game::new(Position::empty(rules.size, Color::Red), rules.pie_rule);
    opening.iter().try_for_each(|&cell| game.play(Move::Place(cell))).ok()?;
    let mut rng = Rng::new(rules.seed.branch(number));
    let mut clocks = [Clock::default(); 2];
    let mut fault = Side::BOTH
        .into_iter()
        .find_map(|side| Some((side, pair[side as usize].prepare(rules.size).err()?)));
    let mut adjudicator = rules.adjudicate.then(Adjudicator::default);
    let mut outcome = None;
    while fault.is_none() && outcome.is_none() {
        let side = sides[game.position().to_move()];
        let started = Instant::now();
        let chosen = pair[side as usize].choose(&game, &rules.limits, &mut rng);
        if rules.limits.stop.is_raised() {
            return None;
        }
        let spent = started.elapsed();
        match chosen.and_then(|chosen| game.play(chosen).map_err(Fault::from)) {
            Ok(()) => {
                clocks[side as usize].spent += spent;
                clocks[side as usize].moves += 1;
            }
            Err(cause) => fault = Some((side, cause)),
        }
        outcome = (game.outcome())
            .or_else(|| adjudicator.as_mut().filter(|_| fault.is_none())?.outcome(&game));
    }
    let mut record = Record::from(&game);
    for color in Color::ALL {
        record.set_name(color, &rules.entrants[sides[color] as usize].to_string());
    }
    if let Some(outcome) = outcome {
        record.set_outcome(outcome);
    }
    let verdict = match fault {
        Some((side, cause)) => {
            pair[side as usize].dismiss();
            Verdict::Fault(side, cause.to_string())
        }
        None => Verdict::Won(sides[outcome?.winner]),
    };
    Some(GameReport { number, verdict, clocks, record })
}
