//! The part of its limits that a search lets itself use.

use std::num::NonZeroUsize;

use crate::budget::Budget;
use crate::limits::Limits;

/// The share of the time that is searched. The rest covers the step under way when it runs out.
const SEARCHED_SHARE: f64 = 0.96;
/// Ends any search, so that visits fit 32 bits even when a graph is kept for many moves.
pub(super) const MOST_NODES: u64 = 100_000_000;
/// Each thread has its own tables and its own share of the allocator, and all must fit in 500 MB.
const MOST_THREADS: NonZeroUsize = NonZeroUsize::new(8).unwrap();

pub(super) fn budget_for(limits: &Limits) -> Budget {
    Budget::new(&Limits {
        time: limits.time.map(|time| time.mul_f64(SEARCHED_SHARE)),
        nodes: Some(limits.nodes.unwrap_or(MOST_NODES).clamp(1, MOST_NODES)),
        threads: limits.threads.min(MOST_THREADS),
        ..limits.clone()
    })
}
