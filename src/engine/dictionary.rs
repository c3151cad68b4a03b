//! A set of words, and the indexes that are built on it as questions need them.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::{Arc, Weak};

use super::graph::{GraphKey, Rules, SetsByLength};
use super::graph_cache::GraphCache;
use super::index::SearchIndex;
use super::meter::{Halt, Meter, OneCore, Unmetered, unmetered};
use super::shared_work::Host;
use super::words::{
    self, Census, Folding, SORTING_BYTES_PER_WORD, StringList, Unsorted, WordError,
};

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
    sets: SetsByLength,
    graphs: GraphCache,
    scored: bool,
    folding: Folding,
    /// True if it serves a single question, which then pays for its indexes.
    is_single_use: bool,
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
    pub(super) fn single_use(
        entries: &StringList,
        scores: &[f64],
        wanted: impl Fn(usize) -> bool + Sync,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        let words = Unsorted::from_entries(entries, scores, wanted, meter)?;
        let built = DictionaryBuilder { words, ..Default::default() }.sort(meter, |_, _| {})?;
        Ok(Self { is_single_use: true, ..built })
    }

    /// The least that the list of a `census` takes, with [`single_use`](Self::single_use) of it and
    /// the graphs of that. It leaves out the links, which are not known until they are found.
    pub(super) fn least_memory(census: &Census, wanted: impl Fn(usize) -> bool) -> usize {
        let tally = census.tally(wanted);
        let sorting = tally.memory + SORTING_BYTES_PER_WORD * tally.words;
        let graphs = SearchIndex::LEAST_BYTES_PER_WORD * tally.distinct;
        census.memory + tally.memory + sorting.max(graphs)
    }

    /// The number of distinct words.
    pub fn len(&self) -> usize {
        self.sets.values().map(|set| set.len()).sum()
    }

    /// True if there are no words.
    pub fn is_empty(&self) -> bool {
        self.sets.is_empty()
    }

    /// True if any word has a score.
    pub fn is_scored(&self) -> bool {
        self.scored
    }

    /// Each word with its score, shortest first and then by code point.
    pub fn words(&self) -> impl Iterator<Item = (&str, Option<f64>)> {
        self.sets.values().flat_map(|set| {
            let score = |id| Some(set.score(id)).filter(|score| !score.is_nan());
            set.list().iter().zip((0..).map(score))
        })
    }

    /// The score of `word`, if it is listed and has one. Takes O(log words) time.
    ///
    /// ```
    /// let game = word_ladder::Dictionary::built_in("en-game").expect("it is built in");
    /// assert!(game.score("COLD") > game.score("wold") && game.contains("wold"));
    /// assert!(game.score("wram").is_none() && !game.contains("wram"));
    /// ```
    pub fn score(&self, word: &str) -> Option<f64> {
        self.listed_score(word).filter(|score| !score.is_nan())
    }

    /// True if `word` is listed, once it is folded.
    pub fn contains(&self, word: &str) -> bool {
        self.listed_score(word).is_some()
    }

    fn listed_score(&self, word: &str) -> Option<f64> {
        let word = self.folding.normalise(word).ok()?;
        let set = self.sets.get(&words::letter_count(&word))?;
        set.find(&word).map(|id| set.score(id))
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
        unmetered(|meter| self.index(Rules::new().graph(letters), &Unmetered, meter))
            .tabulate(max_bytes)
            .is_some()
    }

    /// Frees the graphs that were built for other moves than the standard one, but for those in
    /// use. Each is built again when a question needs it.
    pub fn evict_graphs(&self) {
        self.graphs.evict_unused();
    }

    /// What is done to its words, and to those of every question.
    pub fn folding(&self) -> &Folding {
        &self.folding
    }

    pub(crate) fn built_indexes(&self) -> impl Iterator<Item = (GraphKey, Weak<SearchIndex>)> {
        self.graphs.built()
    }

    #[inline]
    pub(super) fn built_index(&self, letters: usize) -> Option<&Arc<SearchIndex>> {
        self.graphs.standard(letters)
    }

    pub(super) fn sets(&self) -> &SetsByLength {
        &self.sets
    }

    /// Has several graphs built at once, so that the question is halted for them only once.
    pub(super) fn prepare(&self, keys: &BTreeSet<GraphKey>, host: &dyn Host) -> Result<(), Halt> {
        self.graphs.share(keys.iter().copied().filter(|_| !self.is_single_use), host)
    }

    #[inline]
    pub(super) fn index(
        &self,
        key: GraphKey,
        host: &dyn Host,
        meter: &dyn Meter,
    ) -> Result<Cow<'_, Arc<SearchIndex>>, Halt> {
        self.graphs.get(key, !self.is_single_use, host, meter)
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
        unmetered(|meter| self.sort(meter, |_, _| {}))
    }

    /// Starts a dictionary that applies `folding` to its words and to those of every question.
    pub fn folded(folding: Folding) -> Self {
        Self { folding, ..Self::default() }
    }

    /// What is done to each word that is added.
    pub fn folding(&self) -> &Folding {
        &self.folding
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words.list().is_empty()
    }

    /// Takes words that `folding` has been applied to. `scores` has none, or one each, NaN for none.
    #[cfg(feature = "wordfile")]
    pub(crate) fn of_folded(words: StringList, scores: Vec<f64>, folding: Folding) -> Self {
        Self { words: Unsorted::new(words, scores), folding }
    }

    /// Each score that was added, with its word.
    #[cfg(feature = "server")]
    pub(crate) fn scored(&self) -> impl Iterator<Item = (&str, f64)> {
        self.words.scored()
    }

    /// The words for which `change` gives a score, or `Some(None)` for none.
    #[cfg(feature = "server")]
    pub(crate) fn rescored(
        &self,
        mut change: impl FnMut(&str, Option<f64>) -> Option<Option<f64>>,
    ) -> Self {
        let mut next = Self::folded(self.folding.clone());
        self.each_sorted(|word, score| {
            change(word, score).into_iter().for_each(|score| next.words.push(word, score));
        });
        next
    }

    /// Shows `observe` each distinct word, in code-point order, with its score. It takes one core,
    /// since a server that reloads its files has other uses for the rest.
    pub(crate) fn each_sorted(&self, observe: impl FnMut(&str, Option<f64>)) {
        unmetered(|_| self.words.each_sorted(&OneCore, observe));
    }

    /// The same on a meter, which decides about the cores.
    #[cfg(feature = "server")]
    pub(crate) fn each_sorted_within(
        &self,
        meter: &dyn Meter,
        observe: impl FnMut(&str, Option<f64>),
    ) -> Result<(), Halt> {
        self.words.each_sorted(meter, observe)
    }

    #[cfg(feature = "server")]
    pub(crate) fn is_scored(&self) -> bool {
        self.words.is_scored()
    }

    /// The most that its words and their scores take.
    #[cfg(feature = "server")]
    pub(crate) fn memory(&self) -> usize {
        let words = self.words.list();
        words.memory() + if self.is_scored() { size_of::<f64>() * words.len() } else { 0 }
    }

    /// Builds, and on the way does as [`each_sorted`](Self::each_sorted).
    pub(crate) fn build_observed(self, observe: impl FnMut(&str, Option<f64>)) -> Dictionary {
        unmetered(|_| self.sort(&OneCore, observe))
    }

    fn sort(
        self,
        meter: &dyn Meter,
        observe: impl FnMut(&str, Option<f64>),
    ) -> Result<Dictionary, Halt> {
        let sets = self.words.by_length(meter, observe)?.into_iter();
        let sets: SetsByLength = sets.map(|(letters, set)| (letters, Arc::new(set))).collect();
        let (graphs, scored) = (GraphCache::new(&sets), self.words.is_scored());
        Ok(Dictionary { sets, graphs, scored, folding: self.folding, is_single_use: false })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::meter::Gauge;
    use crate::engine::mix::mix;
    use crate::engine::solver::{Solver, WordSource};

    impl Host for Gauge {}

    #[test]
    fn the_memory_foreseen_for_a_list_is_never_more_than_it_takes_nor_far_less() {
        let spellings: [fn(u64) -> String; 5] = [
            |n| format!("{:08x}", mix(n, 0) as u32),
            |n| format!("{:08X}", n % 3),
            |n| format!("{:x}", mix(n, 0) >> (n % 60)),
            |n| format!(" É{:07x} ", mix(n, 0) >> 36),
            |n| format!("no word {n}"),
        ];
        for spell in spellings {
            let (list, rules): (StringList, _) = ((0..20_000).map(spell).collect(), Rules::new());
            let mut census = Census::new(list.len(), &Unmetered).unwrap();
            list.iter().for_each(|entry| census.add(entry, &Unmetered).unwrap());
            let most = |words| {
                let gauge = Gauge::default();
                let _answer = Solver::metered(words, &rules, &gauge).length("aaaaaaaa", "bbbbbbbb");
                gauge.most.get()
            };
            let taken = list.memory() + most(WordSource::List(&list, &[]));
            let foreseen = most(WordSource::Counted(&census));
            assert!((taken * 3 / 5..=taken).contains(&foreseen), "{foreseen} of {taken}");
        }
    }
}
