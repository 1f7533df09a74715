//! The time of day, behind an interface so that a test can set it.

use jiff::Timestamp;

pub(crate) trait WallClock {
    fn now(&self) -> Timestamp;
}

pub(crate) struct SystemClock;

impl WallClock for SystemClock {
    fn now(&self) -> Timestamp {
        Timestamp::now()
    }
}
