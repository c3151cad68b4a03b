//! The two words that are farthest apart, in far fewer searches than one from every word.
//!
//! A word is *open* while it may be one of a better pair than the best so far. A search from any
//! word `s` bounds the steps between two open words by the sum of their steps from `s`, which
//! closes many at once. Searches start in turn from the most central word and from the most remote
//! open one, as Takes and Kosters do. Where that closes few, 256 words are searched at once.

use std::cmp::Reverse;

use super::bfs::Bfs;
use super::bit_parallel::{BitParallelBfs, Mask, SEARCHES, mask_of, union, zip};
use super::components::Components;
use super::scratch::ScratchPool;
use crate::engine::graph::{Anchor, Direction, RuledGraph};
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::WordId;

/// After this many single searches, they are judged by how many words they closed.
const TRIAL: usize = 16;

/// The steps between a pair, and the first of its two words. A greater one is better.
type Pair = (u32, Reverse<WordId>);

/// The first of the pairs that are farthest apart.
pub(crate) struct Diameter {
    pub(crate) steps: usize,
    pub(crate) ends: [WordId; 2],
}

impl Diameter {
    /// None if no two words are `least_steps` or more apart.
    pub(crate) fn of(
        graph: RuledGraph,
        scratch: &ScratchPool,
        components: Components,
        least_steps: usize,
        meter: &dyn Meter,
    ) -> Result<Option<Self>, Halt> {
        let none = (least_steps as u32, Reverse(WordId::MAX));
        let mut search = Search { graph, scratch, places: components.places, best: none, meter };
        let mut largest_first: Vec<_> =
            components.members.iter().filter(|members| members.len() > least_steps).collect();
        largest_first.sort_by_key(|members| Reverse(members.len()));
        for members in largest_first {
            if members.len() > search.best.0 as usize {
                search.component(members)?;
            }
        }
        let (steps, Reverse(begin)) = search.best;
        if search.best == none {
            return Ok(None);
        }
        let (_, end) = search.farthest(begin, |_, _| {})?;
        Ok(Some(Self { steps: steps as usize, ends: [begin, end] }))
    }
}

struct Search<'a> {
    graph: RuledGraph<'a>,
    scratch: &'a ScratchPool,
    /// For each word, its place among the members of its component.
    places: Vec<u32>,
    best: Pair,
    meter: &'a dyn Meter,
}

/// What is known of one word.
#[derive(Clone, Copy)]
struct Bounds {
    /// From the word that the last search began with.
    steps: u32,
    /// At least the steps to any open word.
    upper: u32,
    /// At most the steps to the word that is farthest from it, or the maximum once it is searched.
    lower: u32,
}

impl Search<'_> {
    /// Shows `visit` each word with its steps from `source`. Returns the first of the farthest.
    fn farthest(
        &self,
        source: WordId,
        mut visit: impl FnMut(WordId, u32),
    ) -> Result<(u32, WordId), Halt> {
        let mut bfs = self.bfs(source)?;
        let mut farthest = (0, source);
        while let Some(steps) = bfs.advance(usize::MAX, self.meter)? {
            farthest = (steps as u32, WordId::MAX);
            for &id in bfs.layer() {
                farthest.1 = farthest.1.min(id);
                visit(id, farthest.0);
            }
        }
        Ok(farthest)
    }

    /// Words are named here by their places among the `members`.
    fn component(&mut self, members: &[WordId]) -> Result<(), Halt> {
        self.meter.peak(20 * members.len())?;
        let mut bounds = vec![Bounds { steps: 0, upper: u32::MAX, lower: 0 }; members.len()];
        let mut open: Vec<usize> = (0..members.len()).collect();
        // Members come by their distance from one of them, so the last is remote.
        let (mut source, mut open_before) = (members.len() - 1, members.len());
        for searches in 1.. {
            let note = |id, steps| bounds[self.place(id)].steps = steps;
            let (depth, farthest) = self.farthest(members[source], note)?;
            self.best = self.best.max((depth, Reverse(farthest.min(members[source]))));
            self.meter.spend(8 * members.len())?;
            for word in &mut bounds {
                word.lower = word.lower.max(word.steps).max(depth - word.steps);
            }
            bounds[source].lower = u32::MAX;
            self.close(&mut open, members, &mut bounds);
            if open.len() < 2 {
                break;
            }
            if searches % TRIAL == 0 {
                // A bit-parallel step costs about as much as a whole single search.
                let (closed, cost) = (open_before - open.len(), self.best.0 as usize);
                if closed.saturating_mul(cost) < TRIAL * SEARCHES.min(open.len()) {
                    return self.search_all(members, open.iter().map(|&at| members[at]).collect());
                }
                open_before = open.len();
            }
            source = match searches % 2 {
                0 => open.iter().copied().max_by_key(|&at| (bounds[at].upper, bounds[at].steps)),
                _ => (0..members.len()).min_by_key(|&at| bounds[at].lower),
            }
            .expect("some words are open");
        }
        Ok(())
    }

    /// Keeps the words that the last search leaves open.
    fn close(&self, open: &mut Vec<usize>, members: &[WordId], bounds: &mut [Bounds]) {
        let (best, Reverse(first)) = self.best;
        // Of two pairs that tie, the one with the first word by code point wins. An "early" word
        // comes before both words of the best pair.
        let is_early = |at: usize| members[at] < first;
        let (mut deepest, mut deepest_early) = (0, None);
        for &at in open.iter().filter(|&&at| bounds[at].steps > 0) {
            deepest = deepest.max(bounds[at].steps);
            deepest_early = deepest_early.max(is_early(at).then_some(bounds[at].steps));
        }
        open.retain(|&at| {
            let Bounds { steps, upper, .. } = &mut bounds[at];
            *upper = (*upper).min(*steps + deepest);
            let may_tie = is_early(at) || deepest_early.is_some_and(|early| *steps + early >= best);
            *steps > 0 && (*upper > best || *upper == best && may_tie)
        });
    }

    fn search_all(&mut self, members: &[WordId], mut open: Vec<WordId>) -> Result<(), Halt> {
        let graph = self.graph;
        let cost = members.len() * graph.adjacency().steps_per_word;
        self.meter.peak(200 * members.len() + 8 * cost)?;
        // In this order, words that share a group lie at even strides, which caches like.
        let mut members = members.to_vec();
        members.sort_unstable();
        // A word with many moves is the likeliest to fall short, and then it closes the most.
        let adjacency = graph.adjacency();
        let in_groups =
            |id| adjacency.groups.get(id).iter().map(|&group| adjacency.members.get(group).len());
        open.sort_by_cached_key(|&id| {
            (Reverse(adjacency.links.get(id).len() + in_groups(id).sum::<usize>()), id)
        });
        members.iter().zip(0..).for_each(|(&id, at)| self.places[id as usize] = at);
        let mut bfs = BitParallelBfs::new(graph, &members, &self.places);
        let (mut is_closed, mut rest) = (vec![false; members.len()], open.into_iter());
        loop {
            let still_open = rest.by_ref().filter(|&id| !is_closed[self.place(id)]);
            let mut sources: Vec<_> = still_open.take(SEARCHES).collect();
            sources.sort_unstable();
            if sources.is_empty() {
                return Ok(());
            }
            // A neighbour of a word that falls short can at most tie, and only an early word wins a
            // tie. So that is the only kind left open.
            for short in self.search_from(&sources, &members, &mut bfs, cost)? {
                let mut near = self.bfs(short)?;
                while near.advance(1, self.meter)?.is_some() {}
                for &id in near.reached() {
                    is_closed[self.place(id)] |= Reverse(id) <= self.best.1;
                }
            }
        }
    }

    /// Returns those of the `sources` that reach every word in fewer steps than the best pair has.
    fn search_from(
        &mut self,
        sources: &[WordId],
        members: &[WordId],
        bfs: &mut BitParallelBfs,
        cost: usize,
    ) -> Result<Vec<WordId>, Halt> {
        bfs.start(sources.iter().map(|&id| self.place(id)));
        let mut short = sources.to_vec();
        for steps in 1.. {
            self.meter.spend(4 * cost)?;
            // The first word that some search has yet to reach, and all such searches.
            let (mut first, mut unfinished) = (WordId::MAX, Mask::default());
            let goes_on = bfs.step(|at, searches| {
                if steps >= self.best.0 && searches != Mask::default() {
                    (first, unfinished) = (first.min(members[at]), union(unfinished, searches));
                }
            });
            if !goes_on {
                break;
            }
            let is_unfinished =
                |search| zip(mask_of(search), unfinished, |a, b| a & b) != Mask::default();
            let far: Vec<_> =
                (0..sources.len()).filter(|&s| is_unfinished(s)).map(|s| sources[s]).collect();
            short.retain(|id| far.binary_search(id).is_err());
            self.best = self.best.max((steps, Reverse(far.into_iter().fold(first, WordId::min))));
        }
        Ok(short)
    }

    fn bfs(&self, source: WordId) -> Result<Bfs<'_>, Halt> {
        let scratch = self.scratch.take(self.graph.adjacency(), self.meter)?;
        Ok(Bfs::new(self.graph, scratch, &Anchor::Inside(source), Direction::Forward))
    }

    fn place(&self, id: WordId) -> usize {
        self.places[id as usize] as usize
    }
}
