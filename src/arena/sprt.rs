//! The generalised sequential probability ratio test, which ends a match once it has its answer.

use std::str::FromStr;

use super::statistics::{Sample, expected_score, log_likelihood};

/// The chance of accepting either hypothesis when the other is true.
const ERROR_RATE: f64 = 0.05;
const LARGEST_ELO: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hypothesis {
    /// A is stronger than B by [`Sprt::elo0`].
    H0,
    /// A is stronger than B by [`Sprt::elo1`].
    H1,
}

/// Written `ELO0,ELO1`, in logistic Elo.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
}

impl Sprt {
    /// Wald's bounds on the log-likelihood ratio, at which H0 and H1 are accepted.
    pub(crate) fn bounds() -> [f64; 2] {
        let upper = ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
        [-upper, upper]
    }

    pub(super) fn log_likelihood_ratio(self, samples: &[Sample]) -> f64 {
        let likelihood = |elo| log_likelihood(samples, expected_score(elo));
        likelihood(self.elo1) - likelihood(self.elo0)
    }

    pub(super) fn accepted(self, samples: &[Sample]) -> Option<Hypothesis> {
        let [lower, upper] = Self::bounds();
        match self.log_likelihood_ratio(samples) {
            ratio if ratio <= lower => Some(Hypothesis::H0),
            ratio if ratio >= upper => Some(Hypothesis::H1),
            _ => None,
        }
    }
}

impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let elo =
            |part: &str| part.trim().parse().ok().filter(|elo: &f64| elo.abs() <= LARGEST_ELO);
        let pair = text.split_once(',').and_then(|(first, second)| elo(first).zip(elo(second)));
        let ordered = pair.filter(|(elo0, elo1)| elo0 < elo1);
        ordered.map(|(elo0, elo1)| Self { elo0, elo1 }).ok_or_else(|| {
            format!(
                "give two Elo differences within {LARGEST_ELO} of 0, the lower first, like 0,20"
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::{Rng, Seed};

    /// Runs a test to its end, between players who split half of their pairs.
    fn simulate(sprt: Sprt, true_elo: f64, rng: &mut Rng) -> Hypothesis {
        let mut samples = [0.0, 0.5, 1.0].map(|score| Sample { score, weight: 0.0 });
        let wins_both = (expected_score(true_elo) - 0.25) * 1000.0;
        loop {
            let draw = rng.below(1000) as f64;
            let result = if draw < 500.0 { 1 } else { 2 * usize::from(draw - 500.0 < wins_both) };
            samples[result].weight += 1.0;
            if let Some(accepted) = sprt.accepted(&samples) {
                return accepted;
            }
        }
    }

    #[test]
    fn it_errs_about_one_time_in_twenty() {
        let (sprt, mut rng) = (Sprt { elo0: 0.0, elo1: 60.0 }, Rng::new(Seed(2)));
        for (true_elo, right) in [(sprt.elo0, Hypothesis::H0), (sprt.elo1, Hypothesis::H1)] {
            let errors = (0..600).filter(|_| simulate(sprt, true_elo, &mut rng) != right).count();
            assert!((12..=42).contains(&errors), "{errors} of 600 at {true_elo}");
        }
    }

    #[test]
    fn the_bounds_are_two_ordered_numbers() {
        assert_eq!("-5, 2.5".parse(), Ok(Sprt { elo0: -5.0, elo1: 2.5 }));
        for text in ["", "5", "5,5", "5,0", "0,nan", "0,inf", "0,1001", "0,5,10"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
