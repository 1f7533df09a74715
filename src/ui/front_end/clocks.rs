//! The clocks between two words from the session, which alone says when one has run out.

use std::time::{Duration, Instant};

use crate::rules::clocks::Clocks;
use crate::rules::{ByColor, Color};
use crate::system::clock::Stopwatch;

pub(super) struct RunningClocks {
    clocks: Clocks,
    running: Color,
    stopwatch: Stopwatch,
}

impl RunningClocks {
    pub(super) fn start(clocks: Clocks, running: Color) -> Self {
        Self { clocks, running, stopwatch: Stopwatch::start() }
    }

    pub(super) fn remaining(&self) -> ByColor<Duration> {
        let mut clocks = self.clocks;
        clocks.charge(self.running, self.stopwatch.elapsed());
        clocks.remaining
    }

    pub(super) fn has_run_out(&self) -> bool {
        self.remaining()[self.running].is_zero()
    }

    /// When the running clock next shows another second.
    pub(super) fn next_tick(&self) -> Option<Instant> {
        let within_second = self.remaining()[self.running].subsec_millis();
        let tick = Instant::now() + Duration::from_millis(u64::from(within_second) + 1);
        (!self.has_run_out()).then_some(tick)
    }
}
