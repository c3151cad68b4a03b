//! Distances that are worked out ahead of any question: the distance table and hub labels.
//!
//! Both are built from the searches in `search`, which knows nothing of them. [`Searcher`] chooses
//! between the two kinds for each question.

mod labels;
mod searcher;
mod table;

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use labels::Labels;
pub(super) use searcher::Searcher;
use table::DistanceTable;
pub(super) use table::ShortWord;

use super::graph::{Filter, RuledGraph, WordGraph};
use super::meter::{Halt, Meter, unmetered};
use super::search::{Scratch, ScratchPool};

/// A graph, with its indexes and the scratch space that all searches of it share.
#[derive(Debug)]
pub(crate) struct SearchIndex {
    graph: WordGraph,
    scratch: ScratchPool,
    table: OnceLock<DistanceTable>,
    labels: OnceLock<Labels>,
    /// Set while a thread holds this only to build its table or labels. Such a holder does not
    /// count as a user, so the graph can still be evicted.
    pub(crate) is_being_indexed: AtomicBool,
}

impl SearchIndex {
    /// What one takes for each word, even if no word has a move.
    pub(super) const LEAST_BYTES_PER_WORD: usize =
        WordGraph::LEAST_BYTES_PER_WORD + Scratch::BYTES_PER_WORD;

    pub(super) fn new(graph: WordGraph, meter: &dyn Meter) -> Result<Self, Halt> {
        meter.hold(Scratch::memory(&graph.adjacency))?;
        let (scratch, table, labels, is_being_indexed) = Default::default();
        Ok(Self { graph, scratch, table, labels, is_being_indexed })
    }

    /// Builds the distance table if there is none and it fits, and returns its size in bytes.
    pub(crate) fn tabulate(&self, max_bytes: usize) -> Option<usize> {
        if self.table.get().is_none() {
            let no_rules = Filter::default();
            let graph = RuledGraph::new(&self.graph, &no_rules);
            let table =
                unmetered(|meter| DistanceTable::build(graph, &self.scratch, max_bytes, meter))?;
            self.table.get_or_init(|| table);
        }
        self.table.get().map(DistanceTable::memory)
    }

    /// Builds hub labels if there are none and they fit, and returns their size in bytes.
    pub(crate) fn label(&self, max_bytes: usize, meter: &dyn Meter) -> Result<Option<usize>, Halt> {
        if self.labels.get().is_none() {
            let no_rules = Filter::default();
            let graph = RuledGraph::new(&self.graph, &no_rules);
            if let Some(labels) = Labels::build(graph, &self.scratch, max_bytes, meter)? {
                self.labels.get_or_init(|| labels);
            }
        }
        Ok(self.labels.get().map(Labels::memory))
    }

    /// The table's cell for two short words that are typed as they are listed. The inner `None`
    /// means that no ladder joins them, and the outer that the table cannot say.
    #[inline(always)]
    pub(super) fn known_steps(&self, begin: ShortWord, end: ShortWord) -> Option<Option<&u8>> {
        self.table.get()?.look_up(begin, end)
    }

    #[inline]
    pub(super) fn has_table(&self) -> bool {
        self.table.get().is_some()
    }
}
