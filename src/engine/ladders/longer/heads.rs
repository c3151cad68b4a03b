//! The heads that lead to one word, indexed by the words that they have.
//!
//! A ladder is a *head*, the words before some word, and a *tail*, the words after it. A head and a
//! tail make a ladder unless they clash. So the heads are numbered in order, and each word has a
//! row of bits that says which heads have it. Striking out the rows of a tail's words leaves the
//! heads that go with that tail. Heads that follow each other share most of their words, so a row
//! is mostly zeros, and only its other 64-bit *chunks* are stored.

use std::ops::Range;

use super::region::Region;
use super::steps::Word;
use super::trail::Trail;
use crate::engine::graph::Direction;
use crate::engine::meter::{Halt, Meter};

/// The number of a chunk in its row, and its bits.
pub(super) type Chunk = (u32, u64);

#[derive(Clone, Debug, Default)]
pub(super) struct HeadIndex {
    pub(super) count: usize,
    /// Each word of the heads, with its part of `chunks`.
    pub(super) rows: Vec<(Word, Range<u32>)>,
    chunks: Vec<Chunk>,
}

impl HeadIndex {
    #[inline]
    pub(super) fn chunks(&self, row: &Range<u32>) -> &[Chunk] {
        &self.chunks[row.start as usize..row.end as usize]
    }

    /// Sets `bits` to a bit for every head.
    #[inline]
    pub(super) fn select_all(&self, bits: &mut Vec<u64>) {
        bits.clear();
        bits.resize(self.count / 64, u64::MAX);
        bits.push((1 << (self.count % 64)) - 1);
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.rows[..]) + size_of_val(&self.chunks[..])
    }
}

/// Lists the heads that lead to a word in one layer, and indexes them.
#[derive(Clone, Debug)]
pub(super) struct Indexer {
    trail: Trail,
    descends: bool,
    /// For each word, its bits in the chunk that is being filled; and the words that have any.
    bits: Vec<u64>,
    touched: Vec<Word>,
    /// The chunks that are full, each with its word.
    loose: Vec<(Word, u32, u64)>,
    /// For each word, 0 but while the chunks are sorted by word.
    places: Vec<u32>,
}

impl Indexer {
    /// For words in `layer`, which is at least 2.
    pub(super) fn new(region: &Region, layer: usize) -> Self {
        Self {
            trail: Trail::new(region, Direction::Backward, 0, layer),
            descends: false,
            bits: vec![0; region.len()],
            touched: Vec::new(),
            loose: Vec::new(),
            places: vec![0; region.len()],
        }
    }

    pub(super) fn start(&mut self, region: &Region, word: Word) {
        self.trail.restart(region, word);
        self.descends = true;
        self.touched.drain(..).for_each(|word| self.bits[word as usize] = 0);
        self.loose.clear();
    }

    /// Indexes the next heads, and returns true if they were the last. It stops at `most_heads` or
    /// near `most_chunks`. `visit` sees each head, without the begin word.
    #[inline]
    pub(super) fn fill(
        &mut self,
        region: &Region,
        index: &mut HeadIndex,
        [most_heads, most_chunks]: [usize; 2],
        meter: &dyn Meter,
        mut visit: impl FnMut(&[Word]),
    ) -> Result<bool, Halt> {
        let (top, mut count) = (self.trail.top, 0);
        let (mut last, mut changed) = (self.trail.path.clone(), 0);
        let is_done = loop {
            if self.trail.cost >= 4096 {
                meter.spend(std::mem::take(&mut self.trail.cost))?;
            }
            let Some(layer) = self.trail.place_next(region, self.descends) else { break true };
            (self.descends, changed) = (layer > 1, changed.max(layer));
            if layer > 1 {
                continue;
            }
            // A word's bits are switched on from the first head that has it, and off after the last.
            let (path, from_here) = (&self.trail.path, u64::MAX << (count % 64));
            for layer in 1..if count % 64 == 0 { top } else { std::mem::take(&mut changed) + 1 } {
                if count % 64 > 0 {
                    self.bits[last[layer] as usize] ^= from_here;
                }
                last[layer] = path[layer];
                self.touched.push(path[layer]);
                self.bits[path[layer] as usize] ^= from_here;
            }
            visit(&path[1..top]);
            (count, changed) = (count + 1, 0);
            if count % 64 == 0 {
                self.close_chunk(count / 64 - 1, u64::MAX);
                if count >= most_heads || self.loose.len() >= most_chunks {
                    break false;
                }
            }
        };
        self.descends = false;
        self.close_chunk(count / 64, (1 << (count % 64)) - 1);
        self.sort_into(index);
        index.count = count;
        meter.spend(std::mem::take(&mut self.trail.cost) + 4 * index.chunks.len())?;
        Ok(is_done)
    }

    fn close_chunk(&mut self, number: usize, heads: u64) {
        self.trail.cost += 2 * self.touched.len();
        for word in self.touched.drain(..) {
            let bits = std::mem::take(&mut self.bits[word as usize]) & heads;
            if bits != 0 {
                self.loose.push((word, number as u32, bits));
            }
        }
    }

    /// A counting sort.
    fn sort_into(&mut self, index: &mut HeadIndex) {
        index.rows.clear();
        for &(word, ..) in &self.loose {
            if self.places[word as usize] == 0 {
                index.rows.push((word, 0..0));
            }
            self.places[word as usize] += 1;
        }
        let mut start = 0;
        for (word, row) in &mut index.rows {
            *row = start..start + std::mem::replace(&mut self.places[*word as usize], start);
            start = row.end;
        }
        index.chunks.resize(self.loose.len(), (0, 0));
        for (word, number, bits) in self.loose.drain(..) {
            index.chunks[self.places[word as usize] as usize] = (number, bits);
            self.places[word as usize] += 1;
        }
        index.rows.iter().for_each(|row| self.places[row.0 as usize] = 0);
    }

    pub(super) fn memory(&self) -> usize {
        self.trail.memory() + 12 * self.bits.len() + 16 * self.loose.capacity()
    }
}
