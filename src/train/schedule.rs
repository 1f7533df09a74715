//! The learning rate of each round.

/// A rate that moves in equal steps from the first round to the last, and then stays.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    pub(crate) first_rate: f32,
    pub(crate) final_rate: f32,
    pub(crate) rounds: usize,
}

impl Schedule {
    /// For the round that follows `rounds_done` others.
    pub(super) fn rate_after(self, rounds_done: usize) -> f32 {
        let steps = self.rounds.saturating_sub(1).max(1);
        let progress = rounds_done.min(steps) as f32 / steps as f32;
        self.first_rate + progress * (self.final_rate - self.first_rate)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_round_learns_at_the_final_rate() {
        let schedule = Schedule { first_rate: 1.0, final_rate: 0.25, rounds: 4 };
        let rates = [0, 1, 2, 3, 4].map(|done| schedule.rate_after(done));
        assert_eq!(rates, [1.0, 0.75, 0.5, 0.25, 0.25]);
    }

    #[test]
    fn a_single_round_learns_at_the_first_rate() {
        assert_eq!(Schedule { first_rate: 1.0, final_rate: 0.25, rounds: 1 }.rate_after(0), 1.0);
    }
}
