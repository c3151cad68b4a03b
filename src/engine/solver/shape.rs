//! The question about other ladders than the shortest.

use std::cell::Cell;

use super::Solver;
use super::error::{QuestionError, QuestionErrorKind as Kind, at_least};
use super::input::Input;
use super::word::Word;
use crate::engine::ladders::{self, Answer, Ladders};
use crate::engine::meter::{Halt, Meter};
use crate::engine::shared_work::Host;
use crate::engine::words::StringList;

/// Nodes and their links are numbered in 32 bits, and each takes at least four bytes.
const MOST_BYTES: u64 = 8 << 30;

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
    /// The same solver, with another limit than 1 GiB on the memory of [`shaped`](Self::shaped).
    pub fn max_shape_bytes(self, max_shape_bytes: usize) -> Self {
        Self { max_shape_bytes, ..self }
    }

    /// All ladders of `shape`, to count or to list.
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
        let (extra_steps, length, rungs) = match shape {
            Shape::ExtraSteps(0) => return self.ladders(begin, end),
            Shape::ExtraSteps(steps) => (at_least(Input::ExtraSteps, steps, 0)?, None, &[][..]),
            Shape::Length(length) => {
                (0, Some(at_least(Input::Length, length, 0)? as usize), &[][..])
            }
            Shape::Rungs(rungs) => (0, Some(rungs.len() + 2), rungs),
        };
        let rungs = self.patterns(rungs, &self.word(Input::BeginWord, begin)?)?;
        let length = |shortest: usize| length.unwrap_or(shortest + extra_steps as usize);
        let left = Cell::new(Some(MOST_BYTES.min(self.max_shape_bytes as u64) as usize));
        let answer = self.about_pair(begin, end, |searcher, begin, end, inner| {
            ladders::shaped(searcher, [begin, end], length, &rungs, &Capped { inner, left: &left })
        });
        let advice = "has too many ladders to tell apart in the memory allowed; \
                      ask for fewer steps, or show more letters";
        if left.get().is_some() { answer } else { Err(Kind::TooLarge.of(Input::Shape, advice)) }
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

/// Halts once a search needs more memory than is `left`, which it then sets to none.
struct Capped<'a> {
    inner: &'a dyn Meter,
    left: &'a Cell<Option<usize>>,
}

impl Capped<'_> {
    fn left_after(&self, bytes: usize) -> Result<usize, Halt> {
        let left = self.left.get().and_then(|left| left.checked_sub(bytes));
        left.ok_or(Halt).inspect_err(|_| self.left.set(None))
    }
}

impl Meter for Capped<'_> {
    fn spend(&self, steps: usize) -> Result<(), Halt> {
        self.inner.spend(steps)
    }

    fn hold(&self, bytes: usize) -> Result<(), Halt> {
        self.left.set(Some(self.left_after(bytes)?));
        self.inner.hold(bytes)
    }

    fn peak(&self, bytes: usize) -> Result<(), Halt> {
        self.left_after(bytes)?;
        self.inner.peak(bytes)
    }
}
