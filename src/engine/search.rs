//! Layered, bidirectional breadth-first search.
//!
//! Two waves grow a whole layer at a time, the one with the smaller front first. They
//! share no word until they meet, so the first meeting gives the distance, and the words
//! they then share are one full layer of the shortest ladders. The other layers are
//! traced outward from it, which leaves out every dead end.

use super::board::{Anchor, Direction};
use super::table::DistanceTable;
use super::wave::{GroupScans, Scratch};
use super::{Board, Halt, Meter, WordId};

/// The listed words on shortest ladders, layer by layer, each layer sorted.
#[derive(Debug)]
pub(super) struct Layers {
    pub(super) words: Vec<WordId>,
    /// The range of `words` for each layer, from the begin word's side.
    pub(super) ranges: Vec<std::ops::Range<usize>>,
}

impl Board {
    /// The fewest steps from a seed of `begin` to a seed of `end`.
    pub(super) fn steps_between(
        &self,
        begin: &Anchor,
        end: &Anchor,
        meter: &mut dyn Meter,
    ) -> Result<Option<usize>, Halt> {
        if let Some(table) = self.table() {
            return table.steps_between(begin.seeds(), end.seeds(), meter);
        }
        let mut scratch = self.shelf.scratch.lend(self.shelf.graph());
        self.meet::<true>(begin, end, &mut scratch, meter)
    }

    /// Grows the waves until they meet. With `STOP_EARLY` the last layer is left unfinished.
    fn meet<const STOP_EARLY: bool>(
        &self,
        begin: &Anchor,
        end: &Anchor,
        scratch: &mut Scratch,
        meter: &mut dyn Meter,
    ) -> Result<Option<usize>, Halt> {
        let (forward, backward) = (&mut scratch.forward, &mut scratch.backward);
        forward.start(begin.seeds());
        backward.start(end.seeds());
        let mut met = (forward.front().iter()).any(|&id| backward.depth_of(id).is_some());
        while !met {
            let (near, far, direction) = if forward.front().len() <= backward.front().len() {
                (&mut *forward, &*backward, Direction::Forward)
            } else {
                (&mut *backward, &*forward, Direction::Backward)
            };
            if near.front().is_empty() {
                return Ok(None);
            }
            let shared = |id: WordId| far.depth_of(id).is_some();
            let goal = |id| STOP_EARLY && shared(id);
            met = near.grow(self, direction, &mut scratch.scans, meter, goal)?
                || !STOP_EARLY && near.front().iter().any(|&id| shared(id));
        }
        Ok(Some(forward.depth() + backward.depth()))
    }

    pub(super) fn layers(
        &self,
        begin: &Anchor,
        end: &Anchor,
        scratch: &mut Scratch,
        meter: &mut dyn Meter,
    ) -> Result<Option<Layers>, Halt> {
        if let Some(table) = self.table() {
            return self.pruned_layers(table, begin, end, scratch, meter);
        }
        let Some(steps) = self.meet::<false>(begin, end, scratch, meter)? else {
            return Ok(None);
        };
        let (forward, backward) = (&scratch.forward, &scratch.backward);
        let middle = forward.depth();
        let shared = (forward.front().iter()).filter(|&&id| backward.depth_of(id).is_some());
        let mut tracer = Tracer::new(self, steps, &mut scratch.scans, &mut scratch.slots);
        tracer.found.extend(shared);
        tracer.close_layer(middle, meter)?;
        for layer in (0..middle).rev() {
            let belongs = |id| forward.depth_of(id) == Some(layer);
            tracer.trace(layer, Direction::Backward, meter, belongs)?;
        }
        for layer in middle + 1..=steps {
            let belongs = |id| backward.depth_of(id) == Some(steps - layer);
            tracer.trace(layer, Direction::Forward, meter, belongs)?;
        }
        Ok(Some(tracer.layers))
    }

    /// The same layers from a forward search that the table confines to words on a ladder.
    fn pruned_layers(
        &self,
        table: &DistanceTable,
        begin: &Anchor,
        end: &Anchor,
        scratch: &mut Scratch,
        meter: &mut dyn Meter,
    ) -> Result<Option<Layers>, Halt> {
        let Some(steps) = table.steps_between(begin.seeds(), end.seeds(), meter)? else {
            return Ok(None);
        };
        let steps_left = |id| table.steps_to_nearest(id, end.seeds());
        let mut tracer = Tracer::new(self, steps, &mut scratch.scans, &mut scratch.slots);
        let nearest = (begin.seeds().iter()).filter(|&&id| steps_left(id) == Some(steps));
        tracer.found.extend(nearest);
        tracer.close_layer(0, meter)?;
        for layer in 1..=steps {
            let belongs = |id| steps_left(id) == Some(steps - layer);
            tracer.trace(layer, Direction::Forward, meter, belongs)?;
        }
        Ok(Some(tracer.layers))
    }
}

/// Builds [`Layers`], each from the one beside it.
struct Tracer<'a> {
    board: &'a Board,
    layers: Layers,
    /// The layer being traced.
    found: Vec<WordId>,
    scans: &'a mut GroupScans,
    /// A word is in `found` if its slot points at it, whatever the slot held before.
    slots: &'a mut [u32],
}

impl<'a> Tracer<'a> {
    fn new(
        board: &'a Board,
        steps: usize,
        scans: &'a mut GroupScans,
        slots: &'a mut [u32],
    ) -> Self {
        Self {
            board,
            layers: Layers { words: Vec::with_capacity(64), ranges: vec![0..0; steps + 1] },
            found: Vec::with_capacity(16),
            scans,
            slots,
        }
    }

    /// Fills `layer` with the words that belong there and are one step on from its neighbour.
    fn trace(
        &mut self,
        layer: usize,
        direction: Direction,
        meter: &mut dyn Meter,
        belongs: impl Fn(WordId) -> bool,
    ) -> Result<(), Halt> {
        let beside = match direction {
            Direction::Forward => layer - 1,
            Direction::Backward => layer + 1,
        };
        let from = &self.layers.words[self.layers.ranges[beside].clone()];
        let (found, slots) = (&mut self.found, &mut *self.slots);
        let collect = |_, to: WordId| {
            if belongs(to) && found.get(slots[to as usize] as usize) != Some(&to) {
                slots[to as usize] = found.len() as u32;
                found.push(to);
            }
            false
        };
        (self.board).steps_from(from, direction, self.scans, meter, collect)?;
        self.close_layer(layer, meter)
    }

    fn close_layer(&mut self, layer: usize, meter: &mut dyn Meter) -> Result<(), Halt> {
        meter.hold(16 + 8 * self.found.len())?;
        self.found.sort_unstable();
        let start = self.layers.words.len();
        self.layers.words.append(&mut self.found);
        self.layers.ranges[layer] = start..self.layers.words.len();
        Ok(())
    }
}
