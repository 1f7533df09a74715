//! Shares jobs out among threads.

use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crate::rng::Rng;

/// Runs `job` `count` times in all. Each thread has a generator and a result, begun by `start`.
pub(super) fn share_out<T: Send>(
    count: usize,
    threads: NonZeroUsize,
    rng: &mut Rng,
    start: impl Fn() -> T + Sync,
    job: impl Fn(&mut T, &mut Rng) + Sync,
) -> Vec<T> {
    let taken = AtomicUsize::new(0);
    let work = |mut rng: Rng| {
        let mut result = start();
        while taken.fetch_add(1, Ordering::Relaxed) < count {
            job(&mut result, &mut rng);
        }
        result
    };
    thread::scope(|scope| {
        let generators = (1..threads.get()).map(|_| Rng::new(rng.seed()));
        let helpers: Vec<_> = generators.map(|rng| scope.spawn(|| work(rng))).collect();
        let own = work(Rng::new(rng.seed()));
        let joined = helpers.into_iter().map(|helper| helper.join());
        let results = joined.map(|result| result.unwrap_or_else(|panic| resume_unwind(panic)));
        results.chain([own]).collect()
    })
}
