//! One call's limits, as its threads use them up. The search and the solver share this.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::limits::Limits;

#[derive(Debug)]
pub(crate) struct Budget {
    limits: Limits,
    started: Instant,
    nodes: AtomicU64,
}

impl Budget {
    pub(crate) fn new(limits: &Limits) -> Self {
        Self { limits: limits.clone(), started: limits.clock.now(), nodes: AtomicU64::new(0) }
    }

    pub(crate) fn threads(&self) -> NonZeroUsize {
        self.limits.threads
    }

    pub(crate) fn has_time_limit(&self) -> bool {
        self.limits.time.is_some()
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.limits.clock.now() - self.started
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Ordering::Relaxed)
    }

    pub(crate) fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Ordering::Relaxed);
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.progress() >= 1.0
    }

    /// Whether it is stopped or past its time, whatever its nodes.
    pub(crate) fn is_out_of_time(&self) -> bool {
        self.limits.stop.is_raised() || self.limits.time.is_some_and(|time| self.elapsed() >= time)
    }

    /// From 0 at the start to 1 when a limit is reached.
    pub(crate) fn progress(&self) -> f64 {
        self.progress_after(Duration::ZERO)
    }

    /// What [`Self::progress`] will be after `delay`.
    pub(crate) fn progress_after(&self, delay: Duration) -> f64 {
        if self.limits.stop.is_raised() {
            return 1.0;
        }
        let share = |used: f64, allowed: f64| if used < allowed { used / allowed } else { 1.0 };
        let by_time = (self.limits.time)
            .map_or(0.0, |time| share((self.elapsed() + delay).as_secs_f64(), time.as_secs_f64()));
        by_time.max(self.limits.nodes.map_or(0.0, |most| share(self.nodes() as f64, most as f64)))
    }

    /// Limits for a part of the work: `share` of the whole, or what is left if that is less.
    pub(crate) fn part(&self, share: f64) -> Limits {
        self.limits.scaled(share.min(1.0 - self.progress()).max(0.0))
    }
}
