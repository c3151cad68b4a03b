//! Finds the words that have each hub, for 256 hubs at once.
//!
//! A *sweep* is a bit-parallel search from those hubs. Beside the searches that have reached a
//! word, it keeps those that are *covered* there: some shortest way to the word passes what outranks
//! their hub. A search that comes to a word uncovered gives it a hub. So no label is read while
//! the labels are built, which is where the usual pruned search spends its time.

use std::ops::Range;

use super::ROOTS;
use super::hubs::{Block, LANES, entry};
use crate::engine::id_lists::IdLists;
use crate::engine::meter::{Halt, Meter};
use crate::engine::search::bit_parallel::{Mask, SEARCHES, union, zip};

/// One cache line. Search `s` has bit `s % 64` of number `s / 64` in each mask.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct State {
    reached: Mask,
    covered: Mask,
}

/// The searches from number `first` on.
fn searches_from(first: usize) -> Mask {
    std::array::from_fn(|at| u64::MAX.unbounded_shl(first.saturating_sub(64 * at) as u32))
}

fn minus(a: Mask, b: Mask) -> Mask {
    zip(a, b, |a, b| a & !b)
}

/// Inlined, this is not done in vector instructions, and a sweep takes a third longer.
#[inline(never)]
fn joined(own: State, others: &[u32], states: &[State]) -> State {
    others.iter().map(|&other| &states[other as usize]).fold(own, |all, other| State {
        reached: union(all.reached, other.reached),
        covered: union(all.covered, other.covered),
    })
}

/// The *nodes* are the words of a component, by rank, and then its large groups. The groups rank
/// next after the roots.
pub(super) struct Sweeper<'a> {
    neighbours: &'a IdLists,
    words: usize,
    now: Vec<State>,
    next: Vec<State>,
}

impl<'a> Sweeper<'a> {
    pub(super) fn new(neighbours: &'a IdLists, words: usize) -> Self {
        Self { neighbours, words, now: Vec::new(), next: Vec::new() }
    }

    /// The number of sweeps, times the nodes and links that each reads.
    pub(super) fn work(neighbours: &IdLists) -> usize {
        neighbours.len() / SEARCHES * (neighbours.memory() / size_of::<u32>())
    }

    fn groups(&self) -> usize {
        self.neighbours.len() - self.words
    }

    fn rank_of(&self, node: usize) -> usize {
        match node.checked_sub(self.words) {
            Some(group) => ROOTS + group,
            None if node < ROOTS => node,
            None => node + self.groups(),
        }
    }

    /// `rank` is not that of a root.
    fn node_of(&self, rank: usize) -> usize {
        if rank < ROOTS + self.groups() { self.words + rank - ROOTS } else { rank - self.groups() }
    }

    /// About how many hubs all the words have, from one sweep of evenly spaced ranks.
    pub(super) fn estimate(mut self, meter: &dyn Meter) -> Result<usize, Halt> {
        let (stride, mut count) = ((self.neighbours.len() - ROOTS).div_ceil(SEARCHES), 0);
        self.sweep(ROOTS + stride / 2, stride, meter, |_, _, _| count += stride)?;
        Ok(count)
    }

    /// Adds every word's list to `blocks`, and gives its range. None if that is over `most` hubs.
    pub(super) fn add_hubs(
        mut self,
        blocks: &mut Vec<Block>,
        most: usize,
        meter: &dyn Meter,
    ) -> Result<Option<Vec<Range<u32>>>, Halt> {
        // For each sweep and each of its steps, the words that got a hub, each above its search.
        let (mut sweeps, mut counts, mut total) = (Vec::new(), vec![0usize; self.words], 0);
        for first in (ROOTS..self.neighbours.len()).step_by(SEARCHES) {
            let mut steps: Vec<Vec<u32>> = Vec::new();
            self.sweep(first, 1, meter, |word, search, step| {
                steps.resize_with(steps.len().max(step + 1), Vec::new);
                steps[step].push((word * SEARCHES + search) as u32);
                counts[word] += 1;
                total += 1;
            })?;
            if total > most {
                return Ok(None);
            }
            steps.iter_mut().for_each(Vec::shrink_to_fit);
            sweeps.push((first, steps));
        }
        let mut end = blocks.len() as u32;
        let range = |count: &usize| {
            let start = end;
            end += count.div_ceil(LANES) as u32;
            start..end
        };
        let ranges: Vec<_> = counts.iter().map(range).collect();
        blocks.reserve_exact(end as usize - blocks.len());
        blocks.resize(end as usize, Block::default());
        let entries = blocks.as_flattened_mut();
        let mut places: Vec<_> = ranges.iter().map(|range| range.start as usize * LANES).collect();
        for (first, steps) in sweeps {
            for (found, step) in steps.iter().zip(0..) {
                for &both in found {
                    let (word, rank) = (both as usize / SEARCHES, first + both as usize % SEARCHES);
                    let is_group = self.node_of(rank) >= self.words;
                    entries[places[word]] = entry(rank, 2 * step - u32::from(is_group));
                    places[word] += 1;
                }
            }
        }
        for (range, count) in ranges.iter().zip(counts).filter(|&(_, count)| count > 0) {
            let list = &mut entries[range.start as usize * LANES..range.end as usize * LANES];
            let (own, padding) = list.split_at_mut(count);
            own.sort_unstable();
            padding.fill(own[count - 1]);
        }
        Ok(Some(ranges))
    }

    /// Searches from the ranks `first`, `first + stride` and so on. It shows `found` each word that
    /// has one of them as a hub, with the number of that search and the step at which it came.
    fn sweep(
        &mut self,
        first: usize,
        stride: usize,
        meter: &dyn Meter,
        mut found: impl FnMut(usize, usize, usize),
    ) -> Result<(), Halt> {
        let (nodes, words) = (self.neighbours.len(), self.words);
        let (mut now, mut next) = (std::mem::take(&mut self.now), std::mem::take(&mut self.next));
        now.clear();
        now.resize(nodes, State::default());
        // A search is alive while it still comes to some word uncovered.
        let mut alive = Mask::default();
        for (search, rank) in (first..nodes).step_by(stride).take(SEARCHES).enumerate() {
            let (node, bit) = (self.node_of(rank), 1 << (search % 64));
            now[node].reached[search / 64] = bit;
            alive[search / 64] |= bit;
            (node < words).then(|| found(node, search, 0));
        }
        next.clone_from(&now);
        // A node's state one step on, and the searches that have just come to it uncovered.
        let advance = |states: &[State], node: usize, own: State| {
            let mut state = joined(own, self.neighbours.get(node as u32), states);
            let mut fresh = minus(state.reached, union(state.covered, own.reached));
            if fresh != Mask::default() {
                let not_outranked = (self.rank_of(node) + 1).saturating_sub(first).div_ceil(stride);
                let outranked = zip(fresh, searches_from(not_outranked), |a, b| a & b);
                (state.covered, fresh) = (union(state.covered, outranked), minus(fresh, outranked));
            }
            (state, fresh)
        };
        let (mut open, mut step): (Vec<u32>, _) = ((0..words as u32).collect(), 0);
        while alive != Mask::default() {
            meter.spend(self.neighbours.memory())?;
            step += 1;
            for group in words..nodes {
                now[group] = advance(&now, group, next[group]).0;
            }
            let waited_for = std::mem::take(&mut alive);
            open.retain(|&word| {
                let (word, own) = (word as usize, now[word as usize]);
                if minus(waited_for, own.reached) == Mask::default() {
                    next[word] = own;
                    return false;
                }
                let (state, fresh) = advance(&now, word, own);
                next[word] = state;
                if fresh != Mask::default() {
                    let fresh = zip(fresh, waited_for, |a, b| a & b);
                    alive = union(alive, fresh);
                    for (at, mut bits) in fresh.into_iter().enumerate() {
                        while bits != 0 {
                            found(word, 64 * at + bits.trailing_zeros() as usize, step);
                            bits &= bits - 1;
                        }
                    }
                }
                true
            });
            std::mem::swap(&mut now, &mut next);
        }
        (self.now, self.next) = (now, next);
        Ok(())
    }
}
