//! The clocks between two words from the session, which alone says when one has run out.

use std::time::{Duration, Instant};

use crate::rules::clocks::Clocks;
use crate::rules::{ByColor, Color};

#[derive(Clone, Copy)]
pub(super) struct RunningClocks {
    clocks: Clocks,
    running: Color,
    since: Instant,
}

impl RunningClocks {
    pub(super) fn start(clocks: Clocks, running: Color) -> Self {
        Self { clocks, running, since: Instant::now() }
    }

    pub(super) fn remaining(mut self) -> ByColor<Duration> {
        self.clocks.charge(self.running, self.since.elapsed());
        self.clocks.remaining
    }

    pub(super) fn deadline(self) -> Instant {
        self.since + self.clocks.remaining[self.running]
    }

    /// When the running clock next shows another second.
    pub(super) fn next_tick(self) -> Instant {
        let within_second = self.remaining()[self.running].subsec_millis();
        Instant::now() + Duration::from_millis(u64::from(within_second) + 1)
    }
}
