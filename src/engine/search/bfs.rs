//! Breadth-first search from one word outward to all the others.

use super::scratch::{PooledScratch, Scratch};
use crate::engine::graph::{Anchor, Direction, RuledGraph};
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::WordId;

/// Yields the words at each distance from one word, nearest first.
///
/// A caller may *block* words, such as those too rare for a puzzle. The search then also tracks
/// which words have a shortest path that passes no blocked word.
pub(crate) struct Bfs<'a> {
    pub(crate) graph: RuledGraph<'a>,
    pub(crate) direction: Direction,
    scratch: PooledScratch<'a>,
    /// 1 if the first word is not listed, so that the search starts from its neighbours.
    gap: usize,
    /// How many words at the start of the layer are [`unblocked`](Self::unblocked).
    unblocked: usize,
    started: bool,
}

impl<'a> Bfs<'a> {
    pub(crate) fn new(
        graph: RuledGraph<'a>,
        mut scratch: PooledScratch<'a>,
        anchor: &Anchor,
        direction: Direction,
    ) -> Self {
        scratch.forward.start(anchor.seeds());
        let (gap, unblocked) = (anchor.gap(), anchor.seeds().len());
        Self { graph, scratch, direction, gap, unblocked, started: false }
    }

    /// Moves to the next layer within `max_steps` of the anchor, and returns its distance.
    pub(crate) fn advance(
        &mut self,
        max_steps: usize,
        meter: &dyn Meter,
    ) -> Result<Option<usize>, Halt> {
        let forward = &mut self.scratch.forward;
        let steps = self.gap + forward.depth() + usize::from(self.started);
        if steps > max_steps {
            return Ok(None);
        }
        if std::mem::replace(&mut self.started, true) {
            self.unblocked =
                forward.grow_in_two_parts(self.unblocked, self.graph, self.direction, meter)?;
        }
        Ok((!self.layer().is_empty()).then_some(steps))
    }

    /// The current layer, in no order.
    pub(crate) fn layer(&self) -> &[WordId] {
        self.scratch.forward.front()
    }

    /// Puts a large layer in order, so that its links are read in order. None may be blocked.
    pub(crate) fn sort_large_layer(&mut self) {
        debug_assert_eq!(self.unblocked, self.layer().len());
        self.scratch.forward.sort_large_front();
    }

    /// Every word reached so far, nearest first.
    pub(crate) fn reached(&self) -> &[WordId] {
        self.scratch.forward.reached()
    }

    /// The distance of a word, if it has been reached.
    #[inline]
    pub(crate) fn steps_to(&self, id: WordId) -> Option<usize> {
        Some(self.gap + self.scratch.forward.depth_of(id)?)
    }

    /// The start of the current layer: the words that have a shortest path with no blocked word.
    pub(crate) fn unblocked(&self) -> &[WordId] {
        &self.layer()[..self.unblocked]
    }

    /// Blocks the words of the current layer that fail `may_pass`, which reorders it. The search
    /// still goes through them, so distances stay those of the whole graph.
    pub(crate) fn block_unless(&mut self, may_pass: impl Fn(WordId) -> bool) {
        let (layer, mut kept) = (self.scratch.forward.front_mut(), 0);
        for at in 0..self.unblocked {
            let passes = may_pass(layer[at]);
            layer.swap(kept, at);
            kept += usize::from(passes);
        }
        self.unblocked = kept;
    }

    /// The current layer, and a number for each word of the graph that the caller may overwrite.
    pub(crate) fn layer_and_slots(&mut self) -> (&[WordId], &mut [u32]) {
        let Scratch { forward, slots, .. } = &mut *self.scratch;
        (forward.front(), slots)
    }
}
