//! Hub labels: exact distances in a graph that is too large for a table.
//!
//! The words of a component are ranked, the most central first. Word `h` is a *hub* of word `w` if
//! nothing on the shortest ladders between the two outranks `h`. Of all the shortest ladders between
//! any two words, the highest word is then a hub of both. So their distance is the least sum of
//! their distances to a hub that they share. These are the 2-hop labels of Akiba, Iwata and Yoshida.
//!
//! The first [`ROOTS`] words are hubs of so many that each word has a row with its distance to
//! every one of them. A large group can be a hub too, half a step from each of its words. Without
//! that, a group of n words would need n(n - 1) / 2 hubs.

mod hubs;
mod rank;
mod sweep;

use std::ops::Range;

use hubs::Block;
use sweep::Sweeper;

use crate::engine::graph::RuledGraph;
use crate::engine::meter::{Halt, Meter};
use crate::engine::search::bit_parallel::{BitParallelBfs, SEARCHES};
use crate::engine::search::{Components, ScratchPool};
use crate::engine::words::WordId;

const ROOTS: usize = 2 * SEARCHES;
/// What each word takes besides its row and its hubs.
const WORD_BYTES: usize = size_of::<Label>() + size_of::<u16>();
/// What one distance costs, for the meter.
pub(super) const QUERY_STEPS: usize = 512;
/// A bound on the sweeps times the size of the graph that each reads: some twenty seconds.
const MAX_BUILD_WORK: usize = 300_000_000;

#[derive(Debug)]
pub(super) struct Labels {
    /// One for each word.
    labels: Vec<Label>,
    /// For each word, its place in the rows of its component, or past them if it is no root.
    columns: Vec<u16>,
    rows: Vec<u8>,
    hubs: Vec<Block>,
}

/// A word's parts of `rows` and of `hubs`.
#[derive(Clone, Debug, Default)]
struct Label {
    component: u32,
    row: Range<u32>,
    hubs: Range<u32>,
}

fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

/// A search of the words `ranked`, numbered in that order. It notes those numbers in `places`.
fn numbered(graph: RuledGraph, ranked: &[WordId], places: &mut [u32]) -> BitParallelBfs {
    ranked.iter().zip(0..).for_each(|(&id, rank)| places[id as usize] = rank);
    BitParallelBfs::new(graph, ranked, places)
}

impl Labels {
    /// The labels of a graph without rules, unless they are too large, too slow or too deep. A
    /// sample tells that before the work begins. Building them takes no more than `max_bytes` either.
    pub(super) fn build(
        graph: RuledGraph,
        scratch: &ScratchPool,
        max_bytes: usize,
        meter: &dyn Meter,
    ) -> Result<Option<Self>, Halt> {
        let Components { members, mut places } =
            Components::of(graph, &mut *scratch.take(graph.adjacency(), meter)?, meter)?;
        let row_bytes: usize = members.iter().map(|all| all.len() * all.len().min(ROOTS)).sum();
        let fixed = row_bytes + places.len() * WORD_BYTES;
        let Some(room) = max_bytes.min(u32::MAX as usize).checked_sub(fixed) else {
            return Ok(None);
        };
        // Each hub is held twice while it is put in its place.
        let (most_hubs, mut foreseen, mut work) = (room / (2 * size_of::<u32>()), 0, 0);
        let mut large = Vec::new();
        for words in members.iter().filter(|words| words.len() > ROOTS) {
            let unranked = numbered(graph, words, &mut places);
            work += Sweeper::work(unranked.neighbours());
            if work > MAX_BUILD_WORK {
                return Ok(None);
            }
            let Some(ranked) = rank::by_centrality(words, unranked.neighbours(), meter)? else {
                return Ok(None);
            };
            let bfs = numbered(graph, &ranked, &mut places);
            foreseen += Sweeper::new(bfs.neighbours(), words.len()).estimate(meter)?;
            if foreseen > most_hubs {
                return Ok(None);
            }
            large.push(ranked);
        }

        let labels = vec![Label::default(); places.len()];
        let mut all = Self {
            labels,
            columns: vec![u16::MAX; places.len()],
            rows: Vec::new(),
            hubs: Vec::new(),
        };
        for ranked in &large {
            let bfs = numbered(graph, ranked, &mut places);
            let most = most_hubs.saturating_sub(all.hubs.as_flattened().len());
            let sweeper = Sweeper::new(bfs.neighbours(), ranked.len());
            let Some(ranges) = sweeper.add_hubs(&mut all.hubs, most, meter)? else {
                return Ok(None);
            };
            ranked.iter().zip(ranges).for_each(|(&id, hubs)| all.labels[id as usize].hubs = hubs);
        }
        all.rows.reserve_exact(row_bytes);
        let small = members.iter().filter(|words| words.len() <= ROOTS);
        for (ranked, component) in large.iter().map(Vec::as_slice).chain(small).zip(0..) {
            meter.spend(ranked.len() * QUERY_STEPS)?;
            if !all.add_rows(graph, ranked, component, &mut places) {
                return Ok(None);
            }
        }
        Ok(Some(all))
    }

    /// Returns false if a distance passes a byte.
    fn add_rows(
        &mut self,
        graph: RuledGraph,
        ranked: &[WordId],
        component: u32,
        places: &mut [u32],
    ) -> bool {
        let (first, width) = (self.rows.len(), ranked.len().min(ROOTS));
        for (&id, start) in ranked.iter().zip((first as u32..).step_by(width)) {
            let label = &mut self.labels[id as usize];
            (label.component, label.row) = (component, start..start + width as u32);
        }
        ranked[..width].iter().zip(0..).for_each(|(&id, at)| self.columns[id as usize] = at);
        self.rows.resize(first + ranked.len() * width, 0);
        width == 1 || numbered(graph, ranked, places).fill_rows(width, &mut self.rows[first..])
    }

    pub(super) fn memory(&self) -> usize {
        self.labels.len() * WORD_BYTES + self.rows.len() + size_of_val(&self.hubs[..])
    }

    #[inline]
    pub(super) fn steps(&self, from: WordId, to: WordId) -> Option<usize> {
        let (from, to) = (&self.labels[from as usize], &self.labels[to as usize]);
        if from.component != to.component {
            return None;
        }
        let sums = self.rows[widen(&from.row)].iter().zip(&self.rows[widen(&to.row)]);
        let by_root = sums.map(|(a, b)| a.saturating_add(*b)).fold(u8::MAX, u8::min);
        let [from, to] = [from, to].map(|label| &self.hubs[widen(&label.hubs)]);
        Some(hubs::least_sum(from, to, 2 * u32::from(by_root)) as usize / 2)
    }

    #[inline]
    pub(super) fn steps_to_nearest(&self, from: WordId, targets: &[WordId]) -> Option<usize> {
        targets.iter().filter_map(|&to| self.steps(from, to)).min()
    }

    /// A test that fails the roots that are on no shortest ladder between two words `steps` apart.
    /// It reads only the rows of those two, and most ways out of either lead through a root.
    pub(super) fn may_be_between(
        &self,
        ends: [WordId; 2],
        steps: usize,
    ) -> impl Fn(WordId) -> bool {
        let [from, to] = ends.map(|id| &self.rows[widen(&self.labels[id as usize].row)]);
        move |id| {
            let column = usize::from(self.columns[id as usize]);
            let distances = from.get(column).zip(to.get(column));
            distances.is_none_or(|(&a, &b)| usize::from(a) + usize::from(b) == steps)
        }
    }
}

#[cfg(test)]
mod tests;
