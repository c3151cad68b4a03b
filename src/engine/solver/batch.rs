//! The question about many pairs at once.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::repeat_n;

use super::error::{QuestionError, QuestionErrorKind as Kind};
use super::input::{Input, Place};
use super::word::Word;
use super::{Solver, length_in};
use crate::engine::graph::GraphKey;
use crate::engine::index::{SearchIndex, ShortWord};
use crate::engine::ladders::{Answer, Batch, Measure, PairList};
use crate::engine::meter::{CancelToken, Halt, Meter};
use crate::engine::shared_work::Host;
use crate::engine::words::StringList;

/// Pairs are looked up this many at a time.
const OVERLAPPED: usize = 256;
const SIDES: [Input; 2] = [Input::BeginWords, Input::EndWords];

#[inline]
fn place(sides: &[StringList; 2], side: usize, pair: usize) -> Place {
    SIDES[side].at(PairList::place(&sides[side], pair))
}

/// `words`, after `count` empty entries. Those stand for pairs that are answered already, so that
/// an error still has the right index.
fn after_blanks(count: usize, words: impl Iterator<Item = impl AsRef<str>>) -> StringList {
    let mut list: StringList = repeat_n("", count).collect();
    words.for_each(|word| list.push(word.as_ref()));
    list
}

type Known = Vec<Option<Answer<u16>>>;

/// The distance table for each size of word, in bytes, and working space to look pairs up.
struct Tables<'a> {
    by_bytes: [Option<&'a SearchIndex>; 1 + ShortWord::MOST_BYTES],
    words: Vec<[ShortWord; 2]>,
    cells: Vec<Option<Option<&'a u8>>>,
}

impl Tables<'_> {
    /// Adds an entry to `known` for each of a few pairs. Each waits for memory three times: for its
    /// words, their places and its cell. A short loop for each of those lets many waits overlap.
    #[inline]
    fn look_up<'w>(&mut self, pairs: impl Iterator<Item = [&'w [u8]; 2]>, known: &mut Known) {
        self.words.extend(pairs.map(|[begin, end]| [ShortWord::new(begin), ShortWord::new(end)]));
        self.cells.extend(self.words.drain(..).map(|[begin, end]| {
            (*self.by_bytes.get(begin.byte_count())?)?.known_steps(begin, end)
        }));
        known.extend(self.cells.drain(..).map(|cell| cell.map(length_in)));
    }
}

impl<'a, M: Meter + Host> Solver<'a, M> {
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
        let (mut begin_words, mut end_words) =
            (begin_words.into_iter().fuse(), end_words.into_iter().fuse());
        let (mut begins, mut ends, mut known) = (Vec::new(), Vec::new(), Vec::new());
        // Copying a word costs more than its answer, so none is kept until one needs a search.
        let mut tables = self.tables(with_counts);
        while let Some(tables) = &mut tables {
            begins.extend(begin_words.by_ref().take(OVERLAPPED));
            ends.extend(end_words.by_ref().take(OVERLAPPED));
            let (answered, pairs) = (known.len(), begins.iter().zip(&ends));
            self.meter.spend(16 * pairs.len())?;
            tables.look_up(
                pairs.map(|(a, b)| [a.as_ref(), b.as_ref()].map(str::as_bytes)),
                &mut known,
            );
            if begins.len() != ends.len() || known[answered..].contains(&None) {
                known.truncate(answered);
                break;
            }
            if begins.len() < OVERLAPPED {
                let pairs = PairList { len: known.len(), known, ..PairList::default() };
                return Ok(Batch::new(pairs, BTreeMap::new(), false, self.meter)?);
            }
            begins.clear();
            ends.clear();
        }
        let sides = [
            after_blanks(known.len(), begins.into_iter().chain(begin_words)),
            after_blanks(known.len(), ends.into_iter().chain(end_words)),
        ];
        self.batch_from(sides, known, with_counts)
    }

    pub(crate) fn batch_of(
        &self,
        sides: [StringList; 2],
        with_counts: bool,
    ) -> Result<Batch, QuestionError> {
        self.batch_from(sides, Vec::new(), with_counts)
    }

    /// `known` has the answers to the first pairs.
    fn batch_from(
        &self,
        sides: [StringList; 2],
        known: Known,
        with_counts: bool,
    ) -> Result<Batch, QuestionError> {
        let len = match sides.each_ref().map(StringList::len) {
            [1, len] | [len, 1] => len,
            [expected, found] if expected != found => {
                let cause = format!(
                    "has {found} words, but there are {expected} begin words; give as many, or one"
                );
                return Err(Kind::LengthMismatch { expected, found }.of(Input::EndWords, cause));
            }
            [len, _] => len,
        };
        let mut pairs = PairList { sides, len, known };
        if let Some(tables) = self.tables(with_counts) {
            self.look_up_all(&mut pairs, tables)?;
        }
        let graphs = self.normalise_all(&mut pairs)?;
        let searchers = self.searchers(&graphs)?;
        if searchers.values().any(|searcher| searcher.graph().is_directed()) {
            for pair in 0..len {
                self.meter.spend(64)?;
                let [begin, end] = [0, 1].map(|side| {
                    Word::normal(place(&pairs.sides, side, pair), pairs.get(pair)[side])
                });
                end.check_scores_with(&begin, searchers[&self.rules.graph(begin.letters)].graph())?;
            }
        }
        Ok(Batch::new(pairs, searchers, with_counts, self.meter)?)
    }

    /// None if no table could answer a pair.
    fn tables(&self, with_counts: bool) -> Option<Tables<'a>> {
        let by_bytes = std::array::from_fn(|bytes| self.tabulated(bytes));
        (!with_counts && by_bytes.iter().any(Option::is_some)).then(|| Tables {
            by_bytes,
            words: Vec::new(),
            cells: Vec::new(),
        })
    }

    /// Notes the lengths that the tables have.
    fn look_up_all(&self, pairs: &mut PairList, mut tables: Tables) -> Result<(), Halt> {
        let PairList { sides: [begins, ends], len, known } = pairs;
        self.meter.hold(*len * size_of::<Option<Answer<u16>>>())?;
        known.reserve_exact(*len - known.len());
        while known.len() < *len {
            let few = known.len()..(known.len() + OVERLAPPED).min(*len);
            self.meter.spend(16 * few.len())?;
            let words =
                |pair| [&*begins, &*ends].map(|side| side.bytes(PairList::place(side, pair)));
            tables.look_up(few.map(words), known);
        }
        Ok(())
    }

    /// Checks each pair in turn, and gives the graphs that those without an answer need.
    fn normalise_all(&self, pairs: &mut PairList) -> Result<BTreeSet<GraphKey>, QuestionError> {
        let (sides, mut graphs) = (&pairs.sides, BTreeSet::new());
        if pairs.known.len() == pairs.len && pairs.known.iter().all(Option::is_some) {
            let fits = |side: &StringList| side.longest() <= self.max_word_bytes;
            if sides.iter().all(fits) {
                return Ok(graphs);
            }
        }
        // A side is copied only from its first word that is not in normal form.
        let mut normal: [Option<StringList>; 2] = [None, None];
        // A word that serves every pair is folded once. If it is at fault, the first pair says so.
        let lone = [0, 1].map(|side| match sides[side].len() {
            1 => self.word_of(sides, side, 0).ok(),
            _ => None,
        });
        for pair in 0..pairs.len {
            if let Some(Some(_)) = pairs.known.get(pair) {
                for side in 0..2 {
                    let at = PairList::place(&sides[side], pair);
                    self.meter.spend(2)?;
                    self.check_size(place(sides, side, pair), sides[side].bytes(at).len())?;
                    if let Some(copy) = normal[side].as_mut().filter(|_| at == pair) {
                        copy.push(sides[side].get(at));
                    }
                }
                continue;
            }
            let word = |side: usize| match &lone[side] {
                Some(word) => Ok(word.borrowed()),
                None => self.word_of(sides, side, pair),
            };
            let (begin, end) = (word(0)?, word(1)?);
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
    fn word_of<'t>(
        &self,
        sides: &'t [StringList; 2],
        side: usize,
        pair: usize,
    ) -> Result<Word<'t>, QuestionError> {
        let text = sides[side].get(PairList::place(&sides[side], pair));
        self.meter.spend(16 + text.len() * if text.is_ascii() { 1 } else { 32 })?;
        self.word(place(sides, side, pair), text)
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
