//! Breadth-first search from 256 words of one component at once.
//!
//! Each word has a mask with one bit for each search, set once that search has reached the word.
//! So following a link is one OR for all of them.

use foldhash::HashMap;

use crate::engine::graph::RuledGraph;
use crate::engine::id_lists::IdLists;
use crate::engine::words::WordId;

pub(crate) const SEARCHES: usize = 256;
pub(crate) type Mask = [u64; SEARCHES / 64];
const ALL: Mask = [u64::MAX; SEARCHES / 64];

#[inline(always)]
pub(crate) fn zip(a: Mask, b: Mask, join: impl Fn(u64, u64) -> u64) -> Mask {
    std::array::from_fn(|at| join(a[at], b[at]))
}

#[inline(always)]
pub(crate) fn union(a: Mask, b: Mask) -> Mask {
    zip(a, b, |a, b| a | b)
}

/// The bit of search `s`: bit `s / 32` of byte `s % 32`. So taking the same bit from every byte
/// gives 32 searches in a row, which the distance table writes as 32 cells in a row.
pub(crate) fn mask_of(search: usize) -> Mask {
    const BYTES: usize = SEARCHES / 8;
    let (mut mask, byte) = (Mask::default(), search % BYTES);
    mask[byte / 8] = 1 << (byte % 8 * 8 + search / BYTES);
    mask
}

/// Numbers the words by their places in the component, and its large groups after them.
pub(crate) struct BitParallelBfs {
    size: usize,
    neighbours: IdLists,
    reached: Vec<Mask>,
    next: Vec<Mask>,
    /// The words that some search has yet to reach.
    open: Vec<u32>,
}

impl BitParallelBfs {
    pub(crate) fn new(graph: RuledGraph, members: &[WordId], places: &[u32]) -> Self {
        let (adjacency, size) = (graph.adjacency(), members.len());
        let place = |&id: &WordId| graph.in_play(id).then(|| places[id as usize]);
        let (mut neighbours, mut groups, mut numbers) =
            (IdLists::default(), Vec::new(), HashMap::default());
        for &id in members {
            let own_groups = adjacency.groups.get(id).iter().map(|&group| {
                *numbers.entry(group).or_insert_with(|| {
                    groups.push(group);
                    (size + groups.len() - 1) as u32
                })
            });
            neighbours.push(adjacency.links.get(id).iter().filter_map(place).chain(own_groups));
        }
        for group in groups {
            neighbours.push(adjacency.members.get(group).iter().filter_map(place));
        }
        Self { size, neighbours, reached: Vec::new(), next: Vec::new(), open: Vec::new() }
    }

    /// For each word, its links and groups. Then for each group, its words.
    pub(crate) fn neighbours(&self) -> &IdLists {
        &self.neighbours
    }

    /// Starts a search from each of up to `SEARCHES` distinct places.
    pub(crate) fn start(&mut self, sources: impl ExactSizeIterator<Item = usize>) {
        // A bit with no search counts as having reached everything.
        let unused = (sources.len()..SEARCHES).map(mask_of).fold(Mask::default(), union);
        self.reached.clear();
        self.reached.resize(self.neighbours.len(), unused);
        sources
            .enumerate()
            .for_each(|(search, at)| self.reached[at] = union(unused, mask_of(search)));
        self.next.clone_from(&self.reached);
        self.open = (0..self.size as u32).collect();
    }

    /// Takes one step. Shows `visit` each word that needed it, with the searches that had not
    /// reached the word before. Returns false if there was none.
    #[inline]
    pub(crate) fn step(&mut self, mut visit: impl FnMut(usize, Mask)) -> bool {
        let Self { size, neighbours, reached, next, open } = self;
        let gather = |reached: &[Mask], at: u32, own: Mask| {
            let others = if own == ALL { &[] } else { neighbours.get(at) };
            others.iter().fold(own, |all, &other| union(all, reached[other as usize]))
        };
        for group in *size..neighbours.len() {
            reached[group] = gather(reached, group as u32, next[group]);
        }
        // A word stays open for one step more than it needs, which leaves it full in both buffers.
        let (now, after) = (&reached[..], &mut next[..]);
        open.retain(|&word| {
            let before = now[word as usize];
            visit(word as usize, zip(before, ALL, |a, b| a ^ b));
            after[word as usize] = gather(now, word, before);
            before != ALL
        });
        std::mem::swap(reached, next);
        !open.is_empty()
    }

    /// Fills `rows` with a row for each word: its steps from each of the first `width` words.
    /// Returns false if a distance passes a byte.
    pub(crate) fn fill_rows(&mut self, width: usize, rows: &mut [u8]) -> bool {
        (0..width).step_by(SEARCHES).all(|first| {
            let sources = first..width.min(first + SEARCHES);
            self.measure(sources.clone(), |word, steps| {
                rows[word * width..][sources.clone()].copy_from_slice(&steps[..sources.len()]);
            })
        })
    }

    /// Shows `visit` each place with its steps from each source, unless a distance passes a byte.
    ///
    /// Every search counts its steps to a word until it reaches it. The counters are in Gray code,
    /// where adding one flips a single bit. Bit `b` of all the counters of a word is one mask, in
    /// `bits[b]`, so a step costs one XOR for all 256.
    fn measure(
        &mut self,
        sources: impl ExactSizeIterator<Item = usize>,
        mut visit: impl FnMut(usize, &[u8]),
    ) -> bool {
        let (size, mut bits) = (self.size, Vec::<Vec<Mask>>::new());
        self.start(sources);
        let is_unfinished = (1..=usize::from(u8::MAX) + 1).all(|step| {
            bits.resize_with(1 + step.ilog2() as usize, || vec![Mask::default(); size]);
            let flipped = &mut bits[step.trailing_zeros() as usize][..];
            self.step(|word, pending| flipped[word] = zip(flipped[word], pending, |a, b| a ^ b))
        });
        for word in (0..size).take_while(|_| !is_unfinished) {
            visit(word, decode(bits.iter().map(|bit| bit[word])).as_flattened());
        }
        !is_unfinished
    }
}

/// One word's Gray code counters, lowest bit first, as a byte for each search.
fn decode(bits: impl DoubleEndedIterator<Item = Mask>) -> [[u8; 8]; SEARCHES / 8] {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    let (mut counts, mut binary) = ([Mask::default(); 8], Mask::default());
    for gray in bits.rev() {
        binary = zip(binary, gray, |a, b| a ^ b);
        for (bit, counts) in counts.iter_mut().enumerate() {
            *counts = zip(*counts, binary, |count, bits| count << 1 | bits >> bit & LOW_BITS);
        }
    }
    std::array::from_fn(|at| counts.as_flattened()[at].to_le_bytes())
}
