//! An index that is built when a question first needs it.

use std::any::Any;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::graph::{Lengths, SetsByLength, WordGraph};
use super::meter::{Halt, Meter, SharedWork};
use super::search::SearchIndex;

#[derive(Debug)]
pub(super) struct LazyIndex {
    pub(super) sets: SetsByLength,
    lengths: Lengths,
    pub(super) index: OnceLock<Arc<SearchIndex>>,
    /// Locked while it is built. That can be halted, so `OnceLock` cannot make others wait.
    receipt: Mutex<Option<Box<dyn Any + Send>>>,
}

impl LazyIndex {
    pub(super) fn new(sets: SetsByLength, lengths: Lengths) -> Arc<Self> {
        Arc::new(Self { sets, lengths, index: OnceLock::new(), receipt: Mutex::default() })
    }

    pub(super) fn build(&self, meter: &dyn Meter) -> Result<Arc<SearchIndex>, Halt> {
        let _only_builder = self.receipt.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(index) = self.index.get() {
            return Ok(Arc::clone(index));
        }
        let graph = WordGraph::build(&self.sets, self.lengths, meter)?;
        let index = Arc::new(SearchIndex::new(graph, meter)?);
        Ok(Arc::clone(self.index.get_or_init(|| index)))
    }
}

impl SharedWork for LazyIndex {
    fn run(&self, meter: &dyn Meter) -> Result<(), Halt> {
        self.build(meter).map(drop)
    }

    fn is_optional(&self) -> bool {
        self.lengths == Lengths::All
    }

    fn keep(&self, receipt: Box<dyn Any + Send>) {
        self.receipt.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(receipt);
    }
}
