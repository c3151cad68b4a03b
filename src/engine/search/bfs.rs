//! Breadth-first search from one word outward to all the others.

use super::scratch::{PooledScratch, Scratch};
use crate::engine::graph::{Anchor, Direction, RuledGraph};
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::WordId;

/// Yields the words at each distance from an anchor, nearest first.
pub(crate) struct Bfs<'a> {
    pub(crate) graph: RuledGraph<'a>,
    pub(crate) direction: Direction,
    scratch: PooledScratch<'a>,
    gap: usize,
    started: bool,
}

impl<'a> Bfs<'a> {
    pub(super) fn new(
        graph: RuledGraph<'a>,
        mut scratch: PooledScratch<'a>,
        anchor: &Anchor,
        direction: Direction,
    ) -> Self {
        scratch.forward.start(anchor.seeds());
        Self { graph, scratch, direction, gap: anchor.gap(), started: false }
    }

    /// Moves to the next layer within `max_steps` of the anchor, and returns its distance.
    pub(crate) fn advance(
        &mut self,
        max_steps: usize,
        meter: &dyn Meter,
    ) -> Result<Option<usize>, Halt> {
        let scratch = &mut *self.scratch;
        let steps = self.gap + scratch.forward.depth() + usize::from(self.started);
        if steps > max_steps {
            return Ok(None);
        }
        if std::mem::replace(&mut self.started, true) {
            (scratch.forward).grow(
                self.graph,
                self.direction,
                &mut scratch.scans,
                meter,
                |_| false,
            )?;
        }
        Ok((!self.layer().is_empty()).then_some(steps))
    }

    /// The current layer, in no order.
    pub(crate) fn layer(&self) -> &[WordId] {
        self.scratch.forward.front()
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

    /// For each word of the current layer, whether one of `before` steps to it.
    pub(crate) fn follows(
        &mut self,
        before: &[WordId],
        meter: &dyn Meter,
    ) -> Result<Vec<bool>, Halt> {
        let Scratch { forward, slots, scans, .. } = &mut *self.scratch;
        let layer = forward.front();
        layer.iter().zip(0..).for_each(|(&id, at)| slots[id as usize] = at);
        let mut follows = vec![false; layer.len()];
        let is_in_layer = |id: WordId| layer.get(slots[id as usize] as usize) == Some(&id);
        let mark = |id: WordId| follows[slots[id as usize] as usize] = true;
        self.graph.picked_steps_from(before, self.direction, scans, meter, is_in_layer, mark)?;
        Ok(follows)
    }

    /// The current layer, and a number for each word of the graph that the caller may overwrite.
    pub(crate) fn layer_and_slots(&mut self) -> (&[WordId], &mut [u32]) {
        let Scratch { forward, slots, .. } = &mut *self.scratch;
        (forward.front(), slots)
    }
}
