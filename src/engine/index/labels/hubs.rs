//! A word's hubs past the roots: a list in order of rank, which is merged four at a time.

/// Each entry has a hub's rank in its high bits, and the half steps to it in its low bits. A list
/// fills up its last block with copies of its last entry.
pub(super) type Block = [u32; LANES];

pub(super) const LANES: usize = 4;
/// The sum of two distances fits in as many bits.
const DISTANCE_BITS: u32 = 10;
const DISTANCE: u32 = (1 << DISTANCE_BITS) - 1;

pub(super) fn entry(rank: usize, half_steps: u32) -> u32 {
    (rank as u32) << DISTANCE_BITS | half_steps
}

/// The fewest half steps through a hub that both lists have, or `best` if that is less.
///
/// Take an entry of one list, less an entry of the other whose distance is negated. With the same
/// hub that is the sum of the distances, and with any other it is too large. So all the pairs of
/// two blocks are tried with no branch, in a few vector instructions.
#[inline(never)]
pub(super) fn least_sum(one: &[Block], other: &[Block], mut best: u32) -> u32 {
    let (mut at, mut other_at) = (0, 0);
    while let (Some(a), Some(b)) = (one.get(at), other.get(other_at)) {
        let negated = b.map(|entry| entry - 2 * (entry & DISTANCE));
        let mut is_better = [0u32; LANES];
        for turn in 0..LANES {
            for lane in 0..LANES {
                let sum = a[lane].wrapping_sub(negated[(lane + turn) % LANES]);
                is_better[lane] |= u32::from(sum < best).wrapping_neg();
            }
        }
        if is_better.iter().fold(0, |any, lane| any | lane) != 0 {
            best = least_of_blocks(a, &negated);
        }
        at += usize::from(a[LANES - 1] <= b[LANES - 1] | DISTANCE);
        other_at += usize::from(b[LANES - 1] <= a[LANES - 1] | DISTANCE);
    }
    best
}

#[cold]
#[inline(never)]
fn least_of_blocks(block: &Block, negated: &Block) -> u32 {
    block.iter().flat_map(|a| negated.map(|b| a.wrapping_sub(b))).fold(u32::MAX, u32::min)
}
