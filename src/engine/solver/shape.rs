//! The question about other ladders than the shortest.

use num_bigint::BigUint;

use super::Solver;
use super::error::{QuestionError, QuestionErrorKind as Kind, at_least};
use super::input::Input;
use super::word::Word;
use crate::engine::ladders::{
    self, Answer, Bounds, Ladder, Ladders, Listing, Measure, Refusal, Shaped,
};
use crate::engine::meter::{CancelToken, Halt, Meter};
use crate::engine::shared_work::Host;
use crate::engine::words::StringList;

pub(super) const DEFAULT_BOUNDS: Bounds = Bounds { bytes: 1 << 30, steps: 30_000_000_000 };

/// Which ladders to find. They are all of one length, and none has a word twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape<'a> {
    /// Exactly this many steps more than a shortest ladder has.
    ExtraSteps(i32),
    /// Exactly this many words, both ends included.
    Length(i32),
    /// One pattern for each word between the ends. "?" is any one letter, and "" any word.
    Rungs(&'a [&'a str]),
}

impl<M: Meter + Host> Solver<'_, M> {
    /// The same solver, with another limit than 1 GiB on the memory for the ladders of a [`Shape`].
    pub fn max_shape_bytes(self, bytes: usize) -> Self {
        Self { bounds: Bounds { bytes, ..self.bounds }, ..self }
    }

    /// The same solver, with another limit than 30 billion on the steps that [`count`](Self::count)
    /// may be expected to take. A step is a nanosecond or two of one core.
    pub fn max_count_steps(self, steps: u64) -> Self {
        Self { bounds: Bounds { steps, ..self.bounds }, ..self }
    }

    /// The same solver, whose shapes have only the ladders that cannot be cut short: no move leads
    /// from one of their words to a later one, other than the next.
    pub fn no_shortcuts(self, no_shortcuts: bool) -> Self {
        Self { no_shortcuts, ..self }
    }

    /// The ladders of `shape` in order, found as they are read, at any length. If `after` has any
    /// words it must be one of them, and the listing starts with the next.
    ///
    /// ```
    /// # use word_ladder::{Dictionary, Shape, Solver};
    /// let english = Dictionary::built_in("en").expect("it is built in");
    /// let list = |after: &[String]| Solver::new(&english).list("cold", "warm", Shape::Length(60), after);
    /// let first: Vec<_> = list(&[])?.found().expect("there are very many").take(3).collect();
    /// assert_eq!(list(&first[1])?.found().and_then(|mut rest| rest.next()).as_ref(), first.last());
    /// # Ok::<(), word_ladder::QuestionError>(())
    /// ```
    pub fn list(
        &self,
        begin: &str,
        end: &str,
        shape: Shape,
        after: &[String],
    ) -> Result<Answer<Listing>, QuestionError> {
        let after = self.ladder_to_follow(after.iter().map(String::as_str))?;
        self.listing_of(self.narrow(begin, end, shape)?, &after, &BigUint::ZERO)
    }

    /// The length and the exact number of the ladders of `shape`, on every idle core.
    ///
    /// The time grows some threefold with each extra step, and the memory hardly. If it would pass
    /// [the limit](Self::max_count_steps), the error is [`TooMany`](Kind::TooMany), and comes at once.
    ///
    /// ```
    /// # use word_ladder::{Dictionary, Shape, Solver};
    /// let english = Dictionary::built_in("en").expect("it is built in");
    /// let solver = Solver::new(&english).no_shortcuts(true);
    /// let all = solver.count("cold", "warm", Shape::ExtraSteps(3))?.found().expect("there are some");
    /// assert_eq!((all.length, all.count), (8, Some(2771u32.into())));
    /// # Ok::<(), word_ladder::QuestionError>(())
    /// ```
    pub fn count(
        &self,
        begin: &str,
        end: &str,
        shape: Shape,
    ) -> Result<Answer<Measure>, QuestionError> {
        self.count_of(&self.narrow(begin, end, shape)?)
    }

    /// All ladders of `shape` at once, to shuffle, rank or draw as a graph.
    ///
    /// Time and memory are linear in the words for each rung under `uphill`, or with one extra
    /// step. Otherwise they grow some threefold with each extra step, and less the more letters are
    /// shown. Past the limit on memory the error is [`TooLarge`](Kind::TooLarge).
    ///
    /// ```
    /// # use word_ladder::{Answer, Dictionary, Shape, Solver};
    /// let english = Dictionary::built_in("en").expect("it is built in");
    /// let ladders = |shape| Solver::new(&english).shaped("cold", "warm", shape).map(Answer::found);
    /// assert_eq!(ladders(Shape::ExtraSteps(3))?.map(|all| all.count()), Some(22_773u32.into()));
    /// let filled = ladders(Shape::Rungs(&["", "?a??", "ward"]))?.into_iter().flatten();
    /// assert!(filled.eq([["cold", "cord", "card", "ward", "warm"]]));
    /// # Ok::<(), word_ladder::QuestionError>(())
    /// ```
    pub fn shaped(
        &self,
        begin: &str,
        end: &str,
        shape: Shape,
    ) -> Result<Answer<Ladders>, QuestionError> {
        self.dag_of(self.narrow(begin, end, shape)?)
    }

    /// Checks a question about a shape, and does the search that every answer to it starts with.
    pub(crate) fn narrow(
        &self,
        begin: &str,
        end: &str,
        shape: Shape,
    ) -> Result<Answer<Shaped>, QuestionError> {
        let (extra_steps, length, rungs) = match shape {
            Shape::ExtraSteps(0) => return Ok(self.ladders(begin, end)?.map(Shaped::Shortest)),
            Shape::ExtraSteps(steps) => (at_least(Input::ExtraSteps, steps, 0)?, None, &[][..]),
            Shape::Length(length) => {
                (0, Some(at_least(Input::Length, length, 0)? as usize), &[][..])
            }
            Shape::Rungs(rungs) => (0, Some(rungs.len() + 2), rungs),
        };
        let rungs = self.patterns(rungs, &self.word(Input::BeginWord, begin)?)?;
        let length = |shortest: usize| length.unwrap_or(shortest + extra_steps as usize);
        self.about_pair(begin, end, |searcher, begin, end, meter| {
            let kind = (self.rules.moves, &rungs, self.no_shortcuts);
            ladders::shaped(searcher, [begin, end], length, kind, meter)
        })
    }

    pub(crate) fn dag_of(&self, shaped: Answer<Shaped>) -> Result<Answer<Ladders>, QuestionError> {
        Ok(shaped.and_then(|shaped| shaped.into_dag(self.bounds, self.meter))?)
    }

    pub(crate) fn count_of(
        &self,
        shaped: &Answer<Shaped>,
    ) -> Result<Answer<Measure>, QuestionError> {
        shaped.as_ref().and_then(|shaped| {
            let count = shaped.count(self.bounds, self.meter)?;
            Ok(count.map(|count| Measure { length: shaped.length(), count: Some(count) }))
        })
    }

    /// `after` comes from [`ladder_to_follow`](Self::ladder_to_follow), and `offset` counts from it.
    pub(crate) fn listing_of(
        &self,
        shaped: Answer<Shaped>,
        after: &[String],
        offset: &BigUint,
    ) -> Result<Answer<Listing>, QuestionError> {
        match shaped
            .and_then(|shaped| shaped.into_listing(after, offset, self.bounds, self.meter))?
        {
            found @ Answer::Found(_) => Ok(found),
            _ if !after.is_empty() => Err(Refusal::NotAmong.into()),
            none => Ok(none),
        }
    }

    /// Normalises the words of the ladder after which a listing is to start.
    pub(crate) fn ladder_to_follow<'t>(
        &self,
        words: impl Iterator<Item = &'t str>,
    ) -> Result<Vec<String>, QuestionError> {
        let normalise = |(at, word): (usize, &str)| {
            self.meter.spend(32 + 32 * word.len())?;
            self.meter.hold(48 + word.len())?;
            Ok(self.word(Input::After.at(at), word)?.text.into_owned())
        };
        words.enumerate().map(normalise).collect()
    }

    fn patterns(&self, rungs: &[&str], begin: &Word) -> Result<StringList, QuestionError> {
        let mut patterns = StringList::new();
        for (at, rung) in rungs.iter().enumerate() {
            self.meter.spend(32 + 32 * rung.len())?;
            self.meter.hold(StringList::cost(rung.len()))?;
            if rung.trim().is_empty() {
                patterns.push("");
                continue;
            }
            let pattern = self.word(Input::Rungs.at(at), rung)?;
            pattern.check_pairs_with(begin, self.rules)?;
            patterns.push(&pattern.text);
        }
        Ok(patterns)
    }
}

impl Listing {
    /// As [`advance`](Self::advance), but `token` can stop the search. It can go on after that.
    pub fn try_advance(
        &mut self,
        token: &CancelToken,
    ) -> Result<Option<Ladder<'_>>, QuestionError> {
        token.spend(0)?;
        Ok(self.metered_advance(token)?)
    }
}

impl From<Refusal> for QuestionError {
    fn from(refusal: Refusal) -> Self {
        const ADVICE: &str = "ask for fewer steps, or show more letters";
        let of_shape = |kind: Kind, cause: &str| kind.of(Input::Shape, format!("{cause} {ADVICE}"));
        match refusal {
            Refusal::Halted => Halt.into(),
            Refusal::TooLarge => of_shape(
                Kind::TooLarge,
                "has too many ladders to tell apart in the memory allowed;",
            ),
            Refusal::TooMany(estimate) => {
                let cause = estimate.map_or_else(
                    || {
                        "is too long to count, and a Sample may fail too; list its ladders, or"
                            .into()
                    },
                    |count| {
                        format!(
                            "has about {count:.1e} ladders, too many to count; take a Sample, or"
                        )
                    },
                );
                of_shape(Kind::TooMany, &cause).with_estimate(estimate)
            }
            Refusal::TooRare => of_shape(
                Kind::TooRare,
                "cannot be sampled evenly, since too few random walks of that length are ladders; \
                 list its ladders, or",
            ),
            Refusal::NotAmong => {
                Kind::NotAmong.of(Input::After, "is not one of the ladders asked for")
            }
        }
    }
}
