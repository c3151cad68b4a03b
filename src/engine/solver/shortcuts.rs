//! The two questions that a dictionary takes directly, under the standard rules.

use super::Solver;
use super::error::QuestionError;
use crate::engine::dictionary::Dictionary;
use crate::engine::ladders::{Answer, Ladders};

impl Dictionary {
    /// The number of words in a shortest ladder, both ends included, or `None` if there is
    /// no ladder. The end word must be in the dictionary; the begin word need not be.
    #[inline]
    pub fn length(&self, begin: &str, end: &str) -> Result<Option<usize>, QuestionError> {
        Solver::new(self).length(begin, end).map(Answer::found)
    }

    /// All shortest ladders, or `None` if there is no ladder.
    pub fn ladders(&self, begin: &str, end: &str) -> Result<Option<Ladders>, QuestionError> {
        Solver::new(self).ladders(begin, end).map(Answer::found)
    }
}
