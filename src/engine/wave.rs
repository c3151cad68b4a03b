//! One side of a breadth-first search, and the scratch space that queries reuse.
//!
//! Nothing is cleared between queries: marks only rise, and those below the current base
//! are stale. So a query costs what it touches, not the size of the dictionary.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::board::Direction;
use super::graph::Graph;
use super::{Board, Halt, Meter, WordId};

/// The words reached from a set of seeds, layer by layer.
#[derive(Debug, Default)]
pub(super) struct Wave {
    /// `base` plus the depth for each word reached; less than `base` for the rest.
    marks: Vec<u32>,
    base: u32,
    depth: u32,
    /// The words reached, by depth, and one spare slot.
    queue: Vec<WordId>,
    front_start: usize,
    reached: usize,
}

impl Wave {
    fn new(word_count: usize) -> Self {
        Self { marks: vec![0; word_count], queue: vec![0; word_count + 1], ..Self::default() }
    }

    /// Forgets the last search and starts one from distinct `seeds`.
    pub(super) fn start(&mut self, seeds: &[WordId]) {
        // One more than the depth, since a halted layer has marks too.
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
        self.queue[..seeds.len()].copy_from_slice(seeds);
        (self.depth, self.front_start, self.reached) = (0, 0, seeds.len());
    }

    /// The deepest layer.
    pub(super) fn front(&self) -> &[WordId] {
        &self.queue[self.front_start..self.reached]
    }

    pub(super) fn depth(&self) -> usize {
        self.depth as usize
    }

    #[inline]
    pub(super) fn depth_of(&self, id: WordId) -> Option<usize> {
        let depth = self.marks[id as usize].checked_sub(self.base)?;
        Some(depth as usize)
    }

    /// Adds a layer. Returns true, with the layer unfinished, on reaching a word for which
    /// `goal` holds.
    #[inline]
    pub(super) fn grow(
        &mut self,
        board: &Board,
        direction: Direction,
        scans: &mut GroupScans,
        meter: &mut dyn Meter,
        goal: impl Fn(WordId) -> bool,
    ) -> Result<bool, Halt> {
        let (old, fresh) = self.queue.split_at_mut(self.reached);
        let (marks, base) = (&mut self.marks[..], self.base);
        let mark = base + self.depth + 1;
        let mut added = 0;
        let front = &old[self.front_start..];
        let met = board.steps_from(front, direction, scans, meter, |_, to| {
            // Whether a word is new is a coin toss, so this has no branch to mispredict.
            let seen = &mut marks[to as usize];
            let is_new = *seen < base;
            *seen = std::hint::select_unpredictable(is_new, mark, *seen);
            fresh[added] = to;
            added += usize::from(is_new);
            goal(to)
        })?;
        self.depth += 1;
        self.front_start = self.reached;
        self.reached += added;
        Ok(met)
    }
}

/// Limits how often each large group is read while one layer is expanded.
#[derive(Debug, Default)]
pub(super) struct GroupScans {
    /// `floor` plus the reads in this layer; at most `floor` if there were none.
    reads: Vec<u64>,
    floor: u64,
    twice: bool,
}

impl GroupScans {
    pub(super) fn next_layer(&mut self) {
        self.floor += 2;
    }

    /// Two reads tell a word with one parent in the group from a word with more.
    pub(super) fn allow_two(&mut self, twice: bool) {
        self.twice = twice;
    }

    pub(super) fn admit(&mut self, group: u32) -> bool {
        let reads = &mut self.reads[group as usize];
        let so_far = reads.saturating_sub(self.floor);
        let admitted = so_far <= u64::from(self.twice);
        *reads = self.floor + so_far + u64::from(admitted);
        admitted
    }
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub(super) forward: Wave,
    pub(super) backward: Wave,
    pub(super) scans: GroupScans,
    /// One number for each word, left as the last user left it.
    pub(super) slots: Vec<u32>,
}

/// Holds as many scratch spaces as queries have ever run at once on a shelf.
#[derive(Debug, Default)]
pub(super) struct ScratchPool(Mutex<Vec<Scratch>>);

impl ScratchPool {
    /// The size of one scratch space.
    pub(super) fn memory(graph: &Graph) -> usize {
        20 * graph.word_count() + 8 * graph.members.len()
    }

    pub(super) fn lend(&self, graph: &Graph) -> Lent<'_> {
        let spare = self.lock().pop();
        let mut scratch = spare.unwrap_or_else(|| Scratch {
            forward: Wave::new(graph.word_count()),
            backward: Wave::new(graph.word_count()),
            scans: GroupScans { reads: vec![0; graph.members.len()], ..GroupScans::default() },
            slots: vec![0; graph.word_count()],
        });
        scratch.scans.allow_two(false);
        Lent { pool: self, scratch }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Scratch>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Scratch space that goes back to its pool on drop.
pub(super) struct Lent<'a> {
    pool: &'a ScratchPool,
    scratch: Scratch,
}

impl Deref for Lent<'_> {
    type Target = Scratch;

    fn deref(&self) -> &Scratch {
        &self.scratch
    }
}

impl DerefMut for Lent<'_> {
    fn deref_mut(&mut self) -> &mut Scratch {
        &mut self.scratch
    }
}

impl Drop for Lent<'_> {
    fn drop(&mut self) {
        self.pool.lock().push(std::mem::take(&mut self.scratch));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_cleared_before_they_wrap() {
        let mut wave = Wave::new(3);
        wave.base = u32::MAX - 8;
        for seed in [0, 1, 2, 0, 1, 2] {
            wave.start(&[seed]);
            let reached: Vec<_> = (0..3).filter(|&id| wave.depth_of(id).is_some()).collect();
            assert_eq!(reached, [seed]);
        }
        assert!(wave.base < 100);
    }
}
