//! The question about many pairs at once.

use std::collections::BTreeSet;

use super::error::{QuestionError, QuestionErrorKind as Kind};
use super::word::{Place, Word};
use super::{Solver, length_in};
use crate::engine::graph::GraphKey;
use crate::engine::ladders::{Answer, Batch, Measure, PairList};
use crate::engine::meter::{CancelToken, Halt, Meter};
use crate::engine::search::SHORT_WORD_BYTES;
use crate::engine::words::StringList;

/// This many cells of the table are found before any is read, so that the loads overlap.
const OVERLAPPED: usize = 256;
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

    /// Notes the lengths that a distance table has, if there is one.
    fn look_up_all(&self, pairs: &mut PairList) -> Result<(), Halt> {
        let tables: [_; 1 + SHORT_WORD_BYTES] = std::array::from_fn(|bytes| self.tabulated(bytes));
        if tables.iter().all(Option::is_none) {
            return Ok(());
        }
        self.meter.hold(pairs.len * size_of::<Option<Answer<u16>>>())?;
        let (mut known, mut cells) =
            (Vec::with_capacity(pairs.len), Vec::with_capacity(OVERLAPPED));
        for first in (0..pairs.len).step_by(OVERLAPPED) {
            self.meter.spend(16 * OVERLAPPED.min(pairs.len))?;
            cells.extend((first..pairs.len.min(first + OVERLAPPED)).map(|pair| {
                let [begins, ends] = &pairs.sides;
                let begin = begins.bytes(PairList::place(begins, pair));
                let end = ends.bytes(PairList::place(ends, pair));
                (*tables.get(begin.len())?)?.known_steps(begin, end)
            }));
            known.extend(cells.drain(..).map(|cell| cell.map(length_in)));
        }
        pairs.known = known;
        Ok(())
    }

    /// Checks each pair in turn, and gives the graphs that those without an answer need.
    fn normalise_all(&self, pairs: &mut PairList) -> Result<BTreeSet<GraphKey>, QuestionError> {
        let (sides, mut graphs) = (&pairs.sides, BTreeSet::new());
        if pairs.known.len() == pairs.len && pairs.known.iter().all(Option::is_some) {
            let fits = |side: &StringList| self.meter.check_word_size(&"", side.longest()).is_ok();
            if sides.iter().all(fits) {
                return Ok(graphs);
            }
        }
        // A side is copied only from its first word that is not in normal form.
        let mut normal: [Option<StringList>; 2] = [None, None];
        for pair in 0..pairs.len {
            if let Some(Some(_)) = pairs.known.get(pair) {
                for side in 0..2 {
                    let at = PairList::place(&sides[side], pair);
                    self.meter.spend(2)?;
                    self.meter
                        .check_word_size(&place(sides, side, pair), sides[side].bytes(at).len())?;
                    if let Some(copy) = normal[side].as_mut().filter(|_| at == pair) {
                        copy.push(sides[side].get(at));
                    }
                }
                continue;
            }
            let [begin, end] = self.pair(sides, pair)?;
            match sides[1].len() {
                1 if pairs.len > 1 => begin.check_pairs_with(&end, self.rules)?,
                _ => end.check_pairs_with(&begin, self.rules)?,
            }
            graphs.insert(self.rules.graph(begin.letters));
            for ((side, copy), word) in sides.iter().zip(&mut normal).zip([begin, end]) {
                if pair < side.len() && (copy.is_some() || word.text != side.get(pair)) {
                    self.meter.peak(sides[0].memory() + sides[1].memory())?;
                    copy.get_or_insert_with(|| side.iter().take(pair).collect()).push(&word.text);
                }
            }
        }
        for (side, copy) in pairs.sides.iter_mut().zip(normal) {
            copy.into_iter().for_each(|copy| *side = copy);
        }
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
