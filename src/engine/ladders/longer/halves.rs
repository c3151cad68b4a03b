//! Counts ladders by meeting in the middle, in memory that does not grow with their number.
//!
//! For each word of a middle layer it indexes the heads that lead to it, a batch at a time. It then
//! walks the tails that lead on from it. Each word of a tail strikes out the heads that it clashes
//! with, and each whole tail adds the heads that are left. So the cost is about that of listing
//! the two halves: near the square root of the count.

use std::ops::Range;

use super::heads::{Chunk, HeadIndex, Indexer};
use super::region::Region;
use super::steps::Word;
use super::trail::Trail;
use super::weights::Weights;
use crate::engine::graph::Direction;
use crate::engine::meter::{Halt, Meter};
use crate::engine::parallel::each_task;

/// The most heads in a batch, and chunks in its index.
const BATCH: [usize; 2] = [1 << 19, 1 << 17];
/// The chunks of a batch as they are made and when sorted, its rows, and what is struck out.
const BATCH_BYTES: usize = 8 << 20;

/// Steps for each head, for each tail and batch, and for each pair of a head and a tail.
const STEPS_PER_HEAD: f64 = 48.0;
const STEPS_PER_TAIL: f64 = 48.0;
const STEPS_PER_PAIR: f64 = 1.0 / 320.0;

/// Where to meet.
pub(super) struct Halves {
    layer: usize,
    /// Its words, the costliest first, so that no core is left alone with a long one.
    middles: Vec<Word>,
    /// About what the count will cost.
    pub(super) steps: f64,
}

impl Halves {
    /// Picks the cheapest layer, given the walks from the begin word and those from the end word.
    /// None if the ladders are too short to have two halves.
    pub(super) fn plan(heads: &Weights, tails: &Weights) -> Option<Self> {
        let (last, heads_per_batch) = (heads.region.last_layer, BATCH[0] as f64 / 2.0);
        let costs = |layer: usize| {
            let nodes = heads.walks.dag.layer(layer).zip(tails.walks.dag.layer(last - layer));
            nodes.map(move |(node, turned)| {
                let word = heads.walks.word(node);
                let (heads, tails) = (heads.totals[node as usize], tails.totals[turned as usize]);
                let for_each_tail =
                    STEPS_PER_TAIL * (heads / heads_per_batch).ceil() + STEPS_PER_PAIR * heads;
                (STEPS_PER_HEAD * heads + for_each_tail * tails, word)
            })
        };
        let totals =
            (2..last - 1).map(|layer| (costs(layer).map(|cost| cost.0).sum::<f64>(), layer));
        let (steps, layer) = totals.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let mut costs: Vec<_> = costs(layer).filter(|cost| cost.0 > 0.0).collect();
        costs.sort_by(|a, b| b.0.total_cmp(&a.0));
        Some(Self { layer, middles: costs.into_iter().map(|cost| cost.1).collect(), steps })
    }

    /// A small `room` makes the batches smaller. More cores help only as far as their memory fits.
    pub(super) fn count(
        &self,
        region: &Region,
        room: usize,
        meter: &dyn Meter,
    ) -> Result<u128, Halt> {
        let shrink = (2 * BATCH_BYTES).div_ceil(room.max(BATCH_BYTES / 16));
        let batch = BATCH.map(|most| most / shrink);
        let bytes = 32 * region.len() + (BATCH_BYTES / shrink).min(self.steps as usize);
        let count = |counter: &mut Counter, task: usize, meter: &dyn Meter| {
            counter.add_through(region, self.middles[task], batch, meter)
        };
        let start = || Counter::new(region, self.layer);
        let counters = each_task(self.middles.len(), [bytes, room], meter, start, count)?;
        Ok(counters.iter().map(|counter| counter.total).sum())
    }
}

struct Counter {
    indexer: Indexer,
    index: HeadIndex,
    /// For each word, its row of the index.
    row_of: Vec<Range<u32>>,
    tails: Trail,
    /// A bit for each head that goes with the tail so far.
    left: Vec<u64>,
    /// The bits that were cleared, in order.
    struck: Vec<Chunk>,
    /// For each height of the tail, the size of `struck` and the heads left after its word.
    marks: Vec<(usize, u32)>,
    total: u128,
}

impl Counter {
    fn new(region: &Region, layer: usize) -> Self {
        let height = region.last_layer - layer;
        Self {
            indexer: Indexer::new(region, layer),
            index: HeadIndex::default(),
            row_of: vec![0..0; region.len()],
            tails: Trail::new(region, Direction::Forward, 0, height),
            left: Vec::new(),
            struck: Vec::new(),
            marks: vec![(0, 0); height + 1],
            total: 0,
        }
    }

    /// Counts the ladders that have `middle` in the middle layer.
    fn add_through(
        &mut self,
        region: &Region,
        middle: Word,
        batch: [usize; 2],
        meter: &dyn Meter,
    ) -> Result<(), Halt> {
        self.indexer.start(region, middle);
        loop {
            let is_last = self.indexer.fill(region, &mut self.index, batch, meter, |_| {})?;
            if self.index.count > 0 {
                self.index
                    .rows
                    .iter()
                    .for_each(|(word, row)| self.row_of[*word as usize] = row.clone());
                self.tails.restart(region, middle);
                self.add_tails(region, meter)?;
                self.index.rows.iter().for_each(|(word, _)| self.row_of[*word as usize] = 0..0);
            }
            if is_last {
                return Ok(());
            }
        }
    }

    fn add_tails(&mut self, region: &Region, meter: &dyn Meter) -> Result<(), Halt> {
        let Self { index, row_of, tails, left, struck, marks, total, .. } = self;
        index.select_all(left);
        struck.clear();
        marks[tails.top] = (0, index.count as u32);
        let mut descends = true;
        while let Some(height) = tails.place_next(region, descends) {
            let ((kept, mut count), word) = (marks[height + 1], tails.path[height]);
            struck.drain(kept..).for_each(|(at, bits)| left[at as usize] |= bits);
            let mut strike = |word: Word| {
                let chunks = index.chunks(&row_of[word as usize]);
                for &(at, bits) in chunks {
                    let hit = left[at as usize] & bits;
                    if hit != 0 {
                        left[at as usize] ^= hit;
                        count -= hit.count_ones();
                        struck.push((at, hit));
                    }
                }
                tails.cost += 1 + 2 * chunks.len();
            };
            strike(word);
            if region.no_shortcuts {
                region.steps(Direction::Backward).each_from(word, strike);
            }
            marks[height] = (struck.len(), count);
            descends = height > 1 && count > 0;
            if height == 1 {
                *total += u128::from(count);
            }
            if tails.cost >= 4096 {
                meter.spend(std::mem::take(&mut tails.cost))?;
            }
        }
        Ok(())
    }
}
