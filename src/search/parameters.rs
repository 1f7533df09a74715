//! The constants of a search, as a value, so that they can be tuned.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Parameters {
    /// How much the policy counts against the values found.
    pub(crate) exploration: f32,
    /// The share of that which follows the spread of a node's values, from 0 to 1.
    pub(crate) spread_weight: f32,
    /// Above 1, the policy is flatter than the network gives it.
    pub(crate) policy_temperature: f32,
    /// How much worse than its position an untried move is supposed to be.
    pub(crate) untried_penalty: f32,
    /// The share of the network's error after the same local play that is corrected, from 0 to 1.
    pub(crate) bias_share: f32,
    /// How sharply a node's value discounts the moves that are worse than its mean. 0 is not at all.
    pub(crate) focus: f32,
    /// The standard errors that are taken off each move's value to choose one. At 0, visits choose.
    pub(crate) caution: f32,
    /// A ruling costs several evaluations, so a node must first show that it matters.
    pub(crate) visits_before_ruling: u32,
    /// The same for a node whose value is unclear, where the theory seldom has anything to say.
    pub(crate) visits_before_unclear_ruling: u32,
    /// Each of the solver's turns, as a share of the limits.
    pub(crate) solver_share: f64,
    /// How values are reported as chances.
    pub(crate) scale: Scale,
    /// The bytes that a graph may take. With many threads the allocator holds nearly as much again.
    pub(crate) graph_memory: usize,
}

impl Parameters {
    /// Strong's, which never change, so that a win over it keeps its meaning.
    pub(crate) const STRONG: Self = Self {
        exploration: 1.3,
        spread_weight: 0.0,
        policy_temperature: 1.0,
        untried_penalty: 0.25,
        bias_share: 0.0,
        focus: 0.0,
        caution: 0.0,
        visits_before_ruling: 12,
        visits_before_unclear_ruling: 12,
        solver_share: 0.15,
        scale: Scale::Linear,
        graph_memory: 160_000_000,
    };

    pub(crate) const MASTER: Self = Self {
        spread_weight: 0.8,
        policy_temperature: 1.1,
        bias_share: 0.35,
        focus: 3.0,
        caution: 3.0,
        visits_before_unclear_ruling: 200,
        scale: Scale::Calibrated,
        ..Self::STRONG
    };

    #[cfg(feature = "train")]
    pub(crate) const SELF_PLAY: Self = Self {
        exploration: 1.0,
        focus: 3.0,
        visits_before_unclear_ruling: u32::MAX,
        ..Self::STRONG
    };
}

impl Default for Parameters {
    fn default() -> Self {
        Self::MASTER
    }
}

/// Master's, with changes like `exploration=1.1,untried_penalty=0.2`.
#[cfg(feature = "train")]
impl std::str::FromStr for Parameters {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parameters = Self::MASTER;
        for change in text.split(',') {
            let (name, number) = change.split_once('=').ok_or("a change is NAME=NUMBER")?;
            let number = number.parse().ok().filter(|number: &f32| (0.0..1e9).contains(number));
            let number = number.ok_or(format!("{name} takes a number, from 0 up"))?;
            match name {
                "exploration" => parameters.exploration = number,
                "spread_weight" => parameters.spread_weight = number.min(1.0),
                "policy_temperature" => parameters.policy_temperature = number.max(0.1),
                "untried_penalty" => parameters.untried_penalty = number,
                "bias_share" => parameters.bias_share = number.min(1.0),
                "focus" => parameters.focus = number.min(100.0),
                "caution" => parameters.caution = number,
                "visits_before_ruling" => parameters.visits_before_ruling = number as u32,
                "visits_before_unclear_ruling" => {
                    parameters.visits_before_unclear_ruling = number as u32;
                }
                "solver_share" => parameters.solver_share = number.into(),
                _ => {
                    return Err(format!(
                        "{name} is no parameter; docs/reference/training.md lists them"
                    ));
                }
            }
        }
        Ok(parameters)
    }
}

/// The nearest chance that cannot be taken for a proof.
pub(crate) fn estimate(chance: f32) -> f32 {
    const LEAST: f32 = 0.001;
    chance.clamp(LEAST, 1.0 - LEAST)
}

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
        let linear = estimate((value + 1.0) / 2.0);
        match self {
            Self::Linear => linear,
            Self::Calibrated => {
                let odds = linear / (1.0 - linear);
                // Unlike `powf`, square roots give the same bits on every machine.
                let odds = odds * odds.sqrt() * odds.sqrt().sqrt();
                estimate(odds / (1.0 + odds))
            }
        }
    }

    /// The value that is shown as `chance`.
    #[cfg(feature = "train")]
    pub(crate) fn value(self, chance: f32) -> f32 {
        let chance = estimate(chance);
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
