//! The two questions that a dictionary takes directly, under the standard rules.

use super::Solver;
use super::error::{QuestionError, QuestionErrorKind as Kind};
use crate::engine::dictionary::Dictionary;
use crate::engine::ladders::{Answer, Ladders};
use crate::engine::words::WordError;

/// Why two pieces of text cannot be the ends of a ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// The begin word is not a word.
    #[error("the begin word {0}")]
    Begin(WordError),
    /// The end word is not a word.
    #[error("the end word {0}")]
    End(WordError),
    /// The words have different lengths.
    #[error("the begin word has {begin} letters but the end word has {end}")]
    LengthsDiffer {
        /// Letters in the begin word.
        begin: usize,
        /// Letters in the end word.
        end: usize,
    },
}

#[cold]
fn query_error(error: QuestionError) -> QueryError {
    match error.kind() {
        Kind::NotAWord(cause) if error.field() == "begin_word" => QueryError::Begin(cause),
        Kind::NotAWord(cause) => QueryError::End(cause),
        Kind::LengthMismatch { expected, found } => {
            QueryError::LengthsDiffer { begin: expected, end: found }
        }
        _ => unreachable!("the standard rules refuse nothing else: {error}"),
    }
}

impl Dictionary {
    /// The number of words in a shortest ladder, both ends included, or `None` if there is
    /// no ladder. The end word must be in the dictionary; the begin word need not be.
    #[inline]
    pub fn length(&self, begin: &str, end: &str) -> Result<Option<usize>, QueryError> {
        Solver::new(self).length(begin, end).map(Answer::found).map_err(query_error)
    }

    /// All shortest ladders, or `None` if there is no ladder.
    pub fn ladders(&self, begin: &str, end: &str) -> Result<Option<Ladders>, QueryError> {
        Solver::new(self).ladders(begin, end).map(Answer::found).map_err(query_error)
    }
}
