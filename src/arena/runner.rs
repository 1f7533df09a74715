//! Playing a match's games, several at a time.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::channel;
use std::thread;

use super::conditions::{self, Match, Side};
use super::entrant::Contestant;
use super::game::{self, GameReport};
use crate::gtp::Fault;
use crate::system::exit::lock;

/// An engine that fails before it is asked to play has been given wrongly, so the match ends.
#[derive(Debug, thiserror::Error)]
#[error("engine {} {fault}", side.letter())]
pub(crate) struct MatchError {
    side: Side,
    fault: Fault,
}

impl Match {
    /// Plays the games whose numbers, from 0, are `wanted`, and hands each to `report` as it ends.
    /// If `report` breaks, the games under way are abandoned and its value is returned.
    pub(crate) fn run<T>(
        &self,
        wanted: &[usize],
        jobs: usize,
        report: impl FnMut(GameReport) -> ControlFlow<T>,
    ) -> Result<Option<T>, MatchError> {
        let mut pairs = Vec::new();
        for _ in 0..jobs.min(wanted.len()) {
            let mut pair = self.entrants.clone().map(Contestant::new);
            for (side, contestant) in Side::BOTH.into_iter().zip(&mut pair) {
                contestant
                    .prepare(self.size, &self.net)
                    .map_err(|fault| MatchError { side, fault })?;
            }
            pairs.push(pair);
        }
        let openings =
            conditions::varied(self.size, self.pie_rule, self.games.div_ceil(2), self.seed);
        let queue = Mutex::new(wanted.iter().copied());
        let (sender, finished) = channel();
        thread::scope(|scope| {
            for mut pair in pairs {
                let (sender, queue, openings) = (sender.clone(), &queue, &openings);
                scope.spawn(move || {
                    let numbers = std::iter::from_fn(|| lock(queue).next());
                    let mut games = numbers.map_while(|number| {
                        game::play(self, number, &openings[number / 2], &mut pair)
                    });
                    let _ = games.try_for_each(|game| sender.send(game).map_err(drop));
                });
            }
            drop(sender);
            let early_end = finished.into_iter().try_for_each(report).break_value();
            Ok(early_end.inspect(|_| self.limits.stop.raise()))
        })
    }
}
