//! A set of words, and the indexes that are built on it as questions need them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::graph::{Lengths, SetsByLength};
use super::lazy_index::LazyIndex;
use super::meter::{Halt, Meter, unmetered};
use super::search::SearchIndex;
use super::words::{self, Folding, StringList, Unsorted, WordError};

/// An immutable set of words that answers ladder queries, from any number of threads.
///
/// Each word length is indexed when first asked for, in O(words x letters) time and memory.
/// A [`Solver`](crate::Solver) asks it more, and under other rules.
///
/// ```
/// use word_ladder::Dictionary;
///
/// let dictionary = Dictionary::new(["hot", "dot", "dog", "lot", "log", "cog"]);
/// assert_eq!(dictionary.length("hit", "cog"), Ok(Some(5)));
/// assert_eq!(dictionary.length("hit", "cat"), Ok(None));
/// ```
#[derive(Debug)]
pub struct Dictionary {
    by_length: BTreeMap<usize, Arc<LazyIndex>>,
    all_lengths: Arc<LazyIndex>,
    scored: bool,
    folding: Folding,
    /// True if it serves a single question, which then pays for its indexes.
    is_private: bool,
}

impl Dictionary {
    /// Trims, lower-cases and composes each entry. Repeats, blank entries and entries that
    /// hold white space or control characters are left out.
    pub fn new<S: AsRef<str>>(entries: impl IntoIterator<Item = S>) -> Self {
        let mut builder = Self::builder();
        for entry in entries {
            let _not_a_word = builder.add(entry.as_ref(), None);
        }
        builder.build()
    }

    /// Starts a dictionary whose words may have scores.
    pub fn builder() -> DictionaryBuilder {
        DictionaryBuilder::default()
    }

    /// For a single question: the words of a list whose number of letters is `wanted`.
    pub(super) fn private(
        entries: &StringList,
        wanted: impl Fn(usize) -> bool,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        let mut words = Unsorted::default();
        for entry in entries.iter() {
            meter.spend(entry.len() * if entry.is_ascii() { 1 } else { 32 })?;
            match words::normalise(entry) {
                Ok(word) if wanted(words::letter_count(&word)) => words.push(&word, None),
                _ => {}
            }
        }
        meter.spend(32 * words.list().len())?;
        meter.hold(words.list().memory())?;
        meter.peak(words.sorting_memory())?;
        Ok(Self { is_private: true, ..DictionaryBuilder { words, ..Default::default() }.build() })
    }

    /// The number of distinct words.
    pub fn len(&self) -> usize {
        self.sets().values().map(|set| set.len()).sum()
    }

    /// True if there are no words.
    pub fn is_empty(&self) -> bool {
        self.by_length.is_empty()
    }

    /// True if any word has a score.
    pub fn is_scored(&self) -> bool {
        self.scored
    }

    /// Each word with its score, shortest first and then by code point.
    pub fn words(&self) -> impl Iterator<Item = (&str, Option<f64>)> {
        self.sets().values().flat_map(|set| {
            let score = |id| Some(set.score(id)).filter(|score| !score.is_nan());
            set.list().iter().zip((0..).map(score))
        })
    }

    /// A builder that holds these words and scores.
    pub fn to_builder(&self) -> DictionaryBuilder {
        let mut builder = DictionaryBuilder::folded(self.folding.clone());
        self.words().for_each(|(word, score)| builder.words.push(word, score));
        builder
    }

    /// Tabulates the distance between every two words of `letters` letters, so that
    /// [`length`](Self::length) is a look-up and [`ladders`](Self::ladders) visits only the
    /// words on them. Answers do not change.
    ///
    /// The table takes one byte for each ordered pair of connected words. Returns false if
    /// it would take more than `max_bytes` or more than several seconds to fill, or if two
    /// words are over 255 steps apart.
    pub fn index_distances(&self, letters: usize, max_bytes: usize) -> bool {
        unmetered(|meter| self.index(Lengths::One(letters), meter)).tabulate(max_bytes).is_some()
    }

    pub(crate) fn folding(&self) -> &Folding {
        &self.folding
    }

    /// The indexes that have been built, each with its number of letters.
    pub(crate) fn built_indexes(&self) -> impl Iterator<Item = (usize, &Arc<SearchIndex>)> {
        self.by_length.iter().filter_map(|(&letters, lazy)| Some((letters, lazy.index.get()?)))
    }

    #[inline]
    pub(super) fn built_index(&self, letters: usize) -> Option<&SearchIndex> {
        self.by_length.get(&letters)?.index.get().map(Arc::as_ref)
    }

    pub(super) fn sets(&self) -> &SetsByLength {
        &self.all_lengths.sets
    }

    #[inline]
    fn lazy(&self, lengths: Lengths) -> Option<&Arc<LazyIndex>> {
        match lengths {
            Lengths::One(letters) => self.by_length.get(&letters),
            Lengths::All => Some(&self.all_lengths),
        }
    }

    /// Has the indexes that other questions will share built, all at once.
    pub(super) fn prepare(
        &self,
        lengths: impl IntoIterator<Item = Lengths>,
        meter: &dyn Meter,
    ) -> Result<(), Halt> {
        let lazy = lengths.into_iter().filter_map(|lengths| self.lazy(lengths));
        let missing: Vec<_> = lazy
            .filter(|lazy| lazy.index.get().is_none())
            .map(|lazy| Arc::clone(lazy) as _)
            .collect();
        if missing.is_empty() || self.is_private { Ok(()) } else { meter.finish_first(missing) }
    }

    #[inline]
    pub(super) fn index(
        &self,
        lengths: Lengths,
        meter: &dyn Meter,
    ) -> Result<Cow<'_, Arc<SearchIndex>>, Halt> {
        match self.lazy(lengths).and_then(|lazy| lazy.index.get()) {
            Some(index) => Ok(Cow::Borrowed(index)),
            None => self.build_index(lengths, meter).map(Cow::Owned),
        }
    }

    #[cold]
    fn build_index(&self, lengths: Lengths, meter: &dyn Meter) -> Result<Arc<SearchIndex>, Halt> {
        let Some(lazy) = self.lazy(lengths) else {
            return LazyIndex::new(SetsByLength::new(), lengths).build(meter);
        };
        self.prepare([lengths], meter)?;
        lazy.build(meter)
    }
}

impl Default for Dictionary {
    fn default() -> Self {
        Self::builder().build()
    }
}

/// Collects words and their scores, in any order and with repeats.
///
/// ```
/// use word_ladder::{Dictionary, Rules, Solver};
///
/// let mut builder = Dictionary::builder();
/// for (genotype, fitness) in [("00", 1.0), ("01", 0.5), ("10", 1.5), ("11", 2.0)] {
///     builder.add(genotype, Some(fitness))?;
/// }
/// let (landscape, uphill) = (builder.build(), Rules::new().uphill(true));
/// let paths = Solver::new(&landscape).with_rules(&uphill).ladders("00", "11")?.found();
/// assert_eq!(paths.map(|paths| paths.count()), Some(1u8.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct DictionaryBuilder {
    words: Unsorted,
    folding: Folding,
}

impl DictionaryBuilder {
    /// Trims, lower-cases and composes `entry`, and adds it if it is one word. A word that is
    /// added again keeps its highest score, and a score that is not finite counts as none.
    pub fn add(&mut self, entry: &str, score: Option<f64>) -> Result<(), WordError> {
        self.words.push(&self.folding.normalise(entry)?, score);
        Ok(())
    }

    /// Sorts the words. Nothing is indexed until a question needs it.
    pub fn build(self) -> Dictionary {
        self.build_observed(|_, _| {})
    }

    /// For a dictionary that folds its words, and those of every question, so.
    pub(crate) fn folded(folding: Folding) -> Self {
        Self { folding, ..Self::default() }
    }

    pub(crate) fn folding(&self) -> &Folding {
        &self.folding
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words.list().is_empty()
    }

    /// Shows `observe` each distinct word, in code-point order, with its score.
    pub(crate) fn each_sorted(&self, observe: impl FnMut(&str, Option<f64>)) {
        self.words.each_sorted(observe);
    }

    /// Builds, and on the way does as [`each_sorted`](Self::each_sorted).
    pub(crate) fn build_observed(self, observe: impl FnMut(&str, Option<f64>)) -> Dictionary {
        let sets = self.words.by_length(observe).into_iter();
        let sets: SetsByLength = sets.map(|(letters, set)| (letters, Arc::new(set))).collect();
        let one_length = |(letters, set)| {
            (letters, LazyIndex::new([(letters, set)].into(), Lengths::One(letters)))
        };
        Dictionary {
            by_length: sets.clone().into_iter().map(one_length).collect(),
            all_lengths: LazyIndex::new(sets, Lengths::All),
            scored: self.words.is_scored(),
            folding: self.folding,
            is_private: false,
        }
    }
}
