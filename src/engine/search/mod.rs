//! Shortest paths in a graph of ids.
//!
//! [`Searcher`] is the way in, and the one place that knows of the distance table and the landmarks:
//! a question goes to them if they are built and true under the rules, and else to a plain search.

mod bfs;
mod bidirectional;
mod bit_parallel;
mod components;
mod diameter;
mod distances;
mod frontier;
mod landmarks;
mod layers;
mod scratch;
mod table;
mod walks;

use std::borrow::Cow;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

pub(super) use bfs::Bfs;
use components::Components;
pub(super) use diameter::Diameter;
pub use distances::{WordDistance, WordsByDistance};
use landmarks::Landmarks;
use layers::Layers;
pub(super) use scratch::PooledScratch;
use scratch::{Scratch, ScratchPool};
use table::DistanceTable;
pub(super) use table::ShortWord;
pub(super) use walks::walk_layers;

use super::graph::{Anchor, Direction, Filter, RuledGraph, Rules, WordGraph};
use super::meter::{Halt, Meter, unmetered};
use super::words::{Folding, WordId};

/// A graph, and what all searches of it share.
#[derive(Debug)]
pub(crate) struct SearchIndex {
    graph: WordGraph,
    scratch: ScratchPool,
    table: OnceLock<DistanceTable>,
    landmarks: OnceLock<Landmarks>,
    /// Set while something holds it only to build those two, which must not keep it from eviction.
    pub(crate) is_being_indexed: AtomicBool,
}

impl SearchIndex {
    pub(super) fn new(graph: WordGraph, meter: &dyn Meter) -> Result<Self, Halt> {
        meter.hold(Scratch::memory(&graph.adjacency))?;
        let (scratch, table, landmarks, is_being_indexed) = Default::default();
        Ok(Self { graph, scratch, table, landmarks, is_being_indexed })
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

    /// The same for landmarks, which serve where a table does not fit.
    pub(crate) fn place_landmarks(&self, max_bytes: usize) -> Option<usize> {
        if self.landmarks.get().is_none() {
            let no_rules = Filter::default();
            let graph = RuledGraph::new(&self.graph, &no_rules);
            let landmarks = unmetered(|meter| {
                let mut scratch = self.scratch.take(graph.adjacency(), meter)?;
                Landmarks::build(graph, &mut scratch, max_bytes, meter)
            })?;
            self.landmarks.get_or_init(|| landmarks);
        }
        self.landmarks.get().map(Landmarks::memory)
    }

    /// The steps between two words, if the table is built and they are short and typed as listed.
    #[inline(always)]
    pub(super) fn known_steps(&self, begin: ShortWord, end: ShortWord) -> Option<Option<&u8>> {
        self.table.get()?.look_up(begin, end)
    }

    #[inline]
    pub(super) fn has_table(&self) -> bool {
        self.table.get().is_some()
    }
}

/// An index under one question's rules.
#[derive(Debug)]
pub(super) struct Searcher<'a> {
    /// Borrowed where it can be: the atomic count would make one look-up wait for the last.
    index: Cow<'a, Arc<SearchIndex>>,
    filter: Filter,
}

impl<'a> Searcher<'a> {
    #[inline]
    pub(super) fn new(
        index: Cow<'a, Arc<SearchIndex>>,
        rules: &Rules,
        folding: &Folding,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        Ok(Self { filter: Filter::new(&index.graph, rules, folding, meter)?, index })
    }

    pub(super) fn into_owned(self) -> Searcher<'static> {
        Searcher { index: Cow::Owned(self.index.into_owned()), filter: self.filter }
    }

    #[inline]
    pub(super) fn graph(&self) -> RuledGraph<'_> {
        RuledGraph::new(&self.index.graph, &self.filter)
    }

    #[inline]
    fn table(&self) -> Option<&DistanceTable> {
        self.index.table.get().filter(|_| !self.graph().is_restricted())
    }

    /// True if a distance costs too little for sharing a search to pay.
    pub(super) fn has_instant_distances(&self) -> bool {
        self.table().is_some()
    }

    pub(super) fn scratch(&self, meter: &dyn Meter) -> Result<PooledScratch<'_>, Halt> {
        self.index.scratch.take(&self.index.graph.adjacency, meter)
    }

    pub(super) fn components(&self, meter: &dyn Meter) -> Result<Components, Halt> {
        Components::of(self.graph(), &mut *self.scratch(meter)?, meter)
    }

    pub(super) fn bfs(
        &self,
        anchor: &Anchor,
        direction: Direction,
        meter: &dyn Meter,
    ) -> Result<Bfs<'_>, Halt> {
        Ok(Bfs::new(self.graph(), self.scratch(meter)?, anchor, direction))
    }

    /// The fewest steps from a seed of `begin` to a seed of `end`.
    #[inline]
    pub(super) fn steps_between(
        &self,
        begin: &Anchor,
        end: &Anchor,
        meter: &dyn Meter,
    ) -> Result<Option<usize>, Halt> {
        match self.table() {
            Some(table) => table.steps_between(begin.seeds(), end.seeds(), meter),
            None => self.search_between(begin, end, meter),
        }
    }

    fn search_between(
        &self,
        begin: &Anchor,
        end: &Anchor,
        meter: &dyn Meter,
    ) -> Result<Option<usize>, Halt> {
        let (graph, mut scratch) = (self.graph(), self.scratch(meter)?);
        if let Some(landmarks) = self.index.landmarks.get().filter(|_| !graph.is_restricted())
            && let (&[from], &[to]) = (begin.seeds(), end.seeds())
            && from != to
            && let Some(steps) = landmarks.steps_between([from, to], &mut scratch.sides, meter)?
        {
            return Ok(Some(steps));
        }
        bidirectional::meet::<true>(graph, begin, end, &mut scratch, meter)
    }

    /// The words on the shortest paths from the seeds of `begin` to those of `end`.
    pub(super) fn layers(
        &self,
        begin: &Anchor,
        end: &Anchor,
        scratch: &mut PooledScratch,
        meter: &dyn Meter,
    ) -> Result<Option<Layers>, Halt> {
        match self.table() {
            Some(table) => table.layers(self.graph(), begin, end, scratch, meter),
            None => bidirectional::layers(self.graph(), begin, end, scratch, meter),
        }
    }

    /// The steps from each of `words` to the word that `end` anchors.
    pub(super) fn steps_to(
        &self,
        words: &[WordId],
        end: &Anchor,
        meter: &dyn Meter,
    ) -> Result<Vec<Option<usize>>, Halt> {
        if let Some(table) = self.table() {
            meter.spend(4 * words.len() * end.seeds().len())?;
            let steps = |&id| Some(end.gap() + table.steps_to_nearest(id, end.seeds())?);
            return Ok(words.iter().map(steps).collect());
        }
        let mut bfs = self.bfs(end, Direction::Backward, meter)?;
        let mut reached = 0;
        while reached < words.len() && bfs.advance(usize::MAX, meter)?.is_some() {
            let is_reached = |id: &&WordId| bfs.steps_to(**id).is_some();
            reached += words[reached..].iter().take_while(is_reached).count();
        }
        Ok(words.iter().map(|&id| bfs.steps_to(id)).collect())
    }

    /// The words within `max_steps` of `end`, nearest first and then by code point.
    pub(super) fn distances(
        &self,
        end: &str,
        max_steps: usize,
        meter: &dyn Meter,
    ) -> Result<WordsByDistance, Halt> {
        let anchor = self.graph().anchor(end, Direction::Backward, meter)?;
        let bfs = self.bfs(&anchor, Direction::Backward, meter)?;
        let outside = (anchor.gap() == 1).then_some(end);
        WordsByDistance::reached(self.graph(), outside, bfs, max_steps, meter)
    }
}
