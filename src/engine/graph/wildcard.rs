//! Groups the words that agree everywhere but at one position, as `h*t` does.
//!
//! A word's hash is the sum of a hash of each (position, letter), so leaving one position
//! out is a subtraction, and all the groups cost O(words x letters). Hashes only propose:
//! a word joins a group after its letters are compared with a member's.
//!
//! A group's words agree before its position, so they are near each other in sorted order.
//! The words are taken in blocks that no group spans, which keeps the hash table in cache.

use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::quality::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::id_lists::IdLists;
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::{self, StringList, WordId};

const NONE: WordId = WordId::MAX;
const SMALLEST_BLOCK: WordId = 2048;

/// Every group of two or more of `words`, which are distinct, sorted and equally long.
pub(super) fn groups(words: &StringList, meter: &dyn Meter) -> Result<IdLists, Halt> {
    if words.len() < 2 {
        return Ok(IdLists::default());
    }
    let hasher = RandomState::default();
    if words.text().is_ascii() {
        return group_rows(words.text().as_bytes(), words.len(), 0, &hasher, meter);
    }
    let mut letters = Vec::new();
    let mut clusters: HashMap<&str, u32> = HashMap::default();
    for word in words.iter() {
        meter.spend(16 * word.len())?;
        meter.peak(size_of_val(&letters[..]) + 64 * clusters.len())?;
        letters.extend(words::letters(word).map(|letter| {
            let mut chars = letter.chars();
            match (chars.next(), chars.next()) {
                (Some(only), None) => u32::from(only),
                _ => {
                    let unused = u32::from(char::MAX) + 1 + clusters.len() as u32;
                    *clusters.entry(letter).or_insert(unused)
                }
            }
        }));
    }
    drop(clusters);
    meter.hold(size_of_val(&letters[..]))?;
    // A cluster can start with another letter, and so sort among the words that have that one.
    group_rows(&letters, words.len(), 1, &hasher, meter)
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
            let groups = unmetered(|meter| groups(&words.iter().collect(), meter));
            assert_eq!(groups.len(), 5 * 7usize.pow(4));
            assert!(groups.iter().all(|group| group.len() == 7));
        }
    }

    #[test]
    fn equal_hashes_do_not_make_a_group() {
        let hasher = BuildHasherDefault::<AlwaysCollides>::default();
        let groups = unmetered(|meter| group_rows(b"catcotdoghat", 4, 0, &hasher, meter));
        assert_eq!(groups.iter().collect::<Vec<_>>(), [[0, 3], [0, 1]]);
    }
}
