//! The time of day and the time that has passed, behind an interface so that a test can set them.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use jiff::Timestamp;

use super::exit::lock;

const TICK: Duration = Duration::from_millis(50);
/// With a longer gap between two ticks, the program was suspended or the machine slept.
const LONGEST_GAP: Duration = Duration::from_millis(400);

pub(crate) trait Clock {
    fn now(&self) -> Timestamp;

    /// Starts a [`Stopwatch`], and returns what reads it.
    fn stopwatch(&self) -> Box<dyn Fn() -> Duration>;
}

pub(crate) struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Timestamp {
        Timestamp::now()
    }

    fn stopwatch(&self) -> Box<dyn Fn() -> Duration> {
        let stopwatch = Stopwatch::start();
        Box::new(move || stopwatch.elapsed())
    }
}

/// Counts the time for which the program runs, and none while it is suspended. No signal tells of
/// every suspension, so a thread ticks for as long as the stopwatch exists.
pub(crate) struct Stopwatch(Arc<Mutex<Reading>>);

struct Reading {
    elapsed: Duration,
    taken: Instant,
    longest_gap: Duration,
}

impl Reading {
    fn advance_to(&mut self, now: Instant) -> Duration {
        let gap = now - std::mem::replace(&mut self.taken, now);
        self.elapsed += if gap > self.longest_gap { Duration::ZERO } else { gap };
        self.elapsed
    }
}

impl Stopwatch {
    pub(crate) fn start() -> Self {
        let (elapsed, taken) = (Duration::ZERO, Instant::now());
        let reading = Arc::new(Mutex::new(Reading { elapsed, taken, longest_gap: LONGEST_GAP }));
        let watched = Arc::downgrade(&reading);
        let tick = move || {
            while watched.upgrade().map(|reading| Self(reading).elapsed()).is_some() {
                thread::sleep(TICK);
            }
        };
        if thread::Builder::new().spawn(tick).is_err() {
            lock(&reading).longest_gap = Duration::MAX;
        }
        Self(reading)
    }

    pub(crate) fn elapsed(&self) -> Duration {
        let mut reading = lock(&self.0);
        reading.advance_to(Instant::now())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_gap_between_ticks_is_not_counted() {
        let start = Instant::now();
        let mut reading =
            Reading { elapsed: Duration::ZERO, taken: start, longest_gap: LONGEST_GAP };
        let readings = [50, 100, 60_100, 60_150]
            .map(|time| reading.advance_to(start + Duration::from_millis(time)).as_millis());
        assert_eq!(readings, [50, 100, 100, 150]);
    }
}
