//! What can be wrong with a question.

use std::fmt::Display;

use crate::engine::meter::Halt;
use crate::engine::words::WordError;

/// A question cannot be answered as it was put. The message names the field and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {}", .0.field, .0.cause)]
pub struct QuestionError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    field: String,
    kind: QuestionErrorKind,
    cause: String,
}

/// The kinds of [`QuestionError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum QuestionErrorKind {
    /// The field is not one word.
    NotAWord(WordError),
    /// The field does not go with the number of letters in another.
    LengthMismatch {
        /// Letters in the other field.
        expected: usize,
        /// Letters in this one.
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
    /// Only a request to the service can have no words.
    #[doc(hidden)]
    NoWords,
    /// A [`CancelToken`](crate::CancelToken) stopped the question.
    Halted,
}

impl QuestionErrorKind {
    #[cold]
    pub(crate) fn of(self, field: impl Display, cause: impl Display) -> QuestionError {
        let (field, cause) = (field.to_string(), cause.to_string());
        QuestionError(Box::new(Details { field, kind: self, cause }))
    }
}

impl QuestionError {
    /// The field at fault, as the gRPC contract names it: `end_word`, `rules.min_score`.
    pub fn field(&self) -> &str {
        &self.0.field
    }

    /// What is wrong with it.
    pub fn kind(&self) -> QuestionErrorKind {
        self.0.kind
    }

    pub(crate) fn cause(&self) -> &str {
        &self.0.cause
    }
}

impl From<Halt> for QuestionError {
    fn from(_: Halt) -> Self {
        QuestionErrorKind::Halted.of("question", "was cancelled")
    }
}

/// `value` as a size, if it is at least `least`.
pub(crate) fn at_least(
    field: &'static str,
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
        QuestionErrorKind::OutOfRange.of(field, cause)
    })
}
