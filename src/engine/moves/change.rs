//! The standard move: one letter changes. Its groups are the words that agree everywhere but at
//! one position, as those that fit `h*t` do.
//!
//! A word's *key* is the sum of its letters, each times a random weight for its position. So leaving
//! one position out is a subtraction, and all the groups cost O(words x letters). Keys only propose:
//! the letters decide.
//!
//! A group's words agree before its position, so they are near each other in sorted order. The work
//! is cut into parts that no group spans, and each part's hash table stays in the cache.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::RandomState;

use super::Move;
use crate::engine::id_lists::IdLists;
use crate::engine::meter::{Halt, Meter};
use crate::engine::parallel::{PART, each_part};
use crate::engine::words::{StringList, WordId, letter_codes, letter_count, letters};

pub(super) struct Change;

impl Move for Change {
    fn groups(
        &self,
        words: &StringList,
        _: &StringList,
        meter: &dyn Meter,
    ) -> Result<IdLists, Halt> {
        if words.len() < 2 {
            return Ok(IdLists::default());
        }
        if words.text().is_ascii() {
            return Rows::new(words.text().as_bytes(), words.len(), meter)?.groups(None, meter);
        }
        // A cluster's code does not sort as its text does, so the rows get an order of their own.
        let codes = letter_codes(words.iter(), meter)?;
        let width = codes.len() / words.len();
        let row = |&id: &WordId| &codes[id as usize * width..][..width];
        let mut ids: Vec<WordId> = (0..words.len() as WordId).collect();
        if ids.is_sorted_by_key(row) {
            return Rows::new(&codes, words.len(), meter)?.groups(None, meter);
        }
        meter.spend(32 * words.len())?;
        meter.hold(4 * (codes.len() + words.len()))?;
        ids.sort_unstable_by_key(row);
        let sorted: Vec<u32> = ids.iter().flat_map(row).copied().collect();
        Rows::new(&sorted, words.len(), meter)?.groups(Some(&ids), meter)
    }

    fn joins(&self, a: &str, b: &str) -> bool {
        if a.is_ascii() && b.is_ascii() {
            return a.len() == b.len() && differ_once(a.bytes(), b.bytes());
        }
        differ_once(letters(a), letters(b)) && letter_count(a) == letter_count(b)
    }

    /// The Hamming distance.
    fn least_steps(&self, a: &[u32], b: &[u32]) -> usize {
        a.iter().zip(b).filter(|(a, b)| a != b).count()
    }
}

fn differ_once<T: PartialEq>(a: impl Iterator<Item = T>, b: impl Iterator<Item = T>) -> bool {
    a.zip(b).filter(|(a, b)| a != b).take(2).count() == 1
}

/// Distinct words of one length, in order, as rows of letters.
struct Rows<'a, L> {
    letters: &'a [L],
    weights: Vec<u64>,
    keys: Vec<u64>,
    /// How many first letters each row shares with the one before. A 0 follows the last.
    shared: Vec<u32>,
    hasher: RandomState,
}

/// A position, and rows that make whole groups at it.
type Part = (usize, Vec<Range<usize>>);

impl<'a, L: Copy + Ord + Into<u64> + Sync> Rows<'a, L> {
    fn new(letters: &'a [L], count: usize, meter: &dyn Meter) -> Result<Self, Halt> {
        meter.spend(letters.len())?;
        meter.peak(32 * count)?;
        let (width, hasher) = (letters.len() / count, RandomState::default());
        let weights = (0..width).map(|at| hasher.hash_one(at) | 1).collect();
        Self { letters, weights, keys: Vec::new(), shared: Vec::new(), hasher }
            .with_keys(count, meter)
    }

    fn with_keys(self, count: usize, meter: &dyn Meter) -> Result<Self, Halt> {
        let (mut keys, mut shared) = (vec![0; count], vec![0; count + 1]);
        let in_part = (16 * PART / self.weights.len()).clamp(1, PART);
        let fill = |(part, (keys, shared)): (usize, (&mut [u64], &mut [u32]))| {
            for ((key, shared), at) in keys.iter_mut().zip(shared).zip(part * in_part..) {
                let terms = self.row(at).iter().zip(&self.weights);
                *key = terms.fold(0u64, |sum, (&l, w)| sum.wrapping_add(w.wrapping_mul(l.into())));
                let before = at.checked_sub(1).map_or(&[][..], |before| self.row(before));
                *shared =
                    before.iter().zip(self.row(at)).take_while(|(a, b)| a == b).count() as u32;
            }
        };
        let parts = keys.chunks_mut(in_part).zip(shared.chunks_mut(in_part)).enumerate();
        each_part(parts, in_part.min(count) * self.weights.len(), meter, fill, Ok)?;
        Ok(Self { keys, shared, ..self })
    }

    #[inline]
    fn row(&self, at: usize) -> &'a [L] {
        &self.letters[at * self.weights.len()..][..self.weights.len()]
    }

    /// A row's id is its place, unless `ids` has another.
    fn groups(&self, ids: Option<&[WordId]>, meter: &dyn Meter) -> Result<IdLists, Halt> {
        let (count, mut parts, mut groups) = (self.keys.len(), Vec::new(), IdLists::default());
        for position in 0..self.weights.len() {
            meter.spend(count)?;
            self.cut(position, &mut parts);
        }
        let (steps, find) =
            (6 * self.letters.len() / parts.len(), |part| self.groups_in(&part, ids));
        each_part(parts.into_iter(), steps, meter, find, |found| {
            meter.hold(found.memory())?;
            groups.append(&found);
            meter.peak(32 * count)
        })?;
        Ok(groups)
    }

    /// A *block* is all the rows that agree before `position`. Small blocks are joined into a part,
    /// and a large one is cut by what follows the position.
    fn cut(&self, position: usize, parts: &mut Vec<Part>) {
        let (count, mut start) = (self.keys.len(), 0);
        let starts_block = |&shared: &u32| (shared as usize) < position;
        while start < count {
            let last = (start + PART).min(count) - 1;
            let end = self.shared[last + 1..]
                .iter()
                .position(starts_block)
                .map_or(count, |n| last + 1 + n);
            let mut small = start..end;
            if small.len() > 2 * PART {
                small.end =
                    start + self.shared[start..=last].iter().rposition(starts_block).unwrap_or(0);
                self.cut_block(position, small.end..end, parts);
            }
            parts.extend((!small.is_empty()).then(|| (position, vec![small])));
            start = end;
        }
    }

    /// A *run* is the rows of a block that agree at `position` too. Each is sorted by its tails, so
    /// a part can take the same span of tails from every run.
    fn cut_block(&self, position: usize, block: Range<usize>, parts: &mut Vec<Part>) {
        const SAMPLES: usize = 8;
        let later = (block.start + 1..block.end).filter(|&at| self.shared[at] as usize == position);
        let starts: Vec<usize> =
            [block.start].into_iter().chain(later).chain([block.end]).collect();
        let mut runs: Vec<_> = starts.windows(2).map(|run| run[0]..run[1]).collect();
        if runs.len() == 1 {
            return;
        }
        let tail = |at: usize| &self.row(at)[position + 1..];
        let size = PART.max(32 * runs.len());
        let mut sample: Vec<_> = block.step_by(size / SAMPLES).map(tail).collect();
        sample.sort_unstable();
        for limit in sample.into_iter().step_by(SAMPLES).skip(1) {
            let take = |run: &mut Range<usize>| {
                let (first, mut high) = (run.start, run.end);
                while run.start < high {
                    let middle = run.start.midpoint(high);
                    if tail(middle) < limit { run.start = middle + 1 } else { high = middle }
                }
                first..high
            };
            parts.push((position, runs.iter_mut().map(take).collect()));
        }
        parts.push((position, runs));
    }

    /// Whether a row is in a group is a coin toss, so nothing here branches on it.
    fn groups_in(&self, (position, ranges): &Part, ids: Option<&[WordId]>) -> IdLists {
        #[derive(Clone, Copy, Default)]
        struct Member {
            key: u64,
            row: u32,
            /// The member before it in its group. Member 0 stands for none.
            before: u32,
        }
        let (position, weight) = (*position, self.weights[*position]);
        let mut members = vec![Member::default(); 1 + ranges.iter().map(Range::len).sum::<usize>()];
        let mut count = 1;
        for range in ranges {
            let width = self.weights.len();
            let rows = self.letters[range.start * width..].chunks_exact(width).zip(range.clone());
            let facts = self.keys[range.clone()].iter().zip(self.shared[range.start..].windows(2));
            for ((row, at), (key, shared)) in rows.zip(facts) {
                let key = key.wrapping_sub(weight.wrapping_mul(row[position].into()));
                members[count] = Member { key, row: at as u32, before: 0 };
                // A row that is alone in its block is in no group.
                count += usize::from(shared[0].max(shared[1]) as usize >= position);
            }
        }
        let differ = |a: Member, b: Member| {
            let [a, b] = [a, b].map(|member| self.row(member.row as usize));
            a[..position] != b[..position] || a[position + 1..] != b[position + 1..]
        };
        // Open addressing. A slot has the latest member of its group, and only that has a size.
        let (mut slots, mut sizes) =
            (vec![0u32; (4 * count).next_power_of_two()], vec![0u32; count]);
        let mask = slots.len() - 1;
        for at in 1..count {
            let member = members[at];
            let mut slot = self.hasher.hash_one(member.key) as usize & mask;
            let before = loop {
                let other = slots[slot] as usize;
                let key =
                    std::hint::select_unpredictable(other == 0, member.key, members[other].key);
                if key == member.key && (other == 0 || !differ(members[other], member)) {
                    break other;
                }
                slot = (slot + 1) & mask;
            };
            (slots[slot], members[at].before) = (at as u32, before as u32);
            sizes[at] = 1 + std::mem::take(&mut sizes[before]);
        }
        let mut found = 0;
        for (at, &size) in sizes.iter().enumerate() {
            slots[found] = at as u32;
            found += usize::from(size > 1);
        }
        let mut groups = IdLists::with_capacity(found, count);
        for &last in &slots[..found] {
            let mut at = last;
            groups.push((0..sizes[last as usize]).map(|_| {
                let Member { row, before, .. } = members[at as usize];
                at = before;
                ids.map_or(row, |ids| ids[row as usize])
            }));
        }
        groups
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::meter::unmetered;

    #[test]
    fn no_group_is_split_between_parts() {
        let ascii = ["a", "b", "c", "d", "e", "f", "g"];
        // "qz" sorts before "q\u{308}", and "q中" after it.
        let clusters = ["q", "q\u{308}", "z", "z\u{308}", "中", "a", "é"];
        let wide = ["a", "é", "ж", "中", "한", "😀", "z"];
        for alphabet in [ascii, clusters, wide] {
            let spell = |n: usize| (0..5).map(|at| alphabet[n / 7usize.pow(at) % 7]).collect();
            let mut words: Vec<String> = (0..7usize.pow(5)).map(spell).collect();
            words.sort();
            let groups = unmetered(|meter| {
                Change.groups(&words.iter().collect(), &StringList::new(), meter)
            });
            assert_eq!(groups.len(), 5 * 7usize.pow(4));
            assert!(groups.iter().all(|group| group.len() == 7));
        }
    }

    #[test]
    fn a_cluster_changes_as_one_letter() {
        assert!(
            Change.joins("a🇫🇷", "ab") && !Change.joins("äb", "abc") && !Change.joins("ab", "ab")
        );
    }

    #[test]
    fn equal_keys_do_not_make_a_group() {
        let groups = unmetered(|meter| {
            let rows = Rows::new(b"catcotdoghat", 4, meter)?;
            let rows = Rows { weights: vec![0; 3], ..rows };
            rows.with_keys(4, meter)?.groups(None, meter)
        });
        assert_eq!(groups.iter().collect::<Vec<_>>(), [[3, 0], [1, 0]]);
    }
}
