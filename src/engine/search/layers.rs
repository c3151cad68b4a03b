//! The words on ladders, traced layer by layer once their distances are known.

use super::frontier::{Frontier, LARGE_LAYER};
use crate::engine::graph::{Direction, GroupScans, RuledGraph};
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::WordId;

/// Listed words, layer by layer, each layer sorted.
#[derive(Debug)]
pub(crate) struct Layers {
    pub(crate) words: Vec<WordId>,
    /// The range of `words` for each layer, from the begin word's side.
    pub(crate) ranges: Vec<std::ops::Range<usize>>,
}

#[inline]
fn add_once(found: &mut Vec<WordId>, slots: &mut [u32], id: WordId) {
    if found.get(slots[id as usize] as usize) != Some(&id) {
        slots[id as usize] = found.len() as u32;
        found.push(id);
    }
}

/// Builds [`Layers`], each from the one beside it.
pub(crate) struct Tracer<'a> {
    graph: RuledGraph<'a>,
    pub(crate) layers: Layers,
    /// The layer being traced.
    pub(crate) found: Vec<WordId>,
    scans: &'a mut GroupScans,
    /// A word is in `found` if its slot points at it, whatever the slot held before.
    slots: &'a mut [u32],
}

impl<'a> Tracer<'a> {
    pub(crate) fn new(
        graph: RuledGraph<'a>,
        steps: usize,
        scans: &'a mut GroupScans,
        slots: &'a mut [u32],
    ) -> Self {
        Self {
            graph,
            layers: Layers { words: Vec::with_capacity(64), ranges: vec![0..0; steps + 1] },
            found: Vec::with_capacity(16),
            scans,
            slots,
        }
    }

    fn beside(&self, layer: usize, direction: Direction) -> std::ops::Range<usize> {
        let beside = if direction == Direction::Forward { layer - 1 } else { layer + 1 };
        self.layers.ranges[beside].clone()
    }

    /// Fills `layer` with the words that belong there and are one step on from its neighbour.
    #[inline]
    pub(crate) fn trace(
        &mut self,
        layer: usize,
        direction: Direction,
        meter: &dyn Meter,
        belongs: impl Fn(WordId) -> bool,
    ) -> Result<(), Halt> {
        let (beside, adjacency) = (self.beside(layer, direction), self.graph.adjacency());
        if self.graph.is_restricted() || adjacency.has_large_groups() {
            let words = std::mem::take(&mut self.layers.words);
            self.gather(&words[beside], direction, meter, belongs)?;
            self.layers.words = words;
        } else {
            meter.spend(beside.len() * adjacency.steps_per_word)?;
            for &from in &self.layers.words[beside] {
                adjacency.each_link(from, &belongs, |to| add_once(&mut self.found, self.slots, to));
            }
        }
        self.close_layer(layer, meter)
    }

    /// As [`trace`](Self::trace), where the words that belong are those at `depth` in `frontier`.
    #[inline]
    pub(crate) fn trace_within(
        &mut self,
        layer: usize,
        direction: Direction,
        frontier: &Frontier,
        depth: usize,
        meter: &dyn Meter,
    ) -> Result<(), Halt> {
        let (beside, adjacency) =
            (&self.layers.words[self.beside(layer, direction)], self.graph.adjacency());
        if beside.len() >= LARGE_LAYER
            && !(self.graph.is_directed() || adjacency.has_large_groups())
            && let candidates = frontier.layer(depth)
            && candidates.len() < 2 * beside.len()
        {
            // Most candidates are on a ladder, so it is quicker to ask each for one link to the layer
            // beside than to follow every link of that layer.
            meter.spend(candidates.len() * adjacency.steps_per_word)?;
            beside.iter().zip(0..).for_each(|(&id, at)| self.slots[id as usize] = at);
            let is_beside = |id: &WordId| beside.get(self.slots[*id as usize] as usize) == Some(id);
            self.found.extend(
                candidates.iter().filter(|&&id| adjacency.links.get(id).iter().any(is_beside)),
            );
            return self.close_layer(layer, meter);
        }
        self.trace(layer, direction, meter, |id| frontier.depth_of(id) == Some(depth))
    }

    /// Adds to `found` the words that belong there and are one step on from those of `beside`.
    #[inline]
    pub(crate) fn gather(
        &mut self,
        beside: &[WordId],
        direction: Direction,
        meter: &dyn Meter,
        belongs: impl Fn(WordId) -> bool,
    ) -> Result<(), Halt> {
        let (found, slots) = (&mut self.found, &mut *self.slots);
        let step = |words: &[WordId]| {
            words.iter().filter(|&&id| belongs(id)).for_each(|&id| add_once(found, slots, id));
            false
        };
        self.scans.restart();
        self.graph.steps_from(beside, direction, self.scans, meter, step).map(drop)
    }

    pub(crate) fn close_layer(&mut self, layer: usize, meter: &dyn Meter) -> Result<(), Halt> {
        meter.hold(16 + 8 * self.found.len())?;
        self.found.sort_unstable();
        let start = self.layers.words.len();
        self.layers.words.append(&mut self.found);
        self.layers.ranges[layer] = start..self.layers.words.len();
        Ok(())
    }
}
