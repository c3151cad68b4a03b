//! Sorts loose words, as plain numbers and in parts that fit the cache.
//!
//! A word's *key* has its first bytes in its high bits, and its place in the list in its low bits.
//! Bytes are numbered among those that the list uses, so a small alphabet fits whole words in.

use super::string_list::StringList;
use crate::engine::meter::{Halt, Meter};
use crate::engine::parallel::{PART, each_part};

/// The keys of one part agree in this many of their highest bits.
const PART_BITS: u32 = 12;
/// What sorting takes besides a sorted copy of the words.
pub(in crate::engine) const SORTING_BYTES_PER_WORD: usize = 16;

struct Keys<'a> {
    words: &'a StringList,
    /// 0 stands for the end of a word.
    codes: [u8; 256],
    /// The byte of each code.
    used: Vec<u8>,
    code_bits: u32,
    bytes: usize,
}

impl<'a> Keys<'a> {
    fn new(words: &'a StringList) -> Self {
        let (mut codes, mut used) = ([0u8; 256], vec![0]);
        words.text().bytes().for_each(|byte| codes[usize::from(byte)] = 1);
        for (code, byte) in codes.iter_mut().zip(0..=u8::MAX).filter(|(code, _)| **code > 0) {
            *code = used.len() as u8;
            used.push(byte);
        }
        let code_bits = (used.len() - 1).max(1).ilog2() + 1;
        let bytes = ((words.len() as u64 | 1).leading_zeros() / code_bits) as usize;
        Self { words, codes, used, code_bits, bytes }
    }

    fn place_bits(&self) -> u32 {
        u64::BITS - self.bytes as u32 * self.code_bits
    }

    fn of(&self, place: usize) -> u64 {
        let head = self.words.bytes(place).iter().take(self.bytes);
        let unused = u64::BITS - head.len() as u32 * self.code_bits;
        let head = head
            .fold(0, |key, &byte| key << self.code_bits | u64::from(self.codes[usize::from(byte)]));
        head.unbounded_shl(unused) | place as u64
    }

    /// Sorts `keys`, and shows `visit` each distinct word and its places.
    fn sort(&self, keys: &mut [u64], mut visit: impl FnMut(&str, &[u64])) {
        let (place_bits, mut spelled) = (self.place_bits(), [0; 64]);
        keys.sort_unstable();
        for tied in keys.chunk_by_mut(|a, b| (a ^ b) >> place_bits == 0) {
            let head = tied[0] >> place_bits << place_bits;
            tied.iter_mut().for_each(|key| *key ^= head);
            if head.trailing_zeros() >= place_bits + self.code_bits {
                // The whole word is in the key. Reading the list would miss the cache twice.
                let (mut rest, mut size) = (head, 0);
                while rest != 0 {
                    spelled[size] = self.used[(rest >> (u64::BITS - self.code_bits)) as usize];
                    (rest, size) = (rest << self.code_bits, size + 1);
                }
                visit(str::from_utf8(&spelled[..size]).expect("it was a word"), tied);
                continue;
            }
            let word = |&place: &u64| self.words.get(place as usize);
            tied.sort_unstable_by_key(word);
            tied.chunk_by(|a, b| word(a) == word(b)).for_each(|same| visit(word(&same[0]), same));
        }
    }
}

/// Shows `observe` each distinct word, in code-point order, with the highest of its `scores`.
///
/// `observe` is dynamic, so that the sort and its threads are compiled once for all callers.
pub(super) fn each_sorted(
    words: &StringList,
    scores: &[f64],
    meter: &dyn Meter,
    observe: &mut dyn FnMut(&str, Option<f64>),
) -> Result<(), Halt> {
    meter.peak(words.memory() + size_of_val(scores) + SORTING_BYTES_PER_WORD * words.len())?;
    meter.spend(words.text().len())?;
    // Most word files are in order already, and the first few words tell of any other.
    if words.iter().is_sorted_by(|a, b| a < b) {
        for (place, word) in words.iter().enumerate() {
            meter.spend(32)?;
            observe(word, scores.get(place).copied().filter(|score| !score.is_nan()));
        }
        return Ok(());
    }
    let (scheme, mut keys) = (Keys::new(words), vec![0; words.len()]);
    let fill = |(part, keys): (usize, &mut [u64])| {
        keys.iter_mut().zip(part * PART..).for_each(|(key, place)| *key = scheme.of(place));
    };
    each_part(keys.chunks_mut(PART).enumerate(), 4 * PART.min(words.len()), meter, fill, Ok)?;

    let parts = partition(&mut keys);
    let steps = 28 * words.len() / parts.len();
    let sort = |keys: &mut [u64]| {
        let (mut sorted, mut highest) = (StringList::with_capacity(keys.len(), 0), Vec::new());
        scheme.sort(keys, |word, places| {
            let given = places.iter().filter_map(|&place| scores.get(place as usize).copied());
            highest.extend((!scores.is_empty()).then(|| given.fold(f64::NAN, f64::max)));
            sorted.push(word);
        });
        (sorted, highest)
    };
    each_part(parts.into_iter(), steps, meter, sort, |(sorted, highest)| {
        for (at, word) in sorted.iter().enumerate() {
            observe(word, highest.get(at).copied().filter(|score| !score.is_nan()));
        }
        Ok(())
    })
}

/// Shows `visit` the places, in order, of each word that `words` has more than once.
#[cfg(feature = "wordfile")]
pub(crate) fn each_repeated(
    words: &StringList,
    meter: &dyn Meter,
    mut visit: impl FnMut(&[usize]),
) -> Result<(), Halt> {
    use std::hash::BuildHasher;

    meter.spend(words.text().len())?;
    if words.iter().is_sorted_by(|a, b| a < b) {
        return Ok(());
    }
    meter.peak(40 * words.len())?;
    // Here a key starts with a hash. That brings a word's places together without reading it again.
    let (hasher, place_bits) = (foldhash::fast::RandomState::default(), words.len().ilog2() + 1);
    let key = |(word, place): (&str, u64)| hasher.hash_one(word) << place_bits | place;
    let (mut keys, mut places): (Vec<u64>, _) =
        (words.iter().zip(0..).map(key).collect(), Vec::new());
    for part in partition(&mut keys) {
        meter.spend(32 * part.len())?;
        part.sort_unstable();
        for tied in part.chunk_by(|a, b| (a ^ b) >> place_bits == 0).filter(|tied| tied.len() > 1) {
            meter.spend(128 * tied.len())?;
            places.clear();
            places.extend(tied.iter().map(|key| (key & ((1 << place_bits) - 1)) as usize));
            places.sort_by_key(|&place| words.bytes(place));
            let same = places.chunk_by(|&a, &b| words.bytes(a) == words.bytes(b));
            same.filter(|same| same.len() > 1).for_each(&mut visit);
        }
    }
    Ok(())
}

/// Parts in order, each in no order within.
fn partition(keys: &mut Vec<u64>) -> Vec<&mut [u64]> {
    if keys.len() < 4 * PART {
        return vec![keys];
    }
    let part_of = |key: u64| (key >> (u64::BITS - PART_BITS)) as usize;
    let mut ends = [0; (1 << PART_BITS) + 1];
    keys.iter().for_each(|&key| ends[part_of(key) + 1] += 1);
    (1..ends.len()).for_each(|part| ends[part] += ends[part - 1]);
    for key in std::mem::replace(keys, vec![0; ends[1 << PART_BITS]]) {
        keys[ends[part_of(key)]] = key;
        ends[part_of(key)] += 1;
    }
    ends[..]
        .chunk_by(|a, b| a == b)
        .scan((&mut keys[..], 0), |(rest, start), ends| {
            rest.split_off_mut(..ends[0] - std::mem::replace(start, ends[0]))
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::engine::meter::unmetered;
    use crate::engine::mix::mix;

    fn sorted(words: &StringList, scores: &[f64]) -> Vec<(String, Option<f64>)> {
        let mut all = Vec::new();
        unmetered(|meter| {
            each_sorted(words, scores, meter, &mut |word, score| all.push((word.into(), score)))
        });
        all
    }

    #[test]
    fn words_come_as_a_sorted_map_has_them() {
        let heads = ["", "a-head-that-is-longer-than-any-key"];
        for (count, alphabet) in
            [(0, "a"), (1, "a"), (90, "a"), (70_000, "ab"), (70_000, "az09é中🇫")]
        {
            let letters: Vec<char> = alphabet.chars().collect();
            let word = |n: u64| {
                let tail =
                    (0..=mix(n, 99) % 26).map(|at| letters[mix(n, at) as usize % letters.len()]);
                heads[usize::from(n.is_multiple_of(9))].chars().chain(tail).collect::<String>()
            };
            let words: StringList = (0..count).map(word).collect();
            let scores: Vec<f64> = (0..count).map(|n| (mix(n, 7) % 100) as f64).collect();
            let mut expected = BTreeMap::new();
            for (word, &score) in words.iter().zip(&scores) {
                let highest = expected.entry(word.to_owned()).or_insert(Some(score));
                *highest = highest.map(|highest: f64| highest.max(score));
            }
            assert!(sorted(&words, &scores).into_iter().eq(expected), "{count} of {alphabet}");
        }
    }

    #[test]
    fn a_list_in_order_keeps_its_scores_and_loses_its_repeats() {
        let expected = [("a", Some(2.0)), ("b", None), ("c", None)].map(|(w, s)| (w.into(), s));
        let list = |text: &str| text.split(' ').collect::<StringList>();
        assert_eq!(sorted(&list("a b c"), &[2.0, f64::NAN]), expected);
        assert_eq!(sorted(&list("a a b c"), &[1.0, 2.0, f64::NAN]), expected);
    }
}
