//! The words of one length, and the indexes built on them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use super::graph::Graph;
use super::meter::unmetered;
use super::table::DistanceTable;
use super::wave::ScratchPool;
use super::{Board, Halt, Meter, Packed, Rules, WordId, word};

/// Distinct words of one length in code-point order, so that sorted ids are sorted words.
#[derive(Debug, Default)]
pub(crate) struct Shelf {
    words: Packed,
    /// Each word's [`word::prefix`], which a look-up can bisect without reading any text.
    prefixes: Vec<u64>,
    /// One for each word, NaN for none; empty in a dictionary without scores.
    scores: Vec<f64>,
    graph: OnceLock<Graph>,
    table: OnceLock<DistanceTable>,
    table_claimed: AtomicBool,
    pub(super) scratch: ScratchPool,
}

impl Shelf {
    pub(super) fn push(&mut self, word: &str, score: Option<f64>) {
        self.words.push(word);
        self.prefixes.push(word::prefix(word));
        self.scores.extend(score);
    }

    pub(crate) fn len(&self) -> usize {
        self.words.len()
    }

    pub(crate) fn letters(&self) -> usize {
        self.words.iter().next().map_or(0, word::letter_count)
    }

    #[inline]
    pub(super) fn word(&self, id: WordId) -> &str {
        self.words.get(id as usize)
    }

    /// NaN if the word has none, which fails every comparison.
    #[inline]
    pub(super) fn score(&self, id: WordId) -> f64 {
        self.scores.get(id as usize).copied().unwrap_or(f64::NAN)
    }

    pub(super) fn find(&self, word: &str) -> Option<WordId> {
        let at = self.first_from(word);
        (at < self.len() && self.words.bytes(at) == word.as_bytes()).then_some(at as WordId)
    }

    /// The position of the first word that is not less than `word`.
    fn first_from(&self, word: &str) -> usize {
        let prefix = word::prefix(word);
        let mut low = self.prefixes.partition_point(|&other| other < prefix);
        let mut high = match word.len() {
            ..=8 => low,
            _ => self.prefixes.partition_point(|&other| other <= prefix),
        };
        while low < high {
            let middle = low.midpoint(high);
            if self.words.bytes(middle) < word.as_bytes() {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    }

    /// The listed words one letter from `word`, which need not be listed, in order.
    ///
    /// Such a word shares either the first or the second half of `word`, so only those are read.
    pub(super) fn near(&self, word: &str, meter: &mut dyn Meter) -> Result<Vec<WordId>, Halt> {
        let (head, tail) = Graph::halves(word);
        let same_head = (self.first_from(head)..self.len())
            .map(|id| id as WordId)
            .take_while(|&id| self.word(id).starts_with(head));
        let mut near = Vec::new();
        for id in same_head.chain(self.graph().maybe_ending_with(tail)) {
            meter.spend(8 + word.len())?;
            if word::one_letter_apart(word, self.word(id)) {
                near.push(id);
            }
        }
        near.sort_unstable();
        near.dedup();
        Ok(near)
    }

    /// Builds the graph if there is none. Every later query gains from it, so once begun
    /// it is finished, whatever becomes of this one.
    pub(super) fn index(&self, meter: &mut dyn Meter) -> Result<(), Halt> {
        if self.graph.get().is_none() {
            meter.spend(16 * self.words.text().len())?;
            self.graph();
        }
        Ok(())
    }

    /// Builds the graph wholly at the caller's cost, for words that nobody else will use.
    pub(super) fn index_privately(&self, meter: &mut dyn Meter) -> Result<(), Halt> {
        if self.graph.get().is_none() {
            let graph = Graph::build(&self.words, meter)?;
            meter.hold(ScratchPool::memory(&graph))?;
            self.graph.get_or_init(|| graph);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| unmetered(|meter| Graph::build(&self.words, meter)))
    }

    #[inline]
    pub(super) fn table(&self) -> Option<&DistanceTable> {
        self.table.get()
    }

    /// True for exactly one caller, who should see to [`tabulate`](Self::tabulate).
    pub(crate) fn claim_table(&self) -> bool {
        self.len() > 0
            && !self.table_claimed.load(Ordering::Relaxed)
            && !self.table_claimed.swap(true, Ordering::Relaxed)
    }

    /// Builds the distance table if it fits, and returns its size in bytes.
    pub(crate) fn tabulate(self: Arc<Self>, max_bytes: usize) -> Option<usize> {
        if self.table().is_none() {
            let table = unmetered(|meter| {
                let board = Board::new(Arc::clone(&self), &Rules::default(), meter)?;
                DistanceTable::build(&board, max_bytes, meter)
            })?;
            self.table.get_or_init(|| table);
        }
        self.table().map(DistanceTable::memory)
    }
}
