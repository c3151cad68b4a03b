//! One side of a breadth-first search.
//!
//! Each word has a mark, which says when it was last reached. Marks are not cleared between
//! queries: each search starts from a higher base, and a mark below it means "not reached".
//! So a query costs what it touches, not the size of the dictionary.

use std::ops::Range;

use crate::engine::graph::{Adjacency, Direction, GroupScans, RuledGraph};
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::WordId;

/// From this many words on, the links of a layer no longer fit the cache.
pub(crate) const LARGE_LAYER: usize = 4096;

/// The words reached from a set of seeds, layer by layer.
#[derive(Debug, Default)]
pub(crate) struct Frontier {
    /// `base` plus the depth for each word reached; less than `base` for the rest.
    marks: Vec<u32>,
    base: u32,
    depth: u32,
    /// The words reached, by depth, and one spare slot.
    queue: Vec<WordId>,
    front_start: usize,
    reached: usize,
    scans: GroupScans,
}

impl Frontier {
    pub(crate) fn new(adjacency: &Adjacency) -> Self {
        let (count, scans) = (adjacency.word_count(), GroupScans::new(adjacency));
        Self { marks: vec![0; count], queue: vec![0; count + 1], scans, ..Self::default() }
    }

    /// Forgets the last search and starts one from distinct `seeds`.
    pub(crate) fn start(&mut self, seeds: &[WordId]) {
        // A search that was halted has marks one past its depth, so the base must pass those too.
        let base = u64::from(self.base) + u64::from(self.depth) + 2;
        if base + self.queue.len() as u64 >= u64::from(u32::MAX) {
            self.marks.fill(0);
            self.base = 1;
        } else {
            self.base = base as u32;
        }
        for &seed in seeds {
            self.marks[seed as usize] = self.base;
        }
        self.scans.restart();
        self.queue[..seeds.len()].copy_from_slice(seeds);
        (self.depth, self.front_start, self.reached) = (0, 0, seeds.len());
    }

    /// The deepest layer.
    #[inline]
    pub(crate) fn front(&self) -> &[WordId] {
        &self.queue[self.front_start..self.reached]
    }

    pub(crate) fn front_mut(&mut self) -> &mut [WordId] {
        &mut self.queue[self.front_start..self.reached]
    }

    /// Takes the words that fail `keep` out of the front. They keep their marks.
    pub(crate) fn narrow_front(&mut self, keep: impl Fn(WordId) -> bool) {
        for at in self.front_start..std::mem::replace(&mut self.reached, self.front_start) {
            self.queue[self.reached] = self.queue[at];
            self.reached += usize::from(keep(self.queue[at]));
        }
    }

    pub(crate) fn reached(&self) -> &[WordId] {
        &self.queue[..self.reached]
    }

    /// The words at `depth`.
    pub(crate) fn layer(&self, depth: usize) -> &[WordId] {
        let before = |depth| self.reached().partition_point(|&id| self.depth_of(id) < Some(depth));
        &self.queue[before(depth)..before(depth + 1)]
    }

    /// Sorts a large front by id, so that its links are read from memory in order.
    pub(crate) fn sort_large_front(&mut self) {
        if self.front().len() >= LARGE_LAYER {
            self.front_mut().sort_unstable();
        }
    }

    pub(crate) fn depth(&self) -> usize {
        self.depth as usize
    }

    #[inline]
    pub(crate) fn depth_of(&self, id: WordId) -> Option<usize> {
        let depth = self.marks[id as usize].checked_sub(self.base)?;
        Some(depth as usize)
    }

    /// Tells whether a word has been reached. It copies what it needs, so a loop keeps that in
    /// registers while it writes to another frontier.
    #[inline]
    pub(crate) fn has_reached(&self) -> impl Fn(WordId) -> bool + Copy {
        let (marks, base) = (&self.marks[..], self.base);
        move |id| marks[id as usize] >= base
    }

    /// Adds a layer. Returns true, with the layer unfinished, on reaching a word for which
    /// `goal` holds.
    #[inline]
    pub(crate) fn grow(
        &mut self,
        graph: RuledGraph,
        direction: Direction,
        meter: &dyn Meter,
        goal: impl Fn(WordId) -> bool,
    ) -> Result<bool, Halt> {
        let front = self.front_start..self.reached;
        let met = self.expand(front.clone(), graph, direction, meter, goal)?;
        (self.depth, self.front_start) = (self.depth + 1, front.end);
        Ok(met)
    }

    /// Adds a layer that starts with the words one step from the first `count` of the front, and
    /// returns how many those are.
    pub(crate) fn grow_in_two_parts(
        &mut self,
        count: usize,
        graph: RuledGraph,
        direction: Direction,
        meter: &dyn Meter,
    ) -> Result<usize, Halt> {
        let (split, end) = (self.front_start + count, self.reached);
        self.expand(self.front_start..split, graph, direction, meter, |_| false)?;
        let from_first = self.reached - end;
        self.expand(split..end, graph, direction, meter, |_| false)?;
        (self.depth, self.front_start) = (self.depth + 1, end);
        Ok(from_first)
    }

    /// Queues the new words that are one step from `part` of the queue.
    #[inline]
    fn expand(
        &mut self,
        part: Range<usize>,
        graph: RuledGraph,
        direction: Direction,
        meter: &dyn Meter,
        goal: impl Fn(WordId) -> bool,
    ) -> Result<bool, Halt> {
        let (old, fresh) = self.queue.split_at_mut(self.reached);
        let (marks, base) = (&mut self.marks[..], self.base);
        let mark = base + self.depth + 1;
        let mut added = 0;
        let step = |words: &[WordId]| {
            let (marks, fresh, mut count) = (&mut *marks, &mut fresh[added..], 0);
            let has_met = words.iter().any(|&to| {
                // Whether a word is new is a coin toss, so this has no branch to mispredict.
                let seen = &mut marks[to as usize];
                let is_new = *seen < base;
                *seen = std::hint::select_unpredictable(is_new, mark, *seen);
                fresh[count] = to;
                count += usize::from(is_new);
                goal(to)
            });
            added += count;
            has_met
        };
        let met = graph.steps_from(&old[part], direction, &mut self.scans, meter, step)?;
        self.reached += added;
        Ok(met)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_cleared_before_they_wrap() {
        let mut frontier = Frontier {
            marks: vec![0; 3],
            queue: vec![0; 4],
            base: u32::MAX - 8,
            ..Frontier::default()
        };
        for seed in [0, 1, 2, 0, 1, 2] {
            frontier.start(&[seed]);
            let reached: Vec<_> = (0..3).filter(|&id| frontier.depth_of(id).is_some()).collect();
            assert_eq!(reached, [seed]);
        }
        assert!(frontier.base < 100);
    }
}
