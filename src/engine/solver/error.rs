//! What can be wrong with a question.

use std::fmt::Display;

use super::input::{Input, Place};
use crate::engine::meter::Halt;
use crate::engine::words::WordError;

/// A question cannot be answered as it was put: which input is at fault, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QuestionError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    place: Place,
    kind: QuestionErrorKind,
    cause: String,
    remedy: Option<Input>,
    /// The bits of an `f64`, which itself is not `Eq`.
    estimated_count: Option<u64>,
}

/// The kinds of [`QuestionError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum QuestionErrorKind {
    /// The input is not one word.
    NotAWord(WordError),
    /// The input does not go with the length of another.
    LengthMismatch {
        /// The length of the other input.
        expected: usize,
        /// The length of this one.
        found: usize,
    },
    /// A number is too small, or is not a number.
    OutOfRange,
    /// A rule needs scores that the dictionary, or a word, does not have.
    NoScores,
    /// The end word is not in the dictionary, or the rules exclude it.
    EndNotListed,
    /// The ladders of a [`Shape`](crate::Shape) need more memory than the solver may take.
    TooLarge,
    /// The ladders of a [`Shape`](crate::Shape) would take too long to count. See
    /// [`estimated_count`](QuestionError::estimated_count).
    TooMany,
    /// Too few random walks are ladders of the [`Shape`](crate::Shape) to draw an even sample.
    TooRare,
    /// The ladder after which a listing is to start is not one of those asked for.
    NotAmong,
    /// A word has more bytes than the service allows.
    WordTooLong,
    /// The service was given no words to answer from.
    NoWords,
    /// A [`CancelToken`](crate::CancelToken) stopped the question.
    Halted,
}

impl QuestionErrorKind {
    #[cold]
    pub(crate) fn of(self, place: impl Into<Place>, cause: impl Display) -> QuestionError {
        let (place, cause) = (place.into(), cause.to_string());
        QuestionError(Box::new(Details {
            place,
            kind: self,
            cause,
            remedy: None,
            estimated_count: None,
        }))
    }
}

impl QuestionError {
    /// The input that is at fault.
    pub fn input(&self) -> Input {
        self.0.place.input
    }

    /// Which entry is at fault, counted from 0, if the input is a list.
    pub fn index(&self) -> Option<usize> {
        self.0.place.index
    }

    /// What is wrong with it.
    pub fn kind(&self) -> QuestionErrorKind {
        self.0.kind
    }

    /// The same in words that follow the input's name, such as "is empty".
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Another input that could be changed instead, such as a rule that would allow the question.
    pub fn remedy(&self) -> Option<Input> {
        self.0.remedy
    }

    /// About how many ladders there are, if they are too many to count and that could be told.
    pub fn estimated_count(&self) -> Option<f64> {
        self.0.estimated_count.map(f64::from_bits)
    }

    pub(super) fn with_estimate(mut self, count: Option<f64>) -> Self {
        self.0.estimated_count = count.map(f64::to_bits);
        self
    }

    pub(super) fn with_remedy(mut self, remedy: Input) -> Self {
        self.0.remedy = Some(remedy);
        self
    }
}

impl From<Halt> for QuestionError {
    fn from(_: Halt) -> Self {
        QuestionErrorKind::Halted.of(Input::Question, "was cancelled")
    }
}

/// `value` as a size, if it is at least `least`.
pub(crate) fn at_least(
    input: Input,
    value: impl Into<i64>,
    least: u64,
) -> Result<u64, QuestionError> {
    let value = value.into();
    let in_range = u64::try_from(value).ok().filter(|&value| value >= least);
    in_range.ok_or_else(|| {
        let cause = match least {
            0 => format!("is {value}, and must not be negative"),
            _ => format!("is {value}, and must be at least {least}"),
        };
        QuestionErrorKind::OutOfRange.of(input, cause)
    })
}
