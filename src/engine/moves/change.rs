//! The standard move: one letter changes. Its groups are the words that agree everywhere but at
//! one position, as those that fit `h*t` do.
//!
//! A word's hash is the sum of a hash of each (position, letter), so leaving one position
//! out is a subtraction, and all the groups cost O(words x letters). Hashes only propose:
//! a word joins a group after its letters are compared with a member's.
//!
//! A group's words agree before its position, so they are near each other in sorted order.
//! The words are taken in blocks that no group spans, which keeps the hash table in cache.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::Move;
use crate::engine::id_lists::IdLists;
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::{StringList, WordId, letter_codes, letter_count, letters};

const NONE: WordId = WordId::MAX;
const SMALLEST_BLOCK: WordId = 2048;

pub(super) struct Change;

impl Move for Change {
    fn groups(
        &self,
        words: &StringList,
        _: &StringList,
        meter: &dyn Meter,
    ) -> Result<IdLists, Halt> {
        let hasher = RandomState::default();
        if words.len() < 2 {
            Ok(IdLists::default())
        } else if words.text().is_ascii() {
            group_rows(words.text().as_bytes(), words.len(), 0, &hasher, meter)
        } else {
            // A cluster can start with another letter, and so sort among the words that have it.
            group_rows(&letter_codes(words.iter(), meter)?, words.len(), 1, &hasher, meter)
        }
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

/// `letters` holds `count` rows of equal width, one for each word. Between two rows that
/// share their first n letters, all rows share the first n - `slack`.
fn group_rows<L: Copy + Eq + Hash>(
    letters: &[L],
    count: usize,
    slack: usize,
    hasher: &impl BuildHasher,
    meter: &dyn Meter,
) -> Result<IdLists, Halt> {
    let width = letters.len() / count;
    let row = |id: WordId| &letters[id as usize * width..][..width];
    let term = |position: usize, letter: L| hasher.hash_one((position as u32, letter));
    let working_memory = 32 * count;

    meter.spend(letters.len())?;
    meter.peak(working_memory)?;
    let sum = |word: &[L]| {
        let terms = word.iter().enumerate().map(|(at, &l)| term(at, l));
        terms.fold(0, u64::wrapping_add)
    };
    let sums: Vec<u64> = letters.chunks_exact(width).map(sum).collect();

    let mut groups = IdLists::default();
    // Each group is a chain through `next`, from its first word.
    let mut next = vec![NONE; count];
    let mut shared: Vec<WordId> = Vec::new();
    for position in 0..width {
        meter.spend(8 * count)?;
        let hash = |id: WordId| sums[id as usize].wrapping_sub(term(position, row(id)[position]));
        let head = |id: WordId| &row(id)[..position.saturating_sub(slack)];
        for block in blocks(count as WordId, |a, b| head(a) == head(b)) {
            let mut firsts: HashTable<WordId> = HashTable::with_capacity(block.len());
            for id in block {
                let word = row(id);
                let matches = |&other: &WordId| {
                    let other = row(other);
                    word[..position] == other[..position]
                        && word[position + 1..] == other[position + 1..]
                };
                match firsts.entry(hash(id), matches, |&id| hash(id)) {
                    Entry::Vacant(vacant) => drop(vacant.insert(id)),
                    Entry::Occupied(first) => {
                        let first = *first.get();
                        let second = std::mem::replace(&mut next[first as usize], id);
                        next[id as usize] = second;
                        if second == NONE {
                            shared.push(first);
                        }
                    }
                }
            }
        }
        let before = groups.memory();
        for mut id in shared.drain(..) {
            groups.push(std::iter::from_fn(|| {
                let link = next.get_mut(id as usize)?;
                Some(std::mem::replace(&mut id, std::mem::replace(link, NONE)))
            }));
        }
        meter.hold(groups.memory() - before)?;
        meter.peak(working_memory)?;
    }
    Ok(groups)
}

/// Splits the ids below `count`, only ever between two that are not `alike`.
fn blocks(
    count: WordId,
    alike: impl Fn(WordId, WordId) -> bool,
) -> impl Iterator<Item = std::ops::Range<WordId>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        // `inside` is alike `anchor`, and `end` is not or is past the last.
        let anchor = (start < count).then(|| (start + SMALLEST_BLOCK).min(count - 1))?;
        let (mut inside, mut end) = (anchor, count);
        while end - inside > 1 {
            let middle = inside.midpoint(end);
            *(if alike(anchor, middle) { &mut inside } else { &mut end }) = middle;
        }
        Some(std::mem::replace(&mut start, end)..end)
    })
}

#[cfg(test)]
mod tests {
    use std::hash::{BuildHasherDefault, Hasher};

    use super::*;
    use crate::engine::meter::unmetered;

    #[derive(Default)]
    struct AlwaysCollides;

    impl Hasher for AlwaysCollides {
        fn finish(&self) -> u64 {
            7
        }

        fn write(&mut self, _: &[u8]) {}
    }

    #[test]
    fn no_group_is_split_between_blocks() {
        let ascii = ["a", "b", "c", "d", "e", "f", "g"];
        // "qz" sorts before "q\u{308}", and "q中" after it.
        let clusters = ["q", "q\u{308}", "z", "z\u{308}", "中", "a", "é"];
        for alphabet in [ascii, clusters] {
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
    fn equal_hashes_do_not_make_a_group() {
        let hasher = BuildHasherDefault::<AlwaysCollides>::default();
        let groups = unmetered(|meter| group_rows(b"catcotdoghat", 4, 0, &hasher, meter));
        assert_eq!(groups.iter().collect::<Vec<_>>(), [[0, 3], [0, 1]]);
    }
}
