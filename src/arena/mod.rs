//! Matches between any two players, refereed by our own rules.

mod adjudicator;
mod entrant;
mod folder;
mod openings;
mod referee;
mod tally;

use std::sync::Mutex;
use std::sync::mpsc::channel;
use std::thread;

pub(crate) use entrant::{Contestant, Entrant};
pub(crate) use folder::Folder;
pub(crate) use referee::{GameReport, Verdict};
pub(crate) use tally::{Tally, elo};

use crate::gtp::Fault;
use crate::limits::Limits;
use crate::rng::Seed;
use crate::rules::{PieRule, Size};
use crate::system::exit::lock;

/// One of the two players of a match, whichever colour it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    A,
    B,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::A, Self::B];

    pub(crate) fn letter(self) -> &'static str {
        match self {
            Self::A => "A",
            Self::B => "B",
        }
    }
}

/// Everything that decides a match's games.
pub(crate) struct Match {
    /// A, then B.
    pub(crate) entrants: [Entrant; 2],
    pub(crate) size: Size,
    pub(crate) games: usize,
    pub(crate) pie_rule: PieRule,
    /// Whether a game ends as soon as a quick solve proves it.
    pub(crate) adjudicate: bool,
    /// For our own levels. Its stop flag abandons the games under way.
    pub(crate) limits: Limits,
    pub(crate) seed: Seed,
}

/// An engine that fails before it is asked to play has been given wrongly, so the match ends.
#[derive(Debug, thiserror::Error)]
pub(crate) enum MatchError<E> {
    #[error("engine {} {fault}", side.letter())]
    Engine { side: Side, fault: Fault },
    #[error(transparent)]
    Report(E),
}

impl Match {
    /// Plays the games whose numbers, from 0, are `wanted`, and hands each to `report` as it ends.
    pub(crate) fn run<E>(
        &self,
        wanted: &[usize],
        jobs: usize,
        mut report: impl FnMut(GameReport) -> Result<(), E>,
    ) -> Result<(), MatchError<E>> {
        let mut pairs = Vec::new();
        for _ in 0..jobs.min(wanted.len()) {
            let mut pair = self.entrants.each_ref().map(Contestant::new);
            for (side, contestant) in Side::BOTH.into_iter().zip(&mut pair) {
                contestant
                    .prepare(self.size)
                    .map_err(|fault| MatchError::Engine { side, fault })?;
            }
            pairs.push(pair);
        }
        let openings =
            openings::varied(self.size, self.pie_rule, self.games.div_ceil(2), self.seed);
        let queue = Mutex::new(wanted.iter().copied());
        let (sender, finished) = channel();
        thread::scope(|scope| {
            for mut pair in pairs {
                let (sender, queue, openings) = (sender.clone(), &queue, &openings);
                scope.spawn(move || {
                    let numbers = std::iter::from_fn(|| lock(queue).next());
                    let mut games = numbers.map_while(|number| {
                        referee::play(self, number, &openings[number / 2], &mut pair)
                    });
                    let _ = games.try_for_each(|game| sender.send(game).map_err(drop));
                });
            }
            drop(sender);
            let reported = finished.into_iter().try_for_each(&mut report);
            reported.inspect_err(|_| self.limits.stop.raise()).map_err(MatchError::Report)
        })
    }
}
