//! The protocol's clocks: a main time, and then periods of byo-yomi for so many stones each.

use std::time::Duration;

use crate::players::time_for_move;
use crate::rules::{ByColor, Color, Position};

const LONGEST: f64 = 1e7;

/// Time in which `stones` must be played; with none, it is the main time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Period {
    time: Duration,
    stones: u32,
}

/// With no `time_settings` or `time_left`, there is no clock.
#[derive(Default)]
pub(super) struct Timing {
    main: Option<Period>,
    byo_yomi: Period,
    left: ByColor<Option<Period>>,
}

impl Timing {
    pub(super) fn set(&mut self, [main, byo_yomi, stones]: [&str; 3]) -> Result<(), String> {
        let (main, byo_yomi) = (period(main, "0")?, period(byo_yomi, stones)?);
        // This is how the protocol says that there is no limit.
        let is_unlimited =
            byo_yomi.stones == 0 && (!byo_yomi.time.is_zero() || main.time.is_zero());
        (self.main, self.byo_yomi) = ((!is_unlimited).then_some(main), byo_yomi);
        self.restart();
        Ok(())
    }

    pub(super) fn set_left(
        &mut self,
        color: Color,
        time: &str,
        stones: &str,
    ) -> Result<(), String> {
        self.left[color] = Some(period(time, stones)?);
        Ok(())
    }

    pub(super) fn restart(&mut self) {
        self.left = ByColor::from_fn(|_| self.main);
    }

    /// The time for the next move of `position`, if there is a clock.
    pub(super) fn plan(&self, position: &Position) -> Option<Duration> {
        let share =
            |period: Period| period.time.checked_div(period.stones).map(|time| time * 4 / 5);
        let left = self.left[position.to_move()]?;
        let from_main = || time_for_move(left.time, Duration::ZERO, position);
        Some(share(left).unwrap_or_else(|| from_main() + share(self.byo_yomi).unwrap_or_default()))
    }

    /// Keeps the clock, for a controller that sends no `time_left`.
    pub(super) fn charge(&mut self, color: Color, spent: Duration) {
        let Some(left) = &mut self.left[color] else {
            return;
        };
        let mut spent = spent;
        if left.stones == 0 && spent > left.time && self.byo_yomi.stones > 0 {
            (spent, *left) = (spent - left.time, self.byo_yomi);
        }
        *left = match left.stones {
            1 => self.byo_yomi,
            stones => {
                Period { time: left.time.saturating_sub(spent), stones: stones.saturating_sub(1) }
            }
        };
    }
}

fn period(seconds: &str, stones: &str) -> Result<Period, String> {
    let seconds = seconds.parse().ok().filter(|seconds| (0.0..=LONGEST).contains(seconds));
    let time = Duration::from_secs_f64(seconds.ok_or("a time is a number of seconds, from 0 up")?);
    Ok(Period { time, stones: stones.parse().map_err(|_| "the stones are a whole number")? })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Size;

    fn planned(timing: &Timing) -> Option<u128> {
        Some(timing.plan(&Position::empty(Size::STANDARD, Color::Red))?.as_millis())
    }

    #[test]
    fn the_plan_follows_the_main_time_and_then_the_periods() {
        let mut timing = Timing::default();
        assert_eq!(planned(&timing), None);
        timing.set(["25.1", "10", "2"]).unwrap();
        assert_eq!(planned(&timing), Some(1000 + 4000));
        timing.charge(Color::Red, Duration::from_millis(30_100));
        assert_eq!(planned(&timing), Some(4000));
        timing.set_left(Color::Red, "1", "1").unwrap();
        assert_eq!(planned(&timing), Some(800));
        timing.charge(Color::Red, Duration::from_millis(800));
        assert_eq!(planned(&timing), Some(4000));
        timing.set(["0", "1", "0"]).unwrap();
        assert_eq!(planned(&timing), None);
    }
}
