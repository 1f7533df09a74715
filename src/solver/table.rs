//! The transposition table, shared by all threads.
//!
//! An entry is found by its hash but matched on the whole position, every stone and the side to
//! move. A hash collision therefore costs a probe, and can never lend one position another's proof.

use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::node::{Branches, Key, Status};
use crate::rules::bits::Bits;

/// Enough that threads seldom meet, and that growing one takes little extra memory.
const SHARDS: usize = 64;

#[derive(Debug)]
struct Entry<B> {
    /// `None` while its first visitor is at work.
    status: Option<Status<B>>,
    branches: Option<Box<Branches<B>>>,
    /// The positions expanded below it, which is what forgetting it could cost.
    work: u32,
    visitors: u16,
}

impl<B: Bits> Entry<B> {
    /// A hash map that has just doubled uses 7 in 16 of its slots.
    const SLOT_BYTES: usize = (size_of::<(Key<B>, Self)>() + 1) * 16 / 7;

    fn bytes(&self) -> usize {
        Self::SLOT_BYTES + (self.branches.as_ref()).map_or(0, |branches| branches.heap_bytes())
    }
}

/// What a glance at an entry shows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Glance<B> {
    pub(super) status: Option<Status<B>>,
    pub(super) work: u32,
    /// The threads that are searching below it.
    pub(super) visitors: u16,
}

#[derive(Debug, Default)]
struct Shard<B> {
    entries: FxHashMap<Key<B>, Entry<B>>,
    bytes: usize,
}

impl<B: Bits> Shard<B> {
    /// Forgets the half of the entries that took least work.
    fn thin_out(&mut self) {
        let mut works: Vec<u32> = self.entries.values().map(|entry| entry.work).collect();
        let middle = works.len() / 2;
        let (_, &mut median, _) = works.select_nth_unstable(middle);
        (self.entries).retain(|_, entry| entry.work > median || entry.visitors > 0);
        self.entries.shrink_to_fit();
        self.bytes = self.entries.values().map(Entry::bytes).sum();
    }
}

/// Takes memory as it is needed, up to a limit.
#[derive(Debug)]
pub(super) struct TranspositionTable<B> {
    shards: [Mutex<Shard<B>>; SHARDS],
    bytes_per_shard: usize,
}

impl<B: Bits> TranspositionTable<B> {
    pub(super) fn new(bytes: usize) -> Self {
        Self { shards: std::array::from_fn(|_| Mutex::default()), bytes_per_shard: bytes / SHARDS }
    }

    pub(super) fn glance(&self, key: &Key<B>) -> Glance<B> {
        let shard = self.shard(key);
        let glance = shard.entries.get(key).map(|entry| Glance {
            status: entry.status,
            work: entry.work,
            visitors: entry.visitors,
        });
        glance.unwrap_or_default()
    }

    /// Begins a visit, which [`TranspositionTable::leave`] must end. Returns what earlier ones found.
    pub(super) fn enter(&self, key: &Key<B>) -> (Option<Status<B>>, Option<Box<Branches<B>>>) {
        let Shard { entries, bytes } = &mut *self.shard(key);
        let entry = entries.entry(*key).or_insert_with(|| {
            *bytes += Entry::<B>::SLOT_BYTES;
            Entry { status: None, branches: None, work: 0, visitors: 0 }
        });
        entry.visitors += 1;
        (entry.status, entry.branches.clone())
    }

    /// Stores what a visit found, unless another thread has proven the position meanwhile.
    pub(super) fn leave(
        &self,
        key: &Key<B>,
        status: Status<B>,
        branches: Option<Box<Branches<B>>>,
        work: u64,
    ) {
        let shard = &mut *self.shard(key);
        let Some(entry) = shard.entries.get_mut(key) else {
            return;
        };
        entry.visitors -= 1;
        entry.work = (entry.work).saturating_add(work.try_into().unwrap_or(u32::MAX));
        if !matches!(entry.status, Some(Status::Proven(_))) {
            shard.bytes -= entry.bytes();
            (entry.status, entry.branches) = (Some(status), branches);
            shard.bytes += entry.bytes();
        }
        if shard.bytes > self.bytes_per_shard {
            shard.thin_out();
        }
    }

    #[cfg(test)]
    pub(super) fn proofs(&self) -> Vec<(Key<B>, crate::theory::Proof<B>)> {
        let mut proofs = Vec::new();
        for shard in &self.shards {
            for (&key, entry) in &shard.lock().unwrap().entries {
                if let Some(Status::Proven(proof)) = entry.status {
                    proofs.push((key, proof));
                }
            }
        }
        proofs
    }

    fn shard(&self, key: &Key<B>) -> MutexGuard<'_, Shard<B>> {
        // Bits of the hash that the map itself does not use.
        let number = (FxBuildHasher.hash_one(key) >> 40) as usize % SHARDS;
        (self.shards[number].lock()).unwrap_or_else(PoisonError::into_inner)
    }
}
