//! What a match's games add up to.

use std::time::Duration;

use super::referee::Clock;
use super::{GameReport, Side, Verdict};

/// The normal quantile for 95% confidence.
const Z: f64 = 1.959_964;

#[derive(Default)]
pub(crate) struct Tally {
    wins: [usize; 2],
    clocks: [Clock; 2],
    /// The game's number from 0, who was at fault, and how.
    pub(crate) faults: Vec<(usize, Side, String)>,
}

impl Tally {
    pub(crate) fn add(&mut self, game: GameReport) {
        match game.verdict {
            Verdict::Won(side) => self.wins[side as usize] += 1,
            Verdict::Fault(side, cause) => {
                self.faults.push((game.number, side, cause));
                self.faults.sort_by_key(|&(number, ..)| number);
            }
        }
        for (total, clock) in self.clocks.iter_mut().zip(game.clocks) {
            total.spent = total.spent.saturating_add(clock.spent);
            total.moves = total.moves.saturating_add(clock.moves);
        }
    }

    pub(crate) fn wins(&self, side: Side) -> usize {
        self.wins[side as usize]
    }

    /// The games that somebody won.
    pub(crate) fn decided(&self) -> usize {
        self.wins.iter().sum()
    }

    pub(crate) fn time_per_move(&self, side: Side) -> Duration {
        let Clock { spent, moves } = self.clocks[side as usize];
        spent / moves.max(1)
    }

    /// A's share of the decided games, and Wilson's 95% interval around it.
    pub(crate) fn score(&self) -> Option<(f64, [f64; 2])> {
        let games = Some(self.decided() as f64).filter(|&games| games > 0.0)?;
        let share = self.wins(Side::A) as f64 / games;
        let lower = |share: f64| {
            let spread = Z * (share * (1.0 - share) * games + Z * Z / 4.0).sqrt();
            if share == 0.0 {
                0.0
            } else {
                (share * games + Z * Z / 2.0 - spread) / (games + Z * Z)
            }
        };
        Some((share, [lower(share), 1.0 - lower(1.0 - share)]))
    }
}

/// The rating difference at which `share` is the expected score; infinite at 0 and 1.
pub(crate) fn elo(share: f64) -> f64 {
    400.0 * (share / (1.0 - share)).log10()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_and_rating_match_the_textbook() {
        let score = |wins| Tally { wins, ..Tally::default() }.score();
        let (share, [low, high]) = score([60, 40]).unwrap();
        assert!((low - 0.5020).abs() < 1e-4 && (high - 0.6906).abs() < 1e-4);
        assert_eq!(elo(share).round(), 70.0);
        assert_eq!(score([10, 0]).unwrap().1[1], 1.0);
        assert_eq!(score([0, 0]), None);
    }
}
