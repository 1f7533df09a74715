//! How much of its limits one search has used.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::limits::Limits;

/// The share of the time that is searched. The rest covers the step under way when it runs out.
const SEARCHED_SHARE: f64 = 0.96;
/// Ends any search, so that visits fit 32 bits even when a graph is kept for many moves.
const MOST_NODES: u64 = 100_000_000;
/// Each thread has its own tables and its own share of the allocator, and all must fit in 500 MB.
const MOST_THREADS: NonZeroUsize = NonZeroUsize::new(8).unwrap();

pub(super) struct Clock<'a> {
    limits: &'a Limits,
    started: Instant,
    nodes: AtomicU64,
    /// What the theory took at the root. On a large board that can be most of a short search.
    ruling_time: Duration,
}

impl<'a> Clock<'a> {
    pub(super) fn start(limits: &'a Limits) -> Self {
        Self {
            limits,
            started: Instant::now(),
            nodes: AtomicU64::new(0),
            ruling_time: Duration::ZERO,
        }
    }

    /// Takes all the time so far as the cost of one ruling.
    pub(super) fn note_first_ruling(&mut self) {
        self.ruling_time = self.started.elapsed();
    }

    pub(super) fn ruling_time(&self) -> Duration {
        self.ruling_time
    }

    /// Whether another ruling, which cannot be cut short, would end within the limits.
    pub(super) fn allows_ruling(&self) -> bool {
        self.progress_after(self.ruling_time) < 1.0
    }

    pub(super) fn threads(&self) -> NonZeroUsize {
        self.limits.threads.min(MOST_THREADS)
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Ordering::Relaxed)
    }

    pub(super) fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Ordering::Relaxed);
    }

    /// From 0 at the start to 1 when a limit is reached.
    pub(super) fn progress(&self) -> f64 {
        self.progress_after(Duration::ZERO)
    }

    /// What [`Self::progress`] will be after `delay`.
    pub(super) fn progress_after(&self, delay: Duration) -> f64 {
        if self.limits.stop.is_raised() {
            return 1.0;
        }
        let by_time = self.limits.time.map_or(0.0, |time| {
            let used = self.started.elapsed() + delay;
            used.as_secs_f64() / (time.as_secs_f64() * SEARCHED_SHARE).max(1e-9)
        });
        let most = self.limits.nodes.unwrap_or(MOST_NODES).clamp(1, MOST_NODES);
        by_time.max(self.nodes() as f64 / most as f64)
    }

    /// Limits for a part of the work: `share` of the whole, or what is left if that is less.
    pub(super) fn part(&self, share: f64) -> Limits {
        let share = share.min(1.0 - self.progress()).max(0.0);
        Limits {
            time: (self.limits.time).map(|time| time.mul_f64(share * SEARCHED_SHARE)),
            nodes: self.limits.nodes.map(|most| (most as f64 * share) as u64),
            threads: self.threads(),
            ..self.limits.clone()
        }
    }
}
