//! A set of words, shelved by length.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::meter::unmetered;
use super::word::{self, WordError};
use super::{Halt, Meter, Packed, Shelf};

/// An immutable set of words that answers ladder queries, from any number of threads.
///
/// Each word length is indexed when first asked for, in O(words x letters) time and memory.
///
/// ```
/// use word_ladder::Dictionary;
///
/// let dictionary = Dictionary::new(["hot", "dot", "dog", "lot", "log", "cog"]);
/// assert_eq!(dictionary.length("hit", "cog"), Ok(Some(5)));
/// assert_eq!(dictionary.length("hit", "cat"), Ok(None));
/// ```
#[derive(Debug, Default)]
pub struct Dictionary {
    shelves: BTreeMap<usize, Arc<Shelf>>,
    scored: bool,
}

impl Dictionary {
    /// Trims, lower-cases and composes each entry. Repeats, blank entries and entries that
    /// hold white space or control characters are left out.
    pub fn new<S: AsRef<str>>(entries: impl IntoIterator<Item = S>) -> Self {
        let mut builder = DictionaryBuilder::default();
        for entry in entries {
            let _not_a_word = builder.add(entry.as_ref(), None);
        }
        builder.build(|_, _| {})
    }

    /// The indexed words of one length from a list that serves a single query.
    pub(crate) fn of_length(
        entries: &Packed,
        letters: usize,
        meter: &mut dyn Meter,
    ) -> Result<Self, Halt> {
        let mut builder = DictionaryBuilder::default();
        for entry in entries.iter() {
            meter.spend(entry.len() * if entry.is_ascii() { 1 } else { 32 })?;
            match word::normalise(entry) {
                Ok(word) if word::letter_count(&word) == letters => builder.words.push(&word),
                _ => {}
            }
        }
        let words = &builder.words;
        meter.spend(32 * words.len())?;
        meter.hold(words.memory() + size_of::<u64>() * words.len())?;
        meter.peak(words.memory() + words.len() * size_of::<SortKey>())?;
        let dictionary = builder.build(|_, _| {});
        dictionary.shelf(letters).index_privately(meter)?;
        Ok(dictionary)
    }

    /// The number of distinct words.
    pub fn len(&self) -> usize {
        self.shelves.values().map(|shelf| shelf.len()).sum()
    }

    /// True if there are no words.
    pub fn is_empty(&self) -> bool {
        self.shelves.is_empty()
    }

    /// Tabulates the distance between every two words of `letters` letters, so that
    /// [`length`](Self::length) is a look-up and [`ladders`](Self::ladders) visits only the
    /// words on them. Answers do not change.
    ///
    /// The table takes one byte for each ordered pair of connected words. Returns false if
    /// it would take more than `max_bytes` or more than several seconds to fill, or if two
    /// words are over 255 steps apart.
    pub fn index_distances(&self, letters: usize, max_bytes: usize) -> bool {
        self.shelf(letters).tabulate(max_bytes).is_some()
    }

    /// True if any word has a score.
    pub(crate) fn is_scored(&self) -> bool {
        self.scored
    }

    pub(crate) fn shelf(&self, letters: usize) -> Arc<Shelf> {
        self.shelves.get(&letters).cloned().unwrap_or_else(|| {
            let empty = Shelf::default();
            unmetered(|meter| empty.index_privately(meter));
            Arc::new(empty)
        })
    }
}

/// A word's prefix, which settles most comparisons, and its place in the input.
type SortKey = (u64, usize);

/// Collects words, in any order and with repeats.
#[derive(Debug, Default)]
pub(crate) struct DictionaryBuilder {
    words: Packed,
    /// NaN for none. Ends at the last word that has one.
    scores: Vec<f64>,
}

impl DictionaryBuilder {
    /// A score that is not finite counts as none.
    pub(crate) fn add(&mut self, entry: &str, score: Option<f64>) -> Result<(), WordError> {
        let word = word::normalise(entry)?;
        if let Some(score) = score.filter(|score| score.is_finite()) {
            self.scores.resize(self.words.len(), f64::NAN);
            // Adding zero turns -0 into 0, so that equal scores have equal bits.
            self.scores.push(score + 0.0);
        }
        self.words.push(&word);
        Ok(())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Shows `observe` each distinct word, in code-point order, with its highest score.
    pub(crate) fn build(self, mut observe: impl FnMut(&str, Option<f64>)) -> Dictionary {
        let Self { words, scores } = self;
        let mut keys: Vec<SortKey> = words.iter().map(word::prefix).zip(0..).collect();
        let compare = |a: &SortKey, b: &SortKey| {
            let whole = || words.bytes(a.1).cmp(words.bytes(b.1));
            a.0.cmp(&b.0).then_with(whole)
        };
        keys.sort_unstable_by(compare);

        let scored = !scores.is_empty();
        let mut shelves: BTreeMap<usize, Shelf> = BTreeMap::new();
        for repeats in keys.chunk_by(|a, b| compare(a, b).is_eq()) {
            let word = words.get(repeats[0].1);
            let given = repeats.iter().filter_map(|key| scores.get(key.1).copied());
            let score = given.fold(f64::NAN, f64::max);
            observe(word, Some(score).filter(|score| !score.is_nan()));
            let shelf = shelves.entry(word::letter_count(word)).or_default();
            shelf.push(word, scored.then_some(score));
        }
        let shelves = shelves.into_iter().map(|(n, shelf)| (n, Arc::new(shelf)));
        Dictionary { shelves: shelves.collect(), scored }
    }
}
