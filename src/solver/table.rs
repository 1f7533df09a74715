//! The transposition table, shared by all threads.
//!
//! An entry is found by its hash but matched on the whole position, every stone and the side to
//! move. A hash collision therefore costs a probe, and can never lend one position another's proof.
//!
//! Results are small and costly, so they are kept by their work. Expansions are large, and one node
//! makes each again, so only the latest are kept.

use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::node::{Expansion, Key, Status};
use crate::rules::bits::Bits;

/// Enough that threads seldom meet, and that growing one takes little extra memory. There are up to
/// twice as many, since a shard's size must be a power of two.
const FEWEST_SHARDS: usize = 32;
/// The shares of the memory. The rest is for what the allocator holds back.
const ENTRIES_SHARE: f64 = 0.6;
const EXPANSIONS_SHARE: f64 = 0.25;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry<B> {
    /// `None` until its first visit has ended.
    pub(super) status: Option<Status<B>>,
    /// The positions expanded below it, which is what forgetting it could cost.
    pub(super) work: u32,
    /// The threads that are searching below it.
    pub(super) visitors: u16,
}

#[derive(Debug, Default)]
struct Shard<B> {
    entries: FxHashMap<Key<B>, Entry<B>>,
    /// When the first of these is full, it replaces the second.
    expansions: [FxHashMap<Key<B>, Box<Expansion<B>>>; 2],
}

impl<B: Bits> Shard<B> {
    /// Forgets the entries that took least work, about half of them, and keeps its memory.
    fn thin_out(&mut self) {
        let mut works: Vec<u32> = self.entries.values().map(|entry| entry.work).collect();
        let middle = works.len() / 2;
        let (_, &mut median, _) = works.select_nth_unstable(middle);
        // Removing them in place would leave marks that make the map grow.
        let entries = self.entries.drain();
        let kept =
            Vec::from_iter(entries.filter(|(_, entry)| entry.work > median || entry.visitors > 0));
        self.entries.extend(kept);
    }

    fn take_expansion(&mut self, key: &Key<B>) -> Option<Box<Expansion<B>>> {
        self.expansions.iter_mut().find_map(|kept| kept.remove(key))
    }
}

/// Takes memory as it is needed, up to a limit.
#[derive(Debug)]
pub(super) struct TranspositionTable<B> {
    shards: Vec<Mutex<Shard<B>>>,
    /// For one shard, and for one of its maps of expansions.
    most_entries: usize,
    most_expansions: usize,
}

impl<B: Bits> TranspositionTable<B> {
    /// For boards of `cells` cells.
    pub(super) fn new(bytes: usize, cells: usize) -> Self {
        let count = |share: f64, each: usize| (bytes as f64 * share) as usize / each;
        let slots =
            count(ENTRIES_SHARE, size_of::<(Key<B>, Entry<B>)>() + 1).max(8 * FEWEST_SHARDS);
        let shard_slots = 1 << (slots / FEWEST_SHARDS).ilog2();
        let shards = slots / shard_slots;
        let expansions = count(EXPANSIONS_SHARE, Expansion::<B>::most_bytes(cells));
        Self {
            shards: (0..shards).map(|_| Mutex::default()).collect(),
            // A hash map grows rather than use its last eighth.
            most_entries: shard_slots / 8 * 7,
            most_expansions: (expansions / shards / 2).max(1),
        }
    }

    pub(super) fn glance(&self, key: &Key<B>) -> Entry<B> {
        self.shard(key).entries.get(key).copied().unwrap_or_default()
    }

    /// Begins a visit, which [`TranspositionTable::leave`] must end. Returns what earlier ones found.
    pub(super) fn enter(&self, key: &Key<B>) -> (Option<Status<B>>, Option<Box<Expansion<B>>>) {
        let shard = &mut *self.shard(key);
        if shard.entries.len() >= self.most_entries {
            shard.thin_out();
        } else if shard.entries.len() == self.most_entries / 8 {
            // The allocator may keep each smaller map that is outgrown, so the last steps are one.
            shard.entries.reserve(self.most_entries - shard.entries.len());
        }
        let entry = shard.entries.entry(*key).or_default();
        entry.visitors += 1;
        (entry.status, shard.expansions.iter().find_map(|kept| kept.get(key)).cloned())
    }

    /// Stores what a visit found, unless another thread has proven the position meanwhile.
    pub(super) fn leave(
        &self,
        key: &Key<B>,
        status: Status<B>,
        expansion: Option<Box<Expansion<B>>>,
        work: u64,
    ) {
        let shard = &mut *self.shard(key);
        let Some(entry) = shard.entries.get_mut(key) else {
            return;
        };
        entry.visitors -= 1;
        entry.work = (entry.work).saturating_add(work.try_into().unwrap_or(u32::MAX));
        if matches!(entry.status, Some(Status::Proven(_))) {
            return;
        }
        entry.status = Some(status);
        shard.take_expansion(key);
        if let Some(expansion) = expansion {
            if shard.expansions[0].len() >= self.most_expansions {
                shard.expansions.swap(0, 1);
                shard.expansions[0].clear();
            }
            shard.expansions[0].insert(*key, expansion);
        }
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (Key<B>, Entry<B>)> {
        let shards = self.shards.iter();
        let shards = shards.map(|shard| shard.lock().unwrap_or_else(PoisonError::into_inner));
        shards.flat_map(|shard| shard.entries.clone())
    }

    fn shard(&self, key: &Key<B>) -> MutexGuard<'_, Shard<B>> {
        // Bits of the hash that the map itself does not use.
        let number = (FxBuildHasher.hash_one(key) >> 40) as usize % self.shards.len();
        (self.shards[number].lock()).unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::board::Board;
    use crate::rules::{ByColor, Color, Position, Size};
    use crate::solver::node::ProofNumbers;
    use crate::theory::Judge;

    #[test]
    fn a_full_table_stops_growing_and_keeps_its_costliest_work() {
        const BYTES: usize = 2_000_000;
        let table = TranspositionTable::<u64>::new(BYTES, 64);
        let key = |red| Key { stones: ByColor { red, blue: 0 }, mover: Color::Red };
        let filled =
            Judge::default().fill(&Board::new(&Position::empty(Size::of::<8>(), Color::Red)));
        for number in 0..300_000 {
            let work = if number < 100 { 1_000 } else { number % 7 };
            table.enter(&key(number));
            let expansion = Box::new(Expansion::SameAs(filled));
            table.leave(&key(number), Status::Open(ProofNumbers::UNBOUNDED), Some(expansion), work);
        }
        let held = table.shards.iter().map(|shard| {
            let Shard { entries, expansions } = &*shard.lock().unwrap();
            entries.capacity() * 8 / 7 * size_of::<(Key<u64>, Entry<u64>)>()
                + (expansions[0].len() + expansions[1].len()) * Expansion::<u64>::most_bytes(64)
        });
        let held: usize = held.sum();
        assert!((BYTES / 2..BYTES).contains(&held), "{held}");
        assert!((0..100).all(|number| table.glance(&key(number)).work == 1_000));
    }
}
