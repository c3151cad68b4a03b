//! Breadth-first search from one word outward to all the others.

use super::board::{Anchor, Direction};
use super::wave::{Lent, Scratch};
use super::{Board, Halt, Meter, Packed, WordId};

/// Yields the words at each distance from an anchor, nearest first.
pub(super) struct Sweep<'a> {
    board: &'a Board,
    scratch: Lent<'a>,
    direction: Direction,
    gap: usize,
    started: bool,
    /// The layer before the current one, kept only while counting ways.
    behind: Option<Vec<WordId>>,
}

impl<'a> Sweep<'a> {
    pub(super) fn new(board: &'a Board, anchor: &Anchor, direction: Direction) -> Self {
        let mut scratch = board.shelf.scratch.lend(board.shelf.graph());
        scratch.forward.start(anchor.seeds());
        Self { board, scratch, direction, gap: anchor.gap(), started: false, behind: None }
    }

    /// Also tracks [`has_one_way`](Self::has_one_way), at twice the cost.
    pub(super) fn counting_ways(mut self) -> Self {
        let Scratch { forward, slots, .. } = &mut *self.scratch;
        (forward.front().iter()).for_each(|&seed| slots[seed as usize] = 1);
        self.behind = Some(Vec::new());
        self
    }

    /// Moves to the next layer within `max_steps` of the anchor, and returns its distance.
    pub(super) fn advance(
        &mut self,
        max_steps: usize,
        meter: &mut dyn Meter,
    ) -> Result<Option<usize>, Halt> {
        let steps = self.gap + self.scratch.forward.depth() + usize::from(self.started);
        if steps > max_steps {
            return Ok(None);
        }
        if std::mem::replace(&mut self.started, true) {
            self.grow(meter)?;
        }
        Ok((!self.layer().is_empty()).then_some(steps))
    }

    fn grow(&mut self, meter: &mut dyn Meter) -> Result<(), Halt> {
        let (board, direction) = (self.board, self.direction);
        let scratch = &mut *self.scratch;
        let (wave, scans, ways) = (&mut scratch.forward, &mut scratch.scans, &mut scratch.slots);
        if let Some(behind) = &mut self.behind {
            wave.front().clone_into(behind);
        }
        scans.allow_two(false);
        wave.grow(board, direction, scans, meter, |_| false)?;
        if let Some(behind) = &self.behind {
            wave.front().iter().for_each(|&id| ways[id as usize] = 0);
            scans.allow_two(true);
            board.steps_from(behind, direction, scans, meter, |from, to| {
                if wave.depth_of(to) == Some(wave.depth()) {
                    ways[to as usize] = (ways[to as usize] + ways[from as usize]).min(2);
                }
                false
            })?;
        }
        Ok(())
    }

    /// The current layer, in no order.
    pub(super) fn layer(&self) -> &[WordId] {
        self.scratch.forward.front()
    }

    /// The distance of a word, if it has been reached.
    pub(super) fn steps_to(&self, id: WordId) -> Option<usize> {
        Some(self.gap + self.scratch.forward.depth_of(id)?)
    }

    /// True if exactly one shortest ladder joins the anchor and a word of the current layer.
    pub(super) fn has_one_way(&self, id: WordId) -> bool {
        self.scratch.slots[id as usize] == 1
    }
}

/// The words that can reach an end word, by distance and then by code point.
#[derive(Debug, Default)]
pub(crate) struct Rings {
    pub(crate) words: Packed,
    /// For each distance from 0, where its words end.
    pub(crate) ends: Vec<usize>,
}

impl Board {
    pub(crate) fn rings(
        &self,
        end: &str,
        max_steps: usize,
        meter: &mut dyn Meter,
    ) -> Result<Rings, Halt> {
        let anchor = self.anchor(end, Direction::Backward, meter)?;
        let mut rings = Rings::default();
        if anchor.gap() == 1 {
            rings.words.push(end);
            rings.ends.push(1);
        }
        let mut sweep = Sweep::new(self, &anchor, Direction::Backward);
        while sweep.advance(max_steps, meter)?.is_some() {
            let words = sweep.layer().iter().map(|&id| self.shelf.word(id));
            meter.spend(16 * words.len())?;
            meter.hold(words.map(|word| Packed::cost(word.len())).sum())?;
            let mut ring = sweep.layer().to_vec();
            ring.sort_unstable();
            (ring.into_iter()).for_each(|id| rings.words.push(self.shelf.word(id)));
            rings.ends.push(rings.words.len());
        }
        Ok(rings)
    }
}
