//! The cached word graphs that may be dropped when calls need their memory.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::engine::SharedWork;

#[derive(Debug, Default)]
pub(super) struct Evictables(Mutex<Vec<Weak<dyn SharedWork>>>);

impl Evictables {
    pub(super) fn add(&self, graph: &Arc<dyn SharedWork>) {
        let (mut all, graph) =
            (self.0.lock().unwrap_or_else(PoisonError::into_inner), Arc::downgrade(graph));
        all.retain(|other| other.strong_count() > 0 && !other.ptr_eq(&graph));
        all.push(graph);
    }

    /// Evicts the idle graph that was used longest ago, and says whether there was one.
    pub(super) fn evict_one(&self) -> bool {
        // Dropping a graph frees its memory, which can lead back here, so the lock is released
        // first.
        let all: Vec<_> = self
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
            .filter_map(Weak::upgrade)
            .collect();
        let idle = all.iter().filter_map(|graph| Some((graph.idle_since()?, graph)));
        idle.min_by_key(|&(since, _)| since).map(|(_, graph)| graph.evict()).is_some()
    }
}
