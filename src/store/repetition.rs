//! When something that has been practised comes back.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

/// The days until the next time, by how many times in a row it has gone well.
const INTERVALS: [i64; 8] = [1, 1, 3, 7, 16, 35, 75, 150];
/// So that what was practised in the evening is due on the morning of its day.
const HOURS_EARLY: i64 = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub(crate) struct Repetition {
    practised: Timestamp,
    streak: usize,
}

impl Repetition {
    /// The default, which has never been practised, is due.
    pub(crate) fn is_due(self, now: Timestamp) -> bool {
        let days = INTERVALS[self.streak.min(INTERVALS.len() - 1)];
        now.duration_since(self.practised) >= SignedDuration::from_hours(24 * days - HOURS_EARLY)
    }

    pub(crate) fn was_today(self, now: Timestamp) -> bool {
        !Self { streak: 0, ..self }.is_due(now)
    }

    /// Doing well before it is due says little, and changes nothing.
    pub(crate) fn after(self, went_well: bool, now: Timestamp) -> Self {
        match went_well {
            true if !self.is_due(now) => self,
            true => Self { practised: now, streak: self.streak.saturating_add(1) },
            false => Self { practised: now, streak: 0 },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_grow_while_it_goes_well_and_start_again_after_a_slip() {
        let (mut repetition, mut days) = (Repetition::default(), Vec::new());
        for day in 0..32 {
            let now = Timestamp::from_second(1_800_000_000 + day * 86_400).unwrap();
            days.extend(repetition.is_due(now).then_some(day));
            repetition = repetition.after(day != 27, now);
        }
        assert_eq!(days, [0, 1, 4, 11, 27, 28, 29]);
    }
}
