//! A rating and its uncertainty, updated game by game with Weng and Lin's Bayesian method.

use std::f64::consts::{LN_10, SQRT_2};

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin};

use super::terms::Terms;
use crate::players::rating_table::Elo;
use crate::players::{Opponent, Rank};

/// The spread of one side's performance that makes the method's odds those of the Elo scale.
const BETA: f64 = 400.0 / LN_10 / SQRT_2;
/// People improve, so a rating must stay free to move.
const LEAST_UNCERTAINTY: f64 = 80.0;
const SETTLED: Elo = Elo(250.0);
/// A result shows no more than this lead. Without the bound, a newcomer's wide uncertainty would let
/// a few wins over a weak opponent pass for great strength.
const GREATEST_LEAD: f64 = 400.0;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Rating {
    pub(crate) value: Elo,
    /// One standard deviation.
    pub(crate) uncertainty: Elo,
}

impl Default for Rating {
    /// A newcomer's: low, so that the first games are gentle, and wide enough for any strength.
    fn default() -> Self {
        Self { value: Elo(800.0), uncertainty: Elo(900.0) }
    }
}

impl Rating {
    #[must_use]
    pub(crate) fn after(self, opponent: Opponent, terms: Terms, is_won: bool) -> Self {
        let even = Elo(opponent.rating().0 / terms.advantage());
        self.after_trial(even, is_won, terms.sharpness(), terms.ceiling())
    }

    #[must_use]
    pub(crate) fn after_puzzle(self, puzzle: Elo, is_solved: bool) -> Self {
        self.after_trial(puzzle, is_solved, 1.0, Elo(f64::INFINITY))
    }

    /// Someone rated `even` would have won half the time.
    fn after_trial(self, Elo(even): Elo, is_won: bool, sharpness: f64, ceiling: Elo) -> Self {
        if self.value > ceiling {
            return self;
        }
        let (Elo(value), Elo(uncertainty)) = (self.value, self.uncertainty);
        let (outcome, bound) = match is_won {
            true => (Outcomes::WIN, (even + GREATEST_LEAD).min(ceiling.0).max(value)),
            false => (Outcomes::LOSS, (even - GREATEST_LEAD).max(0.0).min(value)),
        };
        let (updated, _) = weng_lin(
            &WengLinRating { rating: value, uncertainty },
            &WengLinRating { rating: even, uncertainty: 0.0 },
            &outcome,
            &WengLinConfig { beta: BETA / sharpness, ..WengLinConfig::new() },
        );
        let bounded = updated.rating.max(value.min(bound)).min(value.max(bound));
        if bounded == value {
            return self;
        }
        // A game that is only partly counted also removes only part of the doubt.
        let share = (bounded - value) / (updated.rating - value);
        let uncertainty = uncertainty + share * (updated.uncertainty - uncertainty);
        Self { value: Elo(bounded), uncertainty: Elo(uncertainty.max(LEAST_UNCERTAINTY)) }
    }

    /// Whether it is known to within a rank or so. Until then it is not shown.
    pub(crate) fn is_settled(self) -> bool {
        self.uncertainty <= SETTLED
    }

    /// The rank that should give the most even game. Someone who has not risen above a newcomer's
    /// rating may not know how to use the first move, so for them it counts for nothing.
    pub(crate) fn even_rank(self, terms: Terms) -> Rank {
        let is_newcomer = !self.is_settled() && self.value <= Self::default().value;
        let advantage = if is_newcomer { terms.advantage().min(1.0) } else { terms.advantage() };
        Rank::nearest(Elo(self.value.0 * advantage)).min(Rank::highest_on(terms.size))
    }

    /// Whether only a larger board can raise it.
    pub(crate) fn has_outgrown(self, terms: Terms) -> bool {
        self.value >= terms.ceiling()
    }
}
