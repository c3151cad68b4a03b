//! Breadth-first search from one word outward to all the others.

use super::scratch::Lent;
use crate::engine::graph::{Anchor, Direction, RuledGraph};
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::WordId;

/// Yields the words at each distance from an anchor, nearest first.
pub(crate) struct Bfs<'a> {
    pub(super) graph: RuledGraph<'a>,
    pub(super) direction: Direction,
    scratch: Lent<'a>,
    gap: usize,
    started: bool,
}

impl<'a> Bfs<'a> {
    pub(super) fn new(
        graph: RuledGraph<'a>,
        mut scratch: Lent<'a>,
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
        self.number_layer();
        let scratch = &mut *self.scratch;
        let (layer, slots) = (scratch.forward.front(), &scratch.slots);
        let mut follows = vec![false; layer.len()];
        self.graph.steps_from(before, self.direction, &mut scratch.scans, meter, |to| {
            let at = slots[to as usize] as usize;
            if layer.get(at) == Some(&to) {
                follows[at] = true;
            }
            false
        })?;
        Ok(follows)
    }

    /// A number for each word, for whoever drives the search to use.
    pub(super) fn slots(&self) -> &[u32] {
        &self.scratch.slots
    }

    /// Sets the slot of each word of the current layer to its position there.
    pub(super) fn number_layer(&mut self) {
        let scratch = &mut *self.scratch;
        (scratch.forward.front().iter().zip(0..))
            .for_each(|(&id, at)| scratch.slots[id as usize] = at);
    }
}
