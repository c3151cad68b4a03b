//! The words on ladders, traced layer by layer once their distances are known.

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

    /// Fills `layer` with the words that belong there and are one step on from its neighbour.
    #[inline]
    pub(crate) fn trace(
        &mut self,
        layer: usize,
        direction: Direction,
        meter: &dyn Meter,
        belongs: impl Fn(WordId) -> bool,
    ) -> Result<(), Halt> {
        let beside = if direction == Direction::Forward { layer - 1 } else { layer + 1 };
        let (words, range) = (std::mem::take(&mut self.layers.words), &self.layers.ranges[beside]);
        self.gather(&words[range.clone()], direction, meter, belongs)?;
        self.layers.words = words;
        self.close_layer(layer, meter)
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
            for &id in words.iter().filter(|&&id| belongs(id)) {
                if found.get(slots[id as usize] as usize) != Some(&id) {
                    slots[id as usize] = found.len() as u32;
                    found.push(id);
                }
            }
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
