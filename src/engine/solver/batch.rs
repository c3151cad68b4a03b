//! The question about many pairs at once.

use std::collections::BTreeSet;

use super::Solver;
use super::error::{QuestionError, QuestionErrorKind as Kind};
use super::word::{Place, Word};
use crate::engine::ladders::{Batch, PairList};
use crate::engine::meter::Meter;
use crate::engine::words::StringList;

const FIELDS: [&str; 2] = ["begin_words", "end_words"];

impl<M: Meter> Solver<'_, M> {
    /// The length, and with `with_counts` the count, for each of many pairs. The two lists are
    /// of one size, or one has a single word, which serves every pair. All are checked first.
    ///
    /// ```
    /// # use word_ladder::{Dictionary, Solver};
    /// let dictionary = Dictionary::new(["cot", "cog", "dot", "dog"]);
    /// let batch = Solver::new(&dictionary).batch(["cat", "cog", "ink"], ["dog"], false)?;
    /// assert!(batch.map(|answer| answer.found().map(|found| found.length)).eq([Some(4), Some(2), None]));
    /// # Ok::<(), word_ladder::QuestionError>(())
    /// ```
    pub fn batch(
        &self,
        begin_words: impl IntoIterator<Item = impl AsRef<str>>,
        end_words: impl IntoIterator<Item = impl AsRef<str>>,
        with_counts: bool,
    ) -> Result<Batch, QuestionError> {
        self.batch_of(
            [begin_words.into_iter().collect(), end_words.into_iter().collect()],
            with_counts,
        )
    }

    pub(crate) fn batch_of(
        &self,
        sides: [StringList; 2],
        with_counts: bool,
    ) -> Result<Batch, QuestionError> {
        let len = match sides.each_ref().map(StringList::len) {
            [1, len] | [len, 1] => len,
            [expected, found] if expected != found => {
                let cause = format!(
                    "has {found} words, but begin_words has {expected}; give as many, or one"
                );
                return Err(Kind::LengthMismatch { expected, found }.of(FIELDS[1], cause));
            }
            [len, _] => len,
        };
        let (mut pairs, mut lengths) = (PairList { len, ..PairList::default() }, BTreeSet::new());
        self.meter.peak(sides.iter().map(StringList::memory).sum())?;
        for pair in 0..len {
            let [begin, end] = self.pair(&sides, pair)?;
            match sides[1].len() {
                1 if len > 1 => begin.check_pairs_with(&end, self.rules)?,
                _ => end.check_pairs_with(&begin, self.rules)?,
            }
            lengths.insert(self.rules.lengths(begin.letters));
            for ((word, given), list) in [begin, end].iter().zip(&sides).zip(&mut pairs.sides) {
                if pair < given.len() {
                    list.push(&word.text);
                }
            }
        }
        drop(sides);

        let searchers = self.searchers(&lengths)?;
        if searchers.values().any(|searcher| searcher.graph().is_directed()) {
            for pair in 0..len {
                let [begin, end] = self.pair(&pairs.sides, pair)?;
                end.check_scores_with(
                    &begin,
                    searchers[&self.rules.lengths(begin.letters)].graph(),
                )?;
            }
        }
        Ok(Batch::new(pairs, searchers, with_counts, self.meter)?)
    }

    #[inline]
    fn pair<'t>(
        &self,
        sides: &'t [StringList; 2],
        pair: usize,
    ) -> Result<[Word<'t>; 2], QuestionError> {
        let word = |side: usize| {
            let index = PairList::place(&sides[side], pair);
            let text = sides[side].get(index);
            self.meter.spend(16 + text.len() * if text.is_ascii() { 1 } else { 32 })?;
            self.word(Place(FIELDS[side], Some(index)), text)
        };
        Ok([word(0)?, word(1)?])
    }
}
