//! Sorted sets of words, and how loose words become them.

use std::collections::BTreeMap;

use super::letters::letter_count;
use super::normal::normalise;
use super::sort::each_sorted;
use super::string_list::StringList;
use crate::engine::meter::{Halt, Meter};
use crate::engine::parallel::{PART, each_part};

/// A word's rank in its set.
pub(crate) type WordId = u32;

/// Distinct words in code-point order, so that sorted ids are sorted words.
#[derive(Debug, Default)]
pub(crate) struct WordSet {
    words: StringList,
    /// One for each word, NaN for none; empty in a dictionary without scores.
    scores: Vec<f64>,
    /// Each word's id among those of every length. Empty if there is no other length.
    ids_among_all: Vec<WordId>,
}

impl WordSet {
    /// The words of all of a dictionary's `sets`, which are two or more.
    pub(crate) fn union<'a>(
        sets: impl Iterator<Item = &'a Self>,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        let sets: Vec<_> = sets.collect();
        let count = sets.iter().map(|set| set.len()).sum();
        let bytes = sets.iter().map(|set| set.words.text().len()).sum();
        meter.hold(sets.iter().map(|set| set.words.memory() + 8 * set.scores.len()).sum())?;
        meter.peak(8 * count)?;
        let mut sources = vec![(0, 0); count];
        for (set, number) in sets.iter().zip(0u32..) {
            meter.spend(2 * set.len())?;
            set.ids_among_all
                .iter()
                .zip(0..)
                .for_each(|(&at, id)| sources[at as usize] = (number, id));
        }
        let mut union = Self { words: StringList::with_capacity(count, bytes), ..Self::default() };
        for part in sources.chunks(PART) {
            meter.spend(12 * part.len())?;
            for (set, id) in part.iter().map(|&(number, id)| (sets[number as usize], id)) {
                union.push(set.word(id), Some(set.score(id)), !set.scores.is_empty());
            }
        }
        Ok(union)
    }

    /// Each word's id in the [`union`](Self::union).
    pub(crate) fn ids_among_all(&self) -> &[WordId] {
        &self.ids_among_all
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

    pub(crate) fn find(&self, word: &str) -> Option<WordId> {
        self.starting_with(word).next().filter(|&id| self.word(id) == word)
    }

    /// The ids of the words that start with `head`, in order.
    pub(crate) fn starting_with(&self, head: &str) -> impl Iterator<Item = WordId> {
        let low = self.words.partition_point(|word| word < head.as_bytes());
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

    /// `scores` has none, or one for each word, which is finite or NaN.
    #[cfg(feature = "wordfile")]
    pub(crate) fn new(words: StringList, mut scores: Vec<f64>) -> Self {
        scores
            .truncate(scores.iter().rposition(|score| !score.is_nan()).map_or(0, |last| last + 1));
        scores.iter_mut().for_each(|score| *score += 0.0);
        Self { words, scores }
    }

    /// Each entry that has a score, in the order given.
    #[cfg(feature = "server")]
    pub(crate) fn scored(&self) -> impl Iterator<Item = (&str, f64)> {
        self.words.iter().zip(self.scores.iter().copied()).filter(|(_, score)| !score.is_nan())
    }

    pub(crate) fn is_scored(&self) -> bool {
        !self.scores.is_empty()
    }

    /// The words of `entries` whose number of letters is `wanted`. `scores` has none, or one each.
    pub(crate) fn from_entries(
        entries: &StringList,
        scores: &[f64],
        wanted: impl Fn(usize) -> bool + Sync,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        // A part has about the same number of bytes, however long its entries are.
        let in_part = (8 * PART * entries.len()).div_ceil(entries.memory().max(1)).max(1);
        let per_byte = if entries.text().is_ascii() { 1 } else { 32 };
        let steps = per_byte * entries.text().len() / entries.len().div_ceil(in_part).max(1);
        let normalised = |first: usize| {
            let mut part = Self::default();
            for at in first..entries.len().min(first + in_part) {
                if let Ok(word) = normalise(entries.get(at))
                    && wanted(letter_count(&word))
                {
                    part.push(&word, scores.get(at).copied());
                }
            }
            part
        };
        let mut all = Self::default();
        each_part((0..entries.len()).step_by(in_part), steps, meter, normalised, |part| {
            meter.hold(part.words.memory() + 2 * size_of_val(&part.scores[..]))?;
            if part.is_scored() {
                all.scores.resize(all.words.len(), f64::NAN);
                all.scores.extend(part.scores);
            }
            all.words.append(part.words);
            Ok(())
        })?;
        Ok(all)
    }

    /// Shows `observe` each distinct word, in code-point order, with its highest score.
    pub(crate) fn each_sorted(
        &self,
        meter: &dyn Meter,
        mut observe: impl FnMut(&str, Option<f64>),
    ) -> Result<(), Halt> {
        each_sorted(&self.words, &self.scores, meter, &mut observe)
    }

    /// One set for each number of letters. `observe` is as for [`each_sorted`](Self::each_sorted).
    pub(crate) fn by_length(
        &self,
        meter: &dyn Meter,
        mut observe: impl FnMut(&str, Option<f64>),
    ) -> Result<BTreeMap<usize, WordSet>, Halt> {
        let (mut sets, mut count) = (BTreeMap::<usize, WordSet>::new(), 0);
        self.each_sorted(meter, |word, score| {
            observe(word, score);
            let set = sets.entry(letter_count(word)).or_default();
            // Until a second length comes, the ids among all are the set's own.
            if set.len() < count {
                set.ids_among_all.extend(set.ids_among_all.len() as WordId..set.len() as WordId);
                set.ids_among_all.push(count as WordId);
            }
            set.push(word, score, self.is_scored());
            count += 1;
        })?;
        for set in sets.values_mut().filter(|set| set.len() < count) {
            set.ids_among_all.extend(set.ids_among_all.len() as WordId..set.len() as WordId);
        }
        Ok(sets)
    }
}

/// The first word to which `scores`, one for each of `entries` or none, gives two different ones.
#[cfg(feature = "server")]
pub(crate) fn first_disputed(
    entries: &StringList,
    scores: &[f64],
    meter: &dyn Meter,
) -> Result<Option<(String, [f64; 2])>, Halt> {
    if scores.is_empty() {
        return Ok(None);
    }
    let meter = &crate::engine::meter::Passing::new(meter);
    let (all, mut first) = (Unsorted::from_entries(entries, scores, |_| true, meter)?, None);
    super::each_repeated(&all.words, meter, |places| {
        let given = places.iter().filter_map(|&place| all.scores.get(place).copied());
        let mut given = given.filter(|score| !score.is_nan());
        if let Some(one) = given.next()
            && let Some(other) = given.find(|&score| score != one)
            && first.is_none_or(|(earlier, _)| places[0] < earlier)
        {
            first = Some((places[0], [one, other]));
        }
    })?;
    Ok(first.map(|(place, scores)| (all.words.get(place).into(), scores)))
}
