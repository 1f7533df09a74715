//! The same work on many items, shared among threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::channel;
use std::thread;

/// Hands `take` each result as it is done, on the calling thread. The first failure ends the work.
/// A thread's panic is passed on, so that no result goes missing in silence.
pub(crate) fn for_each_done<T: Sync, U: Send, E: Send>(
    items: &[T],
    threads: NonZeroUsize,
    work: impl Fn(&T) -> Result<U, E> + Sync,
    mut take: impl FnMut(U),
) -> Result<(), E> {
    let (next, (sender, results)) = (AtomicUsize::new(0), channel());
    thread::scope(|scope| {
        for sender in vec![sender; threads.get().min(items.len())] {
            let (next, work) = (&next, &work);
            scope.spawn(move || {
                while let Some(item) = items.get(next.fetch_add(1, Ordering::Relaxed)) {
                    let result = work(item);
                    if result.is_err() {
                        next.store(items.len(), Ordering::Relaxed);
                    }
                    let _ = sender.send(result);
                }
            });
        }
        results.iter().try_for_each(|result| result.map(&mut take))
    })
}

/// The results in the order of `items`, on all threads.
pub(crate) fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    /// Fewer items are not worth a message between threads.
    const SHARE: usize = 256;
    let (shares, mut done) = (Vec::from_iter(items.chunks(SHARE).enumerate()), Vec::new());
    let work = |&(place, share): &(usize, &[T])| {
        Ok::<_, std::convert::Infallible>((place, Vec::from_iter(share.iter().map(&work))))
    };
    let Ok(()) = for_each_done(&shares, crate::limits::all_threads(), work, |it| done.push(it));
    done.sort_by_key(|&(place, _)| place);
    done.into_iter().flat_map(|(_, results)| results).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_result_is_returned_in_order() {
        let items = Vec::from_iter(0..1000);
        assert_eq!(map(&items, |item| item + 1), Vec::from_iter(1..=1000));
    }

    #[test]
    #[should_panic = "a scoped thread panicked"]
    fn a_thread_that_panics_does_not_shorten_the_list() {
        map(&[1, 2, 3], |&item| assert_ne!(item, 1));
    }
}
