//! The question about many pairs at once.

use std::collections::BTreeSet;

use super::Solver;
use super::error::{QuestionError, QuestionErrorKind as Kind};
use super::word::{Place, Word};
use crate::engine::graph::GraphKey;
use crate::engine::ladders::{Answer, Batch, Measure, PairList};
use crate::engine::meter::{CancelToken, Halt, Meter};
use crate::engine::words::StringList;

const FIELDS: [&str; 2] = ["begin_words", "end_words"];

#[inline]
fn place(sides: &[StringList; 2], side: usize, pair: usize) -> Place {
    Place(FIELDS[side], Some(PairList::place(&sides[side], pair)))
}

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
        let mut pairs = PairList { sides, len, known: Vec::new() };
        if !with_counts {
            self.look_up_all(&mut pairs)?;
        }
        let graphs = self.normalise_all(&mut pairs)?;
        let searchers = self.searchers(&graphs)?;
        if searchers.values().any(|searcher| searcher.graph().is_directed()) {
            for pair in 0..len {
                let [begin, end] = self.pair(&pairs.sides, pair)?;
                end.check_scores_with(&begin, searchers[&self.rules.graph(begin.letters)].graph())?;
            }
        }
        Ok(Batch::new(pairs, searchers, with_counts, self.meter)?)
    }

    /// In a loop of its own, so that many look-ups wait for memory at once.
    fn look_up_all(&self, pairs: &mut PairList) -> Result<(), Halt> {
        self.meter.hold(pairs.len * size_of::<Option<Answer<u16>>>())?;
        let mut known = Vec::with_capacity(pairs.len);
        for pair in 0..pairs.len {
            self.meter.spend(32)?;
            let [begin, end] = pairs.get(pair);
            known.push(self.look_up(begin, end));
        }
        pairs.known = known;
        Ok(())
    }

    /// Checks each pair in turn, and gives the graphs that those without an answer need.
    fn normalise_all(&self, pairs: &mut PairList) -> Result<BTreeSet<GraphKey>, QuestionError> {
        let (sides, mut graphs) = (&pairs.sides, BTreeSet::new());
        self.meter.peak(sides.iter().map(StringList::memory).sum())?;
        let mut normal = <[StringList; 2]>::default();
        for pair in 0..pairs.len {
            let mut keep = |side: usize, text: &str| {
                if pair < sides[side].len() {
                    normal[side].push(text);
                }
            };
            if let Some(Some(_)) = pairs.known.get(pair) {
                for (side, text) in pairs.get(pair).into_iter().enumerate() {
                    self.meter.spend(8)?;
                    self.meter.check_word_size(&place(sides, side, pair), text.len())?;
                    keep(side, text);
                }
                continue;
            }
            let [begin, end] = self.pair(sides, pair)?;
            match sides[1].len() {
                1 if pairs.len > 1 => begin.check_pairs_with(&end, self.rules)?,
                _ => end.check_pairs_with(&begin, self.rules)?,
            }
            graphs.insert(self.rules.graph(begin.letters));
            keep(0, &begin.text);
            keep(1, &end.text);
        }
        pairs.sides = normal;
        Ok(graphs)
    }

    #[inline]
    fn pair<'t>(
        &self,
        sides: &'t [StringList; 2],
        pair: usize,
    ) -> Result<[Word<'t>; 2], QuestionError> {
        let word = |side: usize| {
            let text = sides[side].get(PairList::place(&sides[side], pair));
            self.meter.spend(16 + text.len() * if text.is_ascii() { 1 } else { 32 })?;
            self.word(place(sides, side, pair), text)
        };
        Ok([word(0)?, word(1)?])
    }
}

impl Batch {
    /// As `next`, unless `token` is cancelled. A batch must not be used after an error.
    pub fn try_next(
        &mut self,
        token: &CancelToken,
    ) -> Result<Option<Answer<Measure>>, QuestionError> {
        Ok(self.metered_next(token)?)
    }
}
