//! Fills one component's square by bit-parallel breadth-first search.
//!
//! 256 searches run at once, one to a bit, so following a link is one OR for all of them. Each
//! distance is gathered a bit at a time in *planes*, which become bytes eight cells at once.

use foldhash::HashMap;

use crate::engine::graph::{Adjacency, IdLists};
use crate::engine::words::WordId;

const SOURCES: usize = 256;
type Mask = [u64; SOURCES / 64];

/// For each byte, its bits as the low bits of eight bytes.
const SPREAD: [u64; 256] = {
    let (mut table, mut at) = ([0; 256], 1);
    while at < 256 {
        table[at] = table[at / 2] << 8 | at as u64 & 1;
        at += 1;
    }
    table
};

fn or(a: Mask, b: Mask) -> Mask {
    std::array::from_fn(|at| a[at] | b[at])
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
    let gather = |front: &[Mask], at: usize| {
        inputs
            .get(at as u32)
            .iter()
            .fold(Mask::default(), |all, &from| or(all, front[from as usize]))
    };
    for first in (0..size).step_by(SOURCES) {
        let width = SOURCES.min(size - first);
        let (mut front, mut all) = (vec![Mask::default(); inputs.len()], Mask::default());
        for source in 0..width {
            front[first + source][source / 64] = 1 << (source % 64);
            all = or(all, front[first + source]);
        }
        let (mut seen, mut next) = (front.clone(), front.clone());
        let mut planes: Vec<Vec<Mask>> = Vec::new();
        for steps in 1usize.. {
            (size..inputs.len()).for_each(|group| front[group] = gather(&front, group));
            let mut grew = false;
            for (word, (seen, next)) in seen.iter_mut().zip(&mut next).take(size).enumerate() {
                let reached = if *seen == all { *seen } else { gather(&front, word) };
                *next = std::array::from_fn(|at| reached[at] & !seen[at]);
                *seen = or(*seen, *next);
                grew |= *next != Mask::default();
            }
            if !grew {
                break;
            } else if steps > u8::MAX.into() {
                return false;
            }
            planes.resize_with(1 + steps.ilog2() as usize, || vec![Mask::default(); size]);
            for (_, plane) in planes.iter_mut().enumerate().filter(|(bit, _)| steps >> bit & 1 == 1)
            {
                plane.iter_mut().zip(&next).for_each(|(mask, &new)| *mask = or(*mask, new));
            }
            std::mem::swap(&mut front, &mut next);
        }
        for (word, row) in cells.chunks_exact_mut(size).enumerate() {
            let mut eights = [0u64; SOURCES / 8];
            for (bit, plane) in planes.iter().enumerate() {
                let bytes = plane[word].map(u64::to_le_bytes);
                let spread =
                    bytes.as_flattened().iter().map(|&byte| SPREAD[usize::from(byte)] << bit);
                eights.iter_mut().zip(spread).for_each(|(eight, bits)| *eight |= bits);
            }
            row[first..][..width]
                .copy_from_slice(&eights.map(u64::to_le_bytes).as_flattened()[..width]);
        }
    }
    true
}
