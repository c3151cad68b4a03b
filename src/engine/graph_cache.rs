//! A dictionary's graphs, each built when a question first needs it.
//!
//! A graph of the standard move stays for as long as its dictionary does, and is read with no
//! lock. Any other can be evicted while no question uses it, and is then built again on demand.

use std::any::Any;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use super::graph::{GraphKey, Lengths, SetsByLength, WordGraph};
use super::index::SearchIndex;
use super::meter::{Halt, Meter};
use super::moves::Moves;
use super::shared_work::{Host, SharedWork, WorkHandle};

/// Counts the uses of evictable graphs, so that those of all dictionaries can be compared.
static CLOCK: AtomicU64 = AtomicU64::new(0);

#[derive(Debug)]
pub(super) struct GraphCache(BTreeMap<GraphKey, Arc<Slot>>);

#[derive(Debug)]
struct Slot {
    sets: SetsByLength,
    moves: Moves,
    permanent: OnceLock<Arc<SearchIndex>>,
    evictable: Mutex<Option<Evictable>>,
    kept_bytes: AtomicUsize,
    /// Held while the graph is built. A build can be halted, so `OnceLock` cannot make others wait.
    building: Mutex<()>,
}

#[derive(Debug)]
struct Evictable {
    index: Arc<SearchIndex>,
    last_used: u64,
    reservation: Option<Box<dyn Any + Send>>,
}

impl GraphCache {
    pub(super) fn new(sets: &SetsByLength) -> Self {
        let mut slots = BTreeMap::new();
        for (moves, (&letters, set)) in
            Moves::all_sets().flat_map(|m| sets.iter().map(move |s| (m, s)))
        {
            let slot =
                slots.entry(GraphKey::new(moves, letters)).or_insert_with(|| Slot::new(moves));
            slot.sets.insert(letters, Arc::clone(set));
        }
        Self(slots.into_iter().map(|(key, slot)| (key, Arc::new(slot))).collect())
    }

    /// The graph of the standard move on words of `letters` letters, if it is built.
    #[inline]
    pub(super) fn standard(&self, letters: usize) -> Option<&Arc<SearchIndex>> {
        let key = GraphKey { moves: Moves::STANDARD, lengths: Lengths::One(letters) };
        self.0.get(&key)?.permanent.get()
    }

    /// The graphs that are built. This does not count as a use, which would delay their eviction.
    pub(super) fn built(&self) -> impl Iterator<Item = (GraphKey, Weak<SearchIndex>)> {
        self.0.iter().filter_map(|(&key, slot)| {
            let evictable = || slot.evictable().as_ref().map(|graph| Arc::downgrade(&graph.index));
            Some((key, slot.permanent.get().map(Arc::downgrade).or_else(evictable)?))
        })
    }

    /// Hands those of the graphs that are not built to the host, which may build them apart from
    /// the question, since other questions will gain from them too.
    pub(super) fn share(
        &self,
        keys: impl IntoIterator<Item = GraphKey>,
        host: &dyn Host,
    ) -> Result<(), Halt> {
        let slots = keys.into_iter().filter_map(|key| self.0.get(&key));
        let missing = slots.filter(|slot| slot.built().is_none());
        let missing: Vec<_> = missing.map(|slot| Arc::clone(slot) as _).collect();
        if missing.is_empty() { Ok(()) } else { host.finish_first(missing) }
    }

    /// The graph, which is built now if need be: by way of [`share`](Self::share) if `is_shared`.
    #[inline]
    pub(super) fn get(
        &self,
        key: GraphKey,
        is_shared: bool,
        host: &dyn Host,
        meter: &dyn Meter,
    ) -> Result<Cow<'_, Arc<SearchIndex>>, Halt> {
        let slot = self.0.get(&key);
        if let Some(slot) = slot
            && let Some(index) = slot.built()
        {
            host.borrows(slot.kept_bytes());
            return Ok(index);
        }
        self.share(is_shared.then_some(key), host)?;
        host.set_indexing(true);
        let index = match slot {
            Some(slot) => slot.build(is_shared, meter)?,
            None => Slot::new(key.moves).build(false, meter)?,
        };
        host.set_indexing(false);
        Ok(Cow::Owned(index))
    }

    pub(super) fn evict_unused(&self) {
        self.0.values().for_each(|slot| slot.evict());
    }
}

impl Slot {
    fn new(moves: Moves) -> Self {
        let (sets, permanent, evictable, kept_bytes, building) = Default::default();
        Self { sets, moves, permanent, evictable, kept_bytes, building }
    }

    fn evictable(&self) -> MutexGuard<'_, Option<Evictable>> {
        self.evictable.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    fn built(&self) -> Option<Cow<'_, Arc<SearchIndex>>> {
        if self.moves == Moves::STANDARD {
            return self.permanent.get().map(Cow::Borrowed);
        }
        self.evictable().as_mut().map(|graph| {
            graph.last_used = CLOCK.fetch_add(1, Ordering::Relaxed);
            Cow::Owned(Arc::clone(&graph.index))
        })
    }

    #[cold]
    fn build(&self, is_shared: bool, meter: &dyn Meter) -> Result<Arc<SearchIndex>, Halt> {
        let _only_builder = self.building.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(index) = self.built() {
            return Ok(index.into_owned());
        }
        let words: usize = self.sets.values().map(|set| set.len()).sum();
        meter.foresee(SearchIndex::LEAST_BYTES_PER_WORD * words)?;
        let mut graph = WordGraph::build(&self.sets, self.moves, meter)?;
        if is_shared {
            graph.prepare_for_reuse(meter)?;
        }
        let built = Arc::new(SearchIndex::new(graph, meter)?);
        let (index, last_used) = (Arc::clone(&built), CLOCK.fetch_add(1, Ordering::Relaxed));
        match self.is_evictable() {
            true => *self.evictable() = Some(Evictable { index, last_used, reservation: None }),
            false => _ = self.permanent.set(index),
        }
        Ok(built)
    }
}

impl SharedWork for Slot {
    fn run(&self, meter: &dyn Meter) -> Result<WorkHandle, Halt> {
        Ok(self.build(true, meter)?)
    }

    fn is_evictable(&self) -> bool {
        self.moves != Moves::STANDARD
    }

    fn keep(&self, reservation: Box<dyn Any + Send>, bytes: usize) {
        // Dropping a reservation may evict a graph, which takes this lock. So one that is not needed is
        // dropped only after the lock is released.
        let mut unneeded = Some(reservation);
        if let Some(graph) = self.evictable().as_mut().filter(|graph| graph.reservation.is_none()) {
            graph.reservation = unneeded.take();
            self.kept_bytes.store(bytes, Ordering::Relaxed);
        }
    }

    #[inline]
    fn kept_bytes(&self) -> usize {
        self.kept_bytes.load(Ordering::Relaxed)
    }

    fn idle_since(&self) -> Option<u64> {
        self.evictable().as_ref().filter(|graph| graph.is_idle()).map(|graph| graph.last_used)
    }

    fn evict(&self) {
        let evicted = self.evictable().take_if(|graph| graph.is_idle());
        drop(evicted);
    }
}

impl Evictable {
    fn is_idle(&self) -> bool {
        let indexers = usize::from(self.index.is_being_indexed.load(Ordering::Relaxed));
        Arc::strong_count(&self.index) <= 1 + indexers
    }
}
