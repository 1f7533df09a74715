//! Turns a value, from -1 to 1, into a chance of winning.

/// An estimate is never taken for a proof.
const LEAST_CHANCE: f32 = 0.001;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scale {
    /// As the network was taught it, by quick games.
    Linear,
    /// The odds to the power of 1.75, which fits the results of Master's own games on 11x11. A
    /// search averages over moves that will not be played, and wastes less of a lead than a quick game.
    Calibrated,
}

impl Scale {
    pub(crate) fn chance(self, value: f32) -> f32 {
        let linear = ((value + 1.0) / 2.0).clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE);
        match self {
            Self::Linear => linear,
            Self::Calibrated => {
                let odds = linear / (1.0 - linear);
                // Unlike `powf`, square roots give the same bits on every machine.
                let odds = odds * odds.sqrt() * odds.sqrt().sqrt();
                (odds / (1.0 + odds)).clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE)
            }
        }
    }

    /// The value that is shown as `chance`.
    #[cfg(feature = "train")]
    pub(crate) fn value(self, chance: f32) -> f32 {
        let chance = chance.clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE);
        let power = match self {
            Self::Linear => 1.0,
            Self::Calibrated => 1.75,
        };
        ((chance / (1.0 - chance)).ln() / power / 2.0).tanh()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn calibration_makes_a_lead_surer_for_either_side_and_leaves_an_even_game_even() {
        let percent = |value| (100.0 * Scale::Calibrated.chance(value)).round();
        assert_eq!([-0.5, -0.1, 0.0, 0.1, 0.5].map(percent), [13.0, 41.0, 50.0, 59.0, 87.0]);
    }

    #[test]
    fn no_value_gives_a_certain_result() {
        for scale in [Scale::Linear, Scale::Calibrated] {
            assert_eq!([-1.0, 1.0].map(|value| scale.chance(value)), [0.001, 0.999]);
        }
    }
}
