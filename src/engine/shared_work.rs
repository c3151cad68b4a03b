//! Work that many questions gain from, such as building a dictionary's graph.
//!
//! On its own, the first question that needs such work does it. A server would rather do it once,
//! apart from any question and its deadline, so its meter is also a [`Host`].

use std::any::Any;
use std::sync::Arc;

use super::meter::{CancelToken, Halt, Meter, Unmetered};

/// The program that a question runs in.
pub trait Host {
    /// The question needs `work` done. The host may halt the question, see to the work, and ask
    /// the question again. If it does not halt, the question does the work itself.
    fn finish_first(&self, _work: Vec<Arc<dyn SharedWork>>) -> Result<(), Halt> {
        Ok(())
    }

    /// Hears that the question starts to index words itself, or has finished.
    fn set_indexing(&self, _is_indexing: bool) {}

    /// Hears that the question uses a result for which the host keeps `bytes` reserved.
    fn borrows(&self, _bytes: usize) {}
}

// These leave all work to the question.
impl Host for Unmetered {}
impl Host for CancelToken {}

/// The result of [`SharedWork`] is not evicted while one of these is held.
pub type WorkHandle = Arc<dyn Any + Send + Sync>;

/// One piece of work that a host can do, and whose result it may be able to evict.
pub trait SharedWork: Send + Sync {
    /// Does nothing if it is done already.
    fn run(&self, meter: &dyn Meter) -> Result<WorkHandle, Halt>;

    /// True if its result can be dropped to free memory. The other methods are for such work.
    fn is_evictable(&self) -> bool {
        false
    }

    /// Keeps the host's `reservation` of `bytes` for as long as it keeps its result.
    fn keep(&self, _reservation: Box<dyn Any + Send>, _bytes: usize) {}

    /// What the host last reserved for its result.
    fn kept_bytes(&self) -> usize {
        0
    }

    /// When its result was last asked for, if it has one and nothing uses it now.
    fn idle_since(&self) -> Option<u64> {
        None
    }

    /// Drops its result, unless that is in use.
    fn evict(&self) {}
}
