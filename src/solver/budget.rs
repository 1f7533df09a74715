//! One call's limits, as its threads use them up.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::limits::Limits;

#[derive(Debug)]
pub(super) struct Budget<'a> {
    limits: &'a Limits,
    started: Instant,
    nodes: AtomicU64,
}

impl<'a> Budget<'a> {
    pub(super) fn new(limits: &'a Limits) -> Self {
        Self { limits, started: Instant::now(), nodes: AtomicU64::new(0) }
    }

    pub(super) fn threads(&self) -> usize {
        self.limits.threads.get()
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Ordering::Relaxed)
    }

    pub(super) fn count_node(&self) {
        self.nodes.fetch_add(1, Ordering::Relaxed);
    }

    pub(super) fn is_spent(&self) -> bool {
        self.limits.stop.is_raised()
            || self.limits.nodes.is_some_and(|most| self.nodes() >= most)
            || self.limits.time.is_some_and(|most| self.elapsed() >= most)
    }
}
