//! What must still happen when a signal ends the program.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

type Chores = Mutex<BTreeMap<u64, Box<dyn FnOnce() + Send>>>;

/// What a shell reports for a program that Ctrl+C ended.
pub(crate) const INTERRUPTED: u8 = 130;

static CHORES: Chores = Mutex::new(BTreeMap::new());
static FINAL_WRITES: Chores = Mutex::new(BTreeMap::new());
static BUSY: Mutex<()> = Mutex::new(());

/// Locks `mutex` even if a holder panicked; tidying up matters most just then.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A chore that is done once: when this is dropped, or by [`interrupted`].
pub(crate) struct Cleanup {
    list: &'static Chores,
    id: u64,
}

impl Cleanup {
    pub(crate) fn new(chore: impl FnOnce() + Send + 'static) -> Self {
        Self::on(&CHORES, chore)
    }

    /// One that may take locks and write files as usual, since it is done before the others.
    pub(crate) fn final_write(write: impl FnOnce() + Send + 'static) -> Self {
        Self::on(&FINAL_WRITES, write)
    }

    fn on(list: &'static Chores, chore: impl FnOnce() + Send + 'static) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        lock(list).insert(id, Box::new(chore));
        Self { list, id }
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        // Holding the lock keeps `interrupted` from exiting halfway through the chore.
        let mut chores = lock(self.list);
        if let Some(chore) = chores.remove(&self.id) {
            chore();
        }
    }
}

/// Does `work` wholly before an interruption, or not at all. Calls must not nest.
pub(crate) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _busy = lock(&BUSY);
    work()
}

pub(crate) fn interrupted() -> ! {
    end(INTERRUPTED)
}

/// Does every outstanding chore, newest first, and ends the program. A job that is still running
/// may hold one, such as an engine to stop.
pub(crate) fn end(status: u8) -> ! {
    let mut writes = lock(&FINAL_WRITES);
    std::mem::take(&mut *writes).into_values().for_each(|write| write());
    let _busy = lock(&BUSY);
    let mut chores = lock(&CHORES);
    while let Some((_, chore)) = chores.pop_last() {
        chore();
    }
    std::process::exit(status.into())
}
