//! The sizes of basins, for 256 peaks at once.
//!
//! Each word gets a bit for each peak that it is on or can climb to. The bits flow down from the
//! peaks, in order of rank, and only the words that get one are read. So many small basins cost
//! their sizes, and many large ones a pass over the words for each 256.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::terrain::{Rank, Terrain};
use crate::engine::id_lists::IdLists;
use crate::engine::meter::{Halt, Meter};

const AT_ONCE: usize = 256;

/// A bit for each of the peaks in hand.
type PeakSet = [u64; AT_ONCE / 64];

const NO_PEAKS: PeakSet = [0; AT_ONCE / 64];

fn union(a: PeakSet, b: PeakSet) -> PeakSet {
    std::array::from_fn(|at| a[at] | b[at])
}

/// For each of `peaks`, how many words are on it or have an uphill ladder to it.
pub(super) fn basin_sizes(
    terrain: &Terrain,
    peaks: &IdLists,
    meter: &dyn Meter,
) -> Result<Vec<usize>, Halt> {
    let members = terrain.members(meter)?;
    meter.hold(8 * peaks.len())?;
    meter.peak(52 * terrain.len() + 40 * terrain.group_count)?;
    let mut flood = Flood {
        terrain,
        members,
        of_word: vec![NO_PEAKS; terrain.len()],
        of_group: vec![NO_PEAKS; terrain.group_count],
        is_entered: vec![false; terrain.group_count],
        queue: Queue { has_had: vec![false; terrain.len()], heap: BinaryHeap::new() },
    };
    let mut sizes = Vec::with_capacity(peaks.len());
    while sizes.len() < peaks.len() {
        let batch = sizes.len()..peaks.len().min(sizes.len() + AT_ONCE);
        for (bit, peak) in batch.clone().enumerate() {
            for &rank in peaks.get(peak as u32) {
                flood.of_word[rank as usize][bit / 64] |= 1 << (bit % 64);
                flood.queue.push(rank);
            }
        }
        let counters = flood.run(meter)?;
        sizes.extend((0..batch.len()).map(|bit| counters.get(bit)));
    }
    Ok(sizes)
}

/// The words that are known to be in a basin, the highest first, each only once.
struct Queue {
    has_had: Vec<bool>,
    heap: BinaryHeap<Reverse<Rank>>,
}

impl Queue {
    fn push(&mut self, rank: Rank) {
        if !std::mem::replace(&mut self.has_had[rank as usize], true) {
            self.heap.push(Reverse(rank));
        }
    }
}

struct Flood<'a> {
    terrain: &'a Terrain,
    members: IdLists,
    of_word: Vec<PeakSet>,
    /// For each group, the peaks of its words that are uphill of the word in hand.
    of_group: Vec<PeakSet>,
    /// For each group, true once its lower words are queued. The first word to enter it is the
    /// highest, so no later one has more words below it.
    is_entered: Vec<bool>,
    queue: Queue,
}

impl Flood<'_> {
    /// Counts the words that have each bit, and leaves all as it was before the peaks were queued.
    fn run(&mut self, meter: &dyn Meter) -> Result<Counters, Halt> {
        let Self { terrain, members, of_word, of_group, is_entered, queue } = self;
        // The first `uphill` of the words that are `done` count in their groups.
        let (mut counters, mut done, mut uphill) = (Counters::default(), Vec::new(), 0);
        while let Some(Reverse(rank)) = queue.heap.pop() {
            meter.spend(64 + 8 * terrain.steps_per_word)?;
            done.push(rank);
            while terrain.is_uphill(rank, done[uphill]) {
                for group in terrain.groups(done[uphill]) {
                    of_group[group] = union(of_group[group], of_word[done[uphill] as usize]);
                }
                uphill += 1;
            }
            let linked = terrain.uphill_links(rank).map(|to| of_word[to as usize]);
            let grouped = terrain.groups(rank).map(|group| of_group[group]);
            of_word[rank as usize] = linked.chain(grouped).fold(of_word[rank as usize], union);
            counters.add(of_word[rank as usize]);

            let is_lower = |&from: &Rank| terrain.is_uphill(from, rank);
            terrain.links(rank).filter(is_lower).for_each(|from| queue.push(from));
            for group in terrain.groups(rank) {
                if !std::mem::replace(&mut is_entered[group], true) {
                    let lower = members.get(group as u32).iter().copied().take_while(is_lower);
                    lower.for_each(|from| queue.push(from));
                }
            }
        }
        for rank in done {
            (of_word[rank as usize], queue.has_had[rank as usize]) = (NO_PEAKS, false);
            for group in terrain.groups(rank) {
                (of_group[group], is_entered[group]) = (NO_PEAKS, false);
            }
        }
        Ok(counters)
    }
}

/// A binary counter for each peak. Entry `n` holds digit `n` of them all, so one addition counts a
/// word in every basin that it is in.
#[derive(Default)]
struct Counters([PeakSet; Rank::BITS as usize]);

impl Counters {
    fn add(&mut self, mut carry: PeakSet) {
        for digit in &mut self.0 {
            if carry == NO_PEAKS {
                break;
            }
            for (digit, carry) in digit.iter_mut().zip(&mut carry) {
                (*digit, *carry) = (*digit ^ *carry, *digit & *carry);
            }
        }
    }

    fn get(&self, bit: usize) -> usize {
        let digits = self.0.iter().rev().map(|digit| (digit[bit / 64] >> (bit % 64) & 1) as usize);
        digits.fold(0, |count, digit| 2 * count + digit)
    }
}
