//! How much work a search may do.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// The bounds on one search. The default is one thread and no bound.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The longest it may take.
    pub time: Option<Duration>,
    /// The most positions it may visit.
    pub nodes: Option<u64>,
    /// The most threads it may use.
    pub threads: NonZeroUsize,
    /// Ends it early, from another thread.
    pub stop: StopFlag,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: None,
            nodes: None,
            threads: NonZeroUsize::MIN,
            stop: StopFlag::default(),
        }
    }
}

/// A request to stop, shared by all of its clones.
#[derive(Clone, Debug, Default)]
pub struct StopFlag(Arc<AtomicBool>);

impl StopFlag {
    /// Asks every holder to stop.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether any holder has asked to stop.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
