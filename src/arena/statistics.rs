//! What independent samples of a player's score say about its true score, and when they are enough.
//!
//! A sample is a score from 0 to 1, most often that of a pair of games. Nothing is assumed about how
//! samples are distributed: each true score is judged by the most likely distribution with that mean.
//! The interval inverts the score test, so it is Wilson's for single games and Tango's for pairs. The
//! likelihood ratio is that of the generalised sequential probability ratio test (SPRT).

use crate::players::rating_table::Elo;

use std::str::FromStr;

/// The normal quantile for 95% confidence.
const Z: f64 = 1.959_964;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub(super) score: f64,
    /// How many independent observations gave this score.
    pub(super) weight: f64,
}

/// The rating difference at which `score` is expected; infinite at 0 and 1.
pub(crate) fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// The inverse of [`elo`].
pub(super) fn expected_score(elo: f64) -> f64 {
    Elo(elo).score_against(Elo::default())
}

/// The 95% interval of the true score. There must be a sample.
pub(super) fn interval(samples: &[Sample]) -> [f64; 2] {
    let count = weighted_sum(samples, |_| 1.0);
    let mean = weighted_sum(samples, |score| score) / count;
    // The fitted distribution's variance is `(mean - truth) / multiplier`.
    let is_rejected = |truth| count * multiplier(samples, truth) * (mean - truth) > Z * Z;
    let low = if mean > 0.0 { bisect(0.0, mean, is_rejected) } else { 0.0 };
    let high = if mean < 1.0 { bisect(1.0, mean, is_rejected) } else { 1.0 };
    [low, high]
}

/// The log-likelihood that the true score is `truth`, less a constant.
pub(super) fn log_likelihood(samples: &[Sample], truth: f64) -> f64 {
    let multiplier = multiplier(samples, truth);
    -weighted_sum(samples, |score| (multiplier * (score - truth)).ln_1p())
}

/// The Lagrange multiplier `m` of the most likely distribution on 0 to 1 whose mean is `truth`. That
/// distribution divides each score's frequency by `1 + m * (score - truth)`, and gives whatever
/// probability is left to 0 or 1.
fn multiplier(samples: &[Sample], truth: f64) -> f64 {
    let mean_is_too_high = |multiplier: f64| {
        weighted_sum(samples, |score| (score - truth) / (1.0 + multiplier * (score - truth))) > 0.0
    };
    bisect(-1.0 / (1.0 - truth), 1.0 / truth, mean_is_too_high)
}

fn weighted_sum(samples: &[Sample], term: impl Fn(f64) -> f64) -> f64 {
    samples.iter().map(|sample| sample.weight * term(sample.score)).sum()
}

/// The point where `holds` turns from true, near `yes`, to false, near `no`. It tries neither end.
fn bisect(mut yes: f64, mut no: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..44 {
        let middle = yes.midpoint(no);
        if holds(middle) { yes = middle } else { no = middle }
    }
    yes.midpoint(no)
}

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

    /// The numbers of pairs lost, split and won.
    fn pairs(counts: [u32; 3]) -> Vec<Sample> {
        let samples = [0.0, 0.5, 1.0].into_iter().zip(counts).filter(|&(_, count)| count > 0);
        samples.map(|(score, count)| Sample { score, weight: count.into() }).collect()
    }

    fn assert_near(found: [f64; 2], expected: [f64; 2]) {
        let error = (found[0] - expected[0]).abs().max((found[1] - expected[1]).abs());
        assert!(error < 1e-4, "{found:?} is not {expected:?}");
    }

    #[test]
    fn wins_and_losses_alone_give_wilsons_interval() {
        assert_near(interval(&pairs([40, 0, 60])), [0.5020, 0.6906]);
        assert_near(interval(&pairs([0, 0, 10])), [0.7225, 1.0]);
        assert_eq!(interval(&pairs([10, 0, 0]))[0], 0.0);
    }

    #[test]
    fn split_pairs_alone_still_leave_doubt() {
        let reach = Z * Z / (25.0 + Z * Z) / 2.0;
        assert_near(interval(&pairs([0, 25, 0])), [0.5 - reach, 0.5 + reach]);
    }

    #[test]
    fn the_interval_holds_the_truth_nineteen_times_in_twenty() {
        let mut rng = Rng::new(Seed(1));
        for (lost, won) in [(0.05, 0.15), (0.4, 0.5), (0.01, 0.8)] {
            let truth = won + (1.0 - lost - won) / 2.0;
            let holds_truth = |_: &u32| {
                let mut counts = [0; 3];
                for _ in 0..50 {
                    let draw = rng.below(1000) as f64 / 1000.0;
                    counts[usize::from(draw >= lost) + usize::from(draw >= 1.0 - won)] += 1;
                }
                let [low, high] = interval(&pairs(counts));
                (low..=high).contains(&truth)
            };
            let held = (0..1000).filter(holds_truth).count();
            assert!((930..=985).contains(&held), "{held} of 1000 at {truth}");
        }
    }

    #[test]
    fn the_likelihood_is_the_best_that_a_plain_search_finds() {
        let counts = [7, 20, 13];
        let plain = |truth: f64| {
            let fits = (1..100_000).map(|step| {
                let split = f64::from(step) / 100_000.0;
                let chances = [1.0 - truth - split / 2.0, split, truth - split / 2.0];
                counts.iter().zip(chances).map(|(&n, p)| f64::from(n) * p.ln()).sum::<f64>()
            });
            fits.fold(f64::MIN, f64::max)
        };
        let ratio = log_likelihood(&pairs(counts), 0.6) - log_likelihood(&pairs(counts), 0.45);
        assert!((ratio - (plain(0.6) - plain(0.45))).abs() < 1e-6, "{ratio}");
    }

    #[test]
    fn elo_and_score_are_inverses() {
        assert_eq!(elo(0.6).round(), 70.0);
        assert!((expected_score(elo(0.6)) - 0.6).abs() < 1e-12);
    }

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
