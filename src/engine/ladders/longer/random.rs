//! What a random walk needs: numbers, and the words that it may no longer enter.

use super::region::Region;
use super::steps::Word;
use crate::engine::graph::Direction;
use crate::engine::mix::mix;

/// Pseudorandom numbers that depend only on a seed and the number of their stream.
pub(super) struct Random {
    state: u64,
    drawn: u64,
}

impl Random {
    pub(super) fn new(seed: u64, stream: u64) -> Self {
        Self { state: mix(mix(0, seed), stream), drawn: 0 }
    }

    /// From 0 up to 1, which it never is.
    #[inline]
    pub(super) fn fraction(&mut self) -> f64 {
        self.drawn += 1;
        (mix(self.state, self.drawn) >> 11) as i64 as f64 / (1u64 << 53) as f64
    }
}

/// The words that the walk so far rules out.
pub(super) struct Taken {
    /// For each word, the last walk that ruled it out.
    by: Vec<u32>,
    walk: u32,
}

impl Taken {
    pub(super) fn new(region: &Region) -> Self {
        Self { by: vec![0; region.len()], walk: 1 }
    }

    /// Starts the next walk, of fewer than 2^32.
    pub(super) fn clear(&mut self) {
        self.walk += 1;
    }

    #[inline]
    pub(super) fn is_free(&self, word: Word) -> bool {
        self.by[word as usize] != self.walk
    }

    /// Notes a step in `direction`, and returns the cost of that.
    #[inline]
    pub(super) fn step(
        &mut self,
        region: &Region,
        direction: Direction,
        from: Word,
        to: Word,
    ) -> usize {
        self.by[to as usize] = self.walk;
        match region.no_shortcuts {
            true => {
                region.steps(direction).each_from(from, |word| self.by[word as usize] = self.walk)
            }
            false => 0,
        }
    }
}
