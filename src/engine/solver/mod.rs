//! The one way into the engine: it validates a question, applies the rules, and answers.
//!
//! A question's own form is checked before its words are looked for.

mod batch;
mod error;
mod input;
mod landscape;
mod neighbors;
mod puzzles;
mod sample;
mod shape;
mod shortcuts;
mod survey;
mod word;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use error::at_least;
pub use error::{QuestionError, QuestionErrorKind};
pub use input::Input;
pub use landscape::ClimbSpec;
pub use neighbors::{Familiarity, Neighbors};
pub use puzzles::PuzzleSpec;
pub use shape::Shape;

use super::dictionary::Dictionary;
use super::game::{self, Verdict};
use super::graph::{GraphKey, Rules};
use super::index::{SearchIndex, Searcher, ShortWord};
use super::ladders::{self, Answer, Bounds, Ladders};
use super::meter::{CancelToken, Halt, Meter, Unmetered};
use super::search::WordsByDistance;
use super::shared_work::Host;
use super::words::{self, Census, Folding, StringList};
use QuestionErrorKind as Kind;
use input::Place;
use word::Word;

static STANDARD_RULES: Rules = Rules::new();

/// Reads a cell of the distance table. There is none for two words that no ladder joins.
#[inline]
fn length_in(cell: Option<&u8>) -> Answer<u16> {
    cell.map_or(Answer::NotConnected, |&steps| Answer::Found(u16::from(steps) + 1))
}

/// Where a question's words come from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum WordSource<'a> {
    /// With its name, for messages.
    Dictionary(&'a Dictionary, &'a str),
    /// Entries as they came, and no scores or one for each. A question indexes those it needs.
    List(&'a StringList, &'a [f64]),
    /// A list that is only counted. The solver foresees the memory that it would take, and halts.
    Counted(&'a Census),
    /// The question named a dictionary that could not be found. A fault in the question itself is
    /// reported ahead of that, so the solver still checks the question, and then halts.
    Unavailable,
}

/// Answers every question about a dictionary, under one set of [`Rules`]. Making one costs nothing.
///
/// ```
/// use word_ladder::{Answer, Dictionary, Rules, Solver};
///
/// let dictionary = Dictionary::new(["hot", "dot", "dog", "lot", "log"]);
/// let rules = Rules::new().allow_unlisted_end(true).avoid(["dot"]);
/// let solver = Solver::new(&dictionary).with_rules(&rules);
/// assert_eq!(solver.length("hit", "cog")?, Answer::Found(5));
/// assert_eq!(solver.length("hit", "cogs").unwrap_err().field(), "end_word");
/// # Ok::<(), word_ladder::QuestionError>(())
/// ```
#[derive(Debug)]
pub struct Solver<'a, M = Unmetered> {
    words: WordSource<'a>,
    /// That of the dictionary. Every word of a question goes through it.
    folding: &'a Folding,
    rules: &'a Rules,
    meter: &'a M,
    bounds: Bounds,
    no_shortcuts: bool,
    max_word_bytes: usize,
}

// A derived `Clone` would ask that of the meter too.
impl<M> Clone for Solver<'_, M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M> Copy for Solver<'_, M> {}

impl<'a> Solver<'a> {
    /// A solver under the standard rules.
    pub fn new(dictionary: &'a Dictionary) -> Self {
        let words = WordSource::Dictionary(dictionary, "this one");
        Self::metered(words, &STANDARD_RULES, &Unmetered)
    }

    /// The same solver, which `token` can stop. [`Batch`](crate::Batch) and
    /// [`Puzzles`](crate::Puzzles) work as they are read, so give it to their `try_next` too.
    pub fn cancelled_by(self, token: &'a CancelToken) -> Solver<'a, CancelToken> {
        let Self { words, folding, rules, bounds, no_shortcuts, max_word_bytes, .. } = self;
        Solver { words, folding, rules, meter: token, bounds, no_shortcuts, max_word_bytes }
    }
}

impl<'a, M: Meter + Host> Solver<'a, M> {
    /// The same solver under other rules.
    pub fn with_rules(self, rules: &'a Rules) -> Self {
        Self { rules, ..self }
    }

    pub(crate) fn metered(words: WordSource<'a>, rules: &'a Rules, meter: &'a M) -> Self {
        let folding = match words {
            WordSource::Dictionary(dictionary, _) => dictionary.folding(),
            _ => Folding::NONE,
        };
        Self {
            words,
            folding,
            rules,
            meter,
            bounds: shape::DEFAULT_BOUNDS,
            no_shortcuts: false,
            max_word_bytes: usize::MAX,
        }
    }

    /// The same solver, which refuses a longer word in a question before it reads it.
    pub(crate) fn max_word_bytes(self, max_word_bytes: usize) -> Self {
        Self { max_word_bytes, ..self }
    }

    /// The number of words in a shortest ladder, both ends included.
    #[inline]
    pub fn length(&self, begin: &str, end: &str) -> Result<Answer<usize>, QuestionError> {
        let short = |word: &str| ShortWord::new(word.as_bytes());
        let Some(cell) = self
            .tabulated(begin.len())
            .and_then(|index| index.known_steps(short(begin), short(end)))
        else {
            return self.about_pair(begin, end, ladders::length);
        };
        self.check_size(Input::BeginWord, begin.len())?;
        self.check_size(Input::EndWord, end.len())?;
        Ok(length_in(cell).map(usize::from))
    }

    /// All shortest ladders, to count or to list.
    pub fn ladders(&self, begin: &str, end: &str) -> Result<Answer<Ladders>, QuestionError> {
        self.about_pair(begin, end, ladders::ladders)
    }

    /// Every word that can reach `end` in up to `max_steps`, from `end` itself on.
    ///
    /// ```
    /// # use word_ladder::{Dictionary, Solver};
    /// let dictionary = Dictionary::new(["cat", "cot", "cog", "dog"]);
    /// let near = Solver::new(&dictionary).distances("dog", Some(2))?;
    /// assert!(near.iter().map(|entry| entry.word).eq(["dog", "cog", "cot"]));
    /// # Ok::<(), word_ladder::QuestionError>(())
    /// ```
    pub fn distances(
        &self,
        end: &str,
        max_steps: Option<i32>,
    ) -> Result<WordsByDistance, QuestionError> {
        let end = self.word(Input::EndWord, end)?;
        let max_steps = at_least(Input::MaxSteps, max_steps.unwrap_or(i32::MAX), 0)?;
        let searcher = self.searcher_with_words(end.letters)?;
        end.check_is_end(searcher.graph())?;
        Ok(searcher.distances(&end.text, max_steps as usize, self.meter)?)
    }

    /// Judges the words played so far, from the begin word on, toward an optional `end`.
    ///
    /// ```
    /// # use word_ladder::{Dictionary, FaultReason, Solver};
    /// let dictionary = Dictionary::new(["cot", "cog", "dog"]);
    /// let verdict = Solver::new(&dictionary).check(["cat", "cag", "cog"], Some("dog"))?;
    /// assert_eq!((verdict.faults[0].index, verdict.faults[0].reason), (1, FaultReason::NotListed));
    /// assert_eq!((verdict.complete, verdict.shortest_length), (false, Some(4)));
    /// # Ok::<(), word_ladder::QuestionError>(())
    /// ```
    pub fn check<S: AsRef<str>>(
        &self,
        played: impl IntoIterator<Item = S>,
        end: Option<&str>,
    ) -> Result<Verdict, QuestionError> {
        let mut played = played.into_iter();
        let Some(first) = played.next() else {
            let kind = Kind::NotAWord(words::WordError::Empty);
            return Err(kind.of(Input::Played, "is empty; give at least the begin word"));
        };
        let begin = self.word(Input::Played.at(0), first.as_ref())?;
        let end = self.goal(&begin, end)?;
        let searcher = self.searcher_with_words(begin.letters)?;
        begin.check_scored(searcher.graph())?;
        if let Some(end) = end.as_ref().filter(|end| end.text != begin.text) {
            end.check_is_end(searcher.graph())?;
        }
        let moves = played.map(|entry| {
            self.check_size(Input::Played, entry.as_ref().len())?;
            self.meter.spend(128 + 32 * entry.as_ref().len())?;
            Ok(self.folding.fold(entry.as_ref()))
        });
        let end = end.as_ref().map(|end| &*end.text);
        game::check(&searcher, &begin.text, moves, end, self.meter)
    }

    /// Makes lengths, hints and ladders faster under this solver's kinds of move, from words of `letters` letters.
    /// Answers do not change.
    ///
    /// It builds the table of [`Dictionary::index_distances`] if that fits in `max_bytes`, and else
    /// hub labels. Those take some seconds, and for English some 1,400 bytes for each word of the
    /// largest component. False if neither fits.
    ///
    /// ```
    /// # use word_ladder::{Answer, Dictionary, Rules, Solver};
    /// let (dictionary, rules) = (Dictionary::new(["cat", "coat", "goat"]), Rules::new().add_or_drop(true));
    /// let solver = Solver::new(&dictionary).with_rules(&rules);
    /// assert!(solver.index_distances(3, 1 << 20)?);
    /// assert_eq!(solver.length("cat", "goat")?, Answer::Found(3));
    /// # Ok::<(), word_ladder::QuestionError>(())
    /// ```
    pub fn index_distances(&self, letters: usize, max_bytes: usize) -> Result<bool, QuestionError> {
        let WordSource::Dictionary(dictionary, _) = self.words else { return Ok(false) };
        let index = dictionary.index(self.rules.graph(letters), self.meter, self.meter)?;
        Ok(index.tabulate(max_bytes).is_some() || index.label(max_bytes, self.meter)?.is_some())
    }

    /// Has the graph built that questions about words of `letters` letters need.
    pub(crate) fn build_graph(&self, letters: usize) -> Result<(), QuestionError> {
        self.with_searcher(letters, |_| Ok(()))
    }

    pub(crate) fn meter(&self) -> &'a M {
        self.meter
    }

    /// The index whose table has the lengths between words of `bytes` bytes, under these rules.
    ///
    /// Words that are typed as they are listed need no folding and no checks. With those left out,
    /// the processor can start on the next pair while this one waits for memory.
    #[inline]
    fn tabulated(&self, bytes: usize) -> Option<&'a SearchIndex> {
        let WordSource::Dictionary(dictionary, _) = self.words else { return None };
        // Tables go by letters. A word with more bytes than letters is looked for in the wrong table,
        // is not found there, and takes the usual path.
        let index = dictionary.built_index(bytes)?;
        (self.rules.keep_the_graph() && index.has_table()).then_some(index)
    }

    #[inline(never)]
    fn about_pair<T>(
        &self,
        begin: &str,
        end: &str,
        answer: impl FnOnce(&Searcher, &str, &str, &dyn Meter) -> Result<T, Halt>,
    ) -> Result<T, QuestionError> {
        let (begin, end) = (self.word(Input::BeginWord, begin)?, self.word(Input::EndWord, end)?);
        end.check_pairs_with(&begin, self.rules)?;
        self.with_searcher(begin.letters, |searcher| {
            end.check_scores_with(&begin, searcher.graph())?;
            Ok(answer(&searcher, &begin.text, &end.text, self.meter)?)
        })
    }

    #[inline]
    fn word<'t>(&self, place: impl Into<Place>, text: &'t str) -> Result<Word<'t>, QuestionError> {
        let place = place.into();
        self.check_size(place, text.len())?;
        Word::new(place, text, self.folding)
    }

    #[inline]
    fn check_size(&self, place: impl Into<Place>, bytes: usize) -> Result<(), QuestionError> {
        match bytes > self.max_word_bytes {
            true => Err(Kind::WordTooLong.of(place, format_args!("a word has {bytes} bytes"))),
            false => Ok(()),
        }
    }

    /// The optional end word that goes with `from`.
    fn goal<'t>(
        &self,
        from: &Word,
        end: Option<&'t str>,
    ) -> Result<Option<Word<'t>>, QuestionError> {
        let end = end.map(|end| self.word(Input::EndWord, end)).transpose()?;
        end.iter().try_for_each(|end| end.check_pairs_with(from, self.rules))?;
        Ok(end)
    }

    /// Lends the words that a ladder from a word of `letters` letters may use, under the rules.
    #[inline]
    fn with_searcher<T>(
        &self,
        letters: usize,
        then: impl FnOnce(Searcher) -> Result<T, QuestionError>,
    ) -> Result<T, QuestionError> {
        let (key, mut single_use) = (self.rules.graph(letters), None);
        let dictionary =
            self.dictionary(|letters| key.lengths.include(letters), &mut single_use)?;
        then(self.searcher_in(dictionary, key)?)
    }

    fn searchers(
        &self,
        all: &BTreeSet<GraphKey>,
    ) -> Result<BTreeMap<GraphKey, Searcher<'static>>, QuestionError> {
        let (rules, mut single_use) = (self.rules, None);
        let dictionary =
            self.dictionary(|letters| all.contains(&rules.graph(letters)), &mut single_use)?;
        self.searchers_in(dictionary, all)
    }

    fn searchers_in(
        &self,
        dictionary: &Dictionary,
        all: &BTreeSet<GraphKey>,
    ) -> Result<BTreeMap<GraphKey, Searcher<'static>>, QuestionError> {
        dictionary.prepare(all, self.meter)?;
        let entry = |&key| Ok((key, self.searcher_in(dictionary, key)?.into_owned()));
        all.iter().map(entry).collect()
    }

    #[inline]
    fn searcher_in<'d>(
        &self,
        dictionary: &'d Dictionary,
        key: GraphKey,
    ) -> Result<Searcher<'d>, Halt> {
        Searcher::new(
            dictionary.index(key, self.meter, self.meter)?,
            self.rules,
            self.folding,
            self.meter,
        )
    }

    /// A list becomes a `single_use` dictionary, of the words whose number of letters `is_needed`.
    #[inline]
    fn dictionary<'d>(
        &'d self,
        is_needed: impl Fn(usize) -> bool + Sync,
        single_use: &'d mut Option<Dictionary>,
    ) -> Result<&'d Dictionary, QuestionError> {
        self.check_min_gain()?;
        if self.rules.need_scores() {
            let rule = if self.rules.min_score.is_some() { Input::MinScore } else { Input::Uphill };
            self.check_score_bound(rule, self.rules.min_score)?;
        }
        Ok(match self.words {
            WordSource::Dictionary(dictionary, _) => dictionary,
            WordSource::List(entries, scores) => {
                self.meter.set_indexing(true);
                single_use.insert(Dictionary::single_use(entries, scores, is_needed, self.meter)?)
            }
            WordSource::Counted(census) => {
                self.meter.foresee(Dictionary::least_memory(census, is_needed)).and(Err(Halt))?
            }
            WordSource::Unavailable => Err(Halt)?,
        })
    }

    /// For the questions whose answer has no way to say that there are no words.
    fn check_has_words(&self) -> Result<(), QuestionError> {
        if matches!(self.words, WordSource::List(entries, _) if entries.is_empty()) {
            let error = Kind::NoWords.of(Input::WordList, "is empty, and no dictionary is named");
            return Err(error.with_remedy(Input::Dictionary));
        }
        Ok(())
    }

    fn searcher_with_words(&self, letters: usize) -> Result<Searcher<'static>, QuestionError> {
        self.check_has_words()?;
        self.with_searcher(letters, |searcher| Ok(searcher.into_owned()))
    }

    /// Checks that `input`, which may set a `bound` on scores, has scores to go by.
    fn check_score_bound(&self, input: Input, bound: Option<f64>) -> Result<(), QuestionError> {
        let name = match self.words {
            WordSource::Unavailable => return Err(Halt.into()),
            _ if bound.is_some_and(f64::is_nan) => {
                return Err(Kind::OutOfRange.of(input, "is not a number"));
            }
            WordSource::Counted(_) => return Ok(()),
            WordSource::Dictionary(dictionary, _) if dictionary.is_scored() => return Ok(()),
            WordSource::Dictionary(_, name) => name,
            WordSource::List(_, scores) if scores.iter().any(|s| !s.is_nan()) => return Ok(()),
            WordSource::List(..) => "this list",
        };
        Err(Kind::NoScores
            .of(input, format!("needs a dictionary with scores, and {name} has none")))
    }
}
