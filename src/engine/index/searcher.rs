//! Answers a question about distances from an index if there is one, and else by a search.
//!
//! An index is built for the whole graph, so it is of no use once the rules take a word or a step
//! away.

use std::borrow::Cow;
use std::sync::Arc;

use super::SearchIndex;
use super::labels::{Labels, QUERY_STEPS};
use super::table::DistanceTable;
use crate::engine::graph::{Anchor, Direction, Filter, RuledGraph, Rules};
use crate::engine::meter::{Halt, Meter};
use crate::engine::search::{
    Bfs, Components, Diameter, Layers, PooledScratch, WordsByDistance, bidirectional,
};
use crate::engine::words::{Folding, WordId};

/// Past this many distances by labels, one search between two ends is quicker.
const MOST_QUERIES: usize = 32;

/// A graph and its indexes, under one question's rules.
#[derive(Debug)]
pub(crate) struct Searcher<'a> {
    /// Borrowed where it can be, since cloning an `Arc` would make each look-up wait for the last.
    index: Cow<'a, Arc<SearchIndex>>,
    filter: Filter,
}

impl<'a> Searcher<'a> {
    #[inline]
    pub(crate) fn new(
        index: Cow<'a, Arc<SearchIndex>>,
        rules: &Rules,
        folding: &Folding,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        Ok(Self { filter: Filter::new(&index.graph, rules, folding, meter)?, index })
    }

    pub(crate) fn into_owned(self) -> Searcher<'static> {
        Searcher { index: Cow::Owned(self.index.into_owned()), filter: self.filter }
    }

    #[inline]
    pub(crate) fn graph(&self) -> RuledGraph<'_> {
        RuledGraph::new(&self.index.graph, &self.filter)
    }

    #[inline]
    fn table(&self) -> Option<&DistanceTable> {
        self.index.table.get().filter(|_| !self.graph().is_restricted())
    }

    /// The labels, if it `pays` to use them.
    #[inline]
    fn labels(&self, pays: bool) -> Option<&Labels> {
        self.index.labels.get().filter(|_| pays && !self.graph().is_restricted())
    }

    /// True if the table answers, so that pairs gain nothing from sharing a search.
    pub(crate) fn has_instant_distances(&self) -> bool {
        self.table().is_some()
    }

    pub(crate) fn scratch(&self, meter: &dyn Meter) -> Result<PooledScratch<'_>, Halt> {
        self.index.scratch.take(&self.index.graph.adjacency, meter)
    }

    pub(crate) fn components(&self, meter: &dyn Meter) -> Result<Components, Halt> {
        Components::of(self.graph(), &mut *self.scratch(meter)?, meter)
    }

    /// The first of the pairs that are farthest apart, if they are `least_steps` or more apart.
    pub(crate) fn diameter(
        &self,
        components: Components,
        least_steps: usize,
        meter: &dyn Meter,
    ) -> Result<Option<Diameter>, Halt> {
        Diameter::of(self.graph(), &self.index.scratch, components, least_steps, meter)
    }

    pub(crate) fn bfs(
        &self,
        anchor: &Anchor,
        direction: Direction,
        meter: &dyn Meter,
    ) -> Result<Bfs<'_>, Halt> {
        Ok(Bfs::new(self.graph(), self.scratch(meter)?, anchor, direction))
    }

    /// The fewest steps from `begin` to `end`. For an unlisted end they count from its neighbours.
    #[inline]
    pub(crate) fn steps_between(
        &self,
        begin: &Anchor,
        end: &Anchor,
        meter: &dyn Meter,
    ) -> Result<Option<usize>, Halt> {
        match self.table() {
            Some(table) => table.steps_between(begin.seeds(), end.seeds(), meter),
            None => self.steps_without_table(begin, end, meter),
        }
    }

    fn steps_without_table(
        &self,
        begin: &Anchor,
        end: &Anchor,
        meter: &dyn Meter,
    ) -> Result<Option<usize>, Halt> {
        let queries = begin.seeds().len().saturating_mul(end.seeds().len());
        let Some(labels) = self.labels(queries <= MOST_QUERIES) else {
            let scratch = &mut *self.scratch(meter)?;
            return bidirectional::meet::<true>(self.graph(), begin, end, scratch, meter);
        };
        meter.spend(queries * QUERY_STEPS)?;
        Ok(begin.seeds().iter().filter_map(|&id| labels.steps_to_nearest(id, end.seeds())).min())
    }

    /// The words on the shortest paths from the seeds of `begin` to those of `end`.
    pub(crate) fn layers(
        &self,
        begin: &Anchor,
        end: &Anchor,
        scratch: &mut PooledScratch,
        meter: &dyn Meter,
    ) -> Result<Option<Layers>, Halt> {
        let graph = self.graph();
        if let Some(table) = self.table() {
            return table.layers(graph, begin, end, scratch, meter);
        }
        match (self.labels(true), begin.seeds(), end.seeds()) {
            (Some(labels), &[from], &[to]) if from != to => {
                meter.spend(QUERY_STEPS)?;
                let Some(steps) = labels.steps(from, to) else { return Ok(None) };
                let may_pass = labels.may_be_between([from, to], steps);
                bidirectional::known_layers(graph, [from, to], steps, may_pass, scratch, meter)
                    .map(Some)
            }
            _ => bidirectional::layers(graph, begin, end, scratch, meter),
        }
    }

    /// The steps from each of `words` to the word that `end` anchors.
    pub(crate) fn steps_to(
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
        let cost = (words.len() * QUERY_STEPS).saturating_mul(end.seeds().len());
        if let Some(labels) = self.labels(cost <= self.graph().adjacency().steps_for_all()) {
            meter.spend(cost)?;
            let steps = |&id| Some(end.gap() + labels.steps_to_nearest(id, end.seeds())?);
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
    pub(crate) fn distances(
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
