//! Fills one component's square by bit-parallel breadth-first search.
//!
//! 256 searches run at once, one to a bit, so following a link is one OR for all of them. Each
//! counts its steps to a word in Gray code, where a step flips a single bit. A *plane* holds
//! that bit of all the counts.

use std::ops::{BitOr, BitXor, Range};

use foldhash::HashMap;

use crate::engine::graph::{Adjacency, IdLists};
use crate::engine::words::WordId;

const SOURCES: usize = 256;
type Mask = [u64; SOURCES / 64];
/// Search `s` has bit `s / 32` of byte `s % 32`, so one bit of every byte makes adjacent cells.
const MASK_BYTES: usize = SOURCES / 8;
const LOW_BITS: u64 = 0x0101_0101_0101_0101;
const ALL: Mask = [u64::MAX; SOURCES / 64];

#[inline(always)]
fn zip(a: Mask, b: Mask, join: impl Fn(u64, u64) -> u64) -> Mask {
    std::array::from_fn(|at| join(a[at], b[at]))
}

fn mask_of(source: usize) -> Mask {
    let (mut mask, byte) = (Mask::default(), source % MASK_BYTES);
    mask[byte / 8] = 1 << (byte % 8 * 8 + source / MASK_BYTES);
    mask
}

/// For each word of the component and then each of its large groups, the words and groups that
/// it is reached from, by those numbers.
fn inputs(adjacency: &Adjacency, members: &[WordId], columns: &[u32]) -> IdLists {
    let (mut inputs, mut groups, mut numbers) =
        (IdLists::default(), Vec::new(), HashMap::default());
    let column = |&id: &WordId| columns[id as usize];
    for &id in members {
        let through = adjacency.groups.get(id).iter().map(|&group| {
            *numbers.entry(group).or_insert_with(|| {
                groups.push(group);
                (members.len() + groups.len() - 1) as u32
            })
        });
        inputs.push(adjacency.links.get(id).iter().map(column).chain(through));
    }
    groups
        .into_iter()
        .for_each(|group| inputs.push(adjacency.members.get(group).iter().map(column)));
    inputs
}

/// Returns false if two of `members` are over 255 steps apart.
pub(super) fn square(
    adjacency: &Adjacency,
    members: &[WordId],
    columns: &[u32],
    cells: &mut [u8],
) -> bool {
    let (size, inputs) = (members.len(), inputs(adjacency, members, columns));
    for first in (0..size).step_by(SOURCES) {
        let sources = first..size.min(first + SOURCES);
        let Some(planes) = search(&inputs, size, sources.clone()) else { return false };
        for (word, row) in cells.chunks_exact_mut(size).enumerate() {
            let counts = decode(planes.iter().map(|plane| plane[word]));
            row[sources.clone()].copy_from_slice(&counts.as_flattened()[..sources.len()]);
        }
    }
    true
}

/// The planes of the searches from `sources`, lowest first, unless a count would pass a byte.
fn search(inputs: &IdLists, size: usize, sources: Range<usize>) -> Option<Vec<Vec<Mask>>> {
    let gather = |seen: &[Mask], at: u32, own: Mask| {
        inputs.get(at).iter().fold(own, |all, &from| zip(all, seen[from as usize], u64::bitor))
    };
    // A bit with no search has seen everything.
    let idle =
        (sources.len()..SOURCES).map(mask_of).fold(Mask::default(), |a, b| zip(a, b, u64::bitor));
    let mut seen = vec![idle; inputs.len()];
    for (source, word) in sources.enumerate() {
        seen[word] = zip(idle, mask_of(source), u64::bitor);
    }
    let (mut next, mut planes) = (seen.clone(), Vec::<Vec<Mask>>::new());
    let mut open: Vec<u32> = (0..size as u32).collect();
    for step in 1..=usize::from(u8::MAX) + 1 {
        (size..inputs.len()).for_each(|group| seen[group] = gather(&seen, group as u32, idle));
        planes.resize_with(1 + step.ilog2() as usize, || vec![Mask::default(); size]);
        let plane = &mut planes[step.trailing_zeros() as usize];
        // A word stays open for one step more than it needs, which leaves it full in both buffers.
        open.retain(|&word| {
            let (at, before) = (word as usize, seen[word as usize]);
            plane[at] = zip(plane[at], before, |bits, seen| bits ^ !seen);
            next[at] = gather(&seen, word, before);
            before != ALL
        });
        if open.is_empty() {
            return Some(planes);
        }
        std::mem::swap(&mut seen, &mut next);
    }
    None
}

/// One word's bits of each plane, as a byte for each search.
fn decode(planes: impl DoubleEndedIterator<Item = Mask>) -> [[u8; 8]; SOURCES / 8] {
    let (mut counts, mut binary) = ([Mask::default(); 8], Mask::default());
    for gray in planes.rev() {
        binary = zip(binary, gray, u64::bitxor);
        for (bit, counts) in counts.iter_mut().enumerate() {
            *counts = zip(*counts, binary, |count, bits| count << 1 | bits >> bit & LOW_BITS);
        }
    }
    std::array::from_fn(|at| counts.as_flattened()[at].to_le_bytes())
}
