//! Sorted sets of words, and how loose words become them.

use std::collections::BTreeMap;

use super::letters::letter_count;
use super::string_list::StringList;
use crate::engine::meter::{Halt, Meter};

/// A word's rank in its set.
pub(crate) type WordId = u32;

/// Distinct words in code-point order, so that sorted ids are sorted words.
#[derive(Debug, Default)]
pub(crate) struct WordSet {
    words: StringList,
    /// One for each word, NaN for none; empty in a dictionary without scores.
    scores: Vec<f64>,
}

impl WordSet {
    /// The words of all `sets`, with ids of their own.
    pub(crate) fn union<'a>(
        sets: impl Iterator<Item = &'a Self>,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        let mut words = Unsorted::default();
        for set in sets {
            meter.spend(48 * set.len())?;
            meter.hold(set.words.memory() + size_of_val(&set.scores[..]))?;
            set.words.iter().zip(0..).for_each(|(word, id)| words.push(word, Some(set.score(id))));
        }
        meter.peak(words.sorting_memory())?;
        let mut union = Self::default();
        words.each_sorted(|word, score| union.push(word, score, words.is_scored()));
        Ok(union)
    }

    fn push(&mut self, word: &str, score: Option<f64>, is_scored: bool) {
        self.words.push(word);
        self.scores.extend(is_scored.then_some(score.unwrap_or(f64::NAN)));
    }

    pub(crate) fn len(&self) -> usize {
        self.words.len()
    }

    pub(crate) fn list(&self) -> &StringList {
        &self.words
    }

    #[inline]
    pub(crate) fn word(&self, id: WordId) -> &str {
        self.words.get(id as usize)
    }

    /// NaN if the word has none, which fails every comparison.
    #[inline]
    pub(crate) fn score(&self, id: WordId) -> f64 {
        self.scores.get(id as usize).copied().unwrap_or(f64::NAN)
    }

    /// The ids of the words that start with `head`, in order.
    pub(crate) fn starting_with(&self, head: &str) -> impl Iterator<Item = WordId> {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            if self.words.bytes(middle) < head.as_bytes() {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        (low as WordId..self.len() as WordId).take_while(move |&id| self.word(id).starts_with(head))
    }
}

/// Normalised words in any order, with repeats.
#[derive(Clone, Debug, Default)]
pub(crate) struct Unsorted {
    words: StringList,
    /// NaN for none. Ends at the last word that has one.
    scores: Vec<f64>,
}

/// A word's prefix, which settles most comparisons, and its place in the input.
type SortKey = (u64, usize);

/// The first eight bytes as a number that sorts as the words do. No word has a zero byte,
/// so only longer words can tie.
fn prefix(word: &str) -> u64 {
    let bytes = word.bytes().zip((0..8).rev());
    bytes.fold(0, |key, (byte, at)| key | u64::from(byte) << (8 * at))
}

impl Unsorted {
    /// A score that is not finite counts as none.
    pub(crate) fn push(&mut self, word: &str, score: Option<f64>) {
        if let Some(score) = score.filter(|score| score.is_finite()) {
            self.scores.resize(self.words.len(), f64::NAN);
            // Adding zero turns -0 into 0, so that equal scores have equal bits.
            self.scores.push(score + 0.0);
        }
        self.words.push(word);
    }

    pub(crate) fn list(&self) -> &StringList {
        &self.words
    }

    pub(crate) fn is_scored(&self) -> bool {
        !self.scores.is_empty()
    }

    /// What sorting needs besides its result.
    pub(crate) fn sorting_memory(&self) -> usize {
        self.words.memory() + self.words.len() * size_of::<SortKey>()
    }

    /// Shows `observe` each distinct word, in code-point order, with its highest score.
    pub(crate) fn each_sorted(&self, mut observe: impl FnMut(&str, Option<f64>)) {
        let Self { words, scores } = self;
        let mut keys: Vec<SortKey> = words.iter().map(prefix).zip(0..).collect();
        let compare = |a: &SortKey, b: &SortKey| {
            let whole = || words.bytes(a.1).cmp(words.bytes(b.1));
            a.0.cmp(&b.0).then_with(whole)
        };
        keys.sort_unstable_by(compare);
        for repeats in keys.chunk_by(|a, b| compare(a, b).is_eq()) {
            let given = repeats.iter().filter_map(|key| scores.get(key.1).copied());
            let score = given.fold(f64::NAN, f64::max);
            observe(words.get(repeats[0].1), Some(score).filter(|score| !score.is_nan()));
        }
    }

    /// One set for each number of letters. `observe` is as for [`each_sorted`](Self::each_sorted).
    pub(crate) fn by_length(
        &self,
        mut observe: impl FnMut(&str, Option<f64>),
    ) -> BTreeMap<usize, WordSet> {
        let mut sets: BTreeMap<usize, WordSet> = BTreeMap::new();
        self.each_sorted(|word, score| {
            observe(word, score);
            sets.entry(letter_count(word)).or_default().push(word, score, self.is_scored());
        });
        sets
    }
}
