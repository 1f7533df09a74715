//! Fischer clocks: a stock of time for each side, and a little more for each move made.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::{ByColor, Color};

/// Written `5+3`: minutes for the game, and seconds added a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeControl {
    pub(crate) base: Duration,
    pub(crate) increment: Duration,
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        let time = |text: &str, least: f64, unit: f64| {
            let number =
                text.trim().parse().ok().filter(|number| (least..=600.0).contains(number))?;
            Some(Duration::from_millis((number * unit * 1000.0).round() as u64))
        };
        let (base, increment) = time(minutes, 0.01, 60.0)
            .zip(time(seconds, 0.0, 1.0))
            .ok_or("a clock is minutes and seconds added a move, like 5+3, each up to 600")?;
        Ok(Self { base, increment })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [base, increment] = [self.base, self.increment].map(|time| time.as_millis() as f64);
        write!(f, "{}+{}", base / 60_000.0, increment / 1000.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clocks {
    pub(crate) control: TimeControl,
    pub(crate) remaining: ByColor<Duration>,
}

impl Clocks {
    pub(crate) fn new(control: TimeControl) -> Self {
        Self { control, remaining: ByColor::from_fn(|_| control.base) }
    }

    pub(crate) fn charge(&mut self, color: Color, time: Duration) {
        self.remaining[color] = self.remaining[color].saturating_sub(time);
    }

    pub(crate) fn add_increment(&mut self, color: Color) {
        self.remaining[color] = self.remaining[color].saturating_add(self.control.increment);
    }

    /// It leaves a second, since taking a move back must not lose the game.
    pub(crate) fn remove_increment(&mut self, color: Color) {
        let spare = self.remaining[color].saturating_sub(Duration::from_secs(1));
        self.charge(color, self.control.increment.min(spare));
    }

    /// A file holds milliseconds, so less than one is none.
    pub(crate) fn has_run_out(&self, color: Color) -> bool {
        self.remaining[color].as_millis() == 0
    }
}

/// `4:59`. It rounds up, so `0:00` means that the time has run out.
pub(crate) fn clock_face(time: Duration) -> String {
    let seconds = time.as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_control_is_minutes_and_seconds() {
        let control: TimeControl = " 0.5 + 3".parse().unwrap();
        assert_eq!((control.base.as_secs(), control.increment.as_secs()), (30, 3));
        assert_eq!(control.to_string(), "0.5+3");
        assert_eq!("10".parse::<TimeControl>().unwrap().to_string(), "10+0");
        for text in ["", "0+3", "5+", "5+-1", "nan", "1e9", "5+3+1", "5:00"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_clock_shows_zero_only_when_it_has_run_out() {
        let faces = [0, 1, 59_001, 3_600_000].map(|time| clock_face(Duration::from_millis(time)));
        assert_eq!(faces, ["0:00", "0:01", "1:00", "60:00"]);
    }
}
