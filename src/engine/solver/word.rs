//! One word of a question, and the checks that it must pass.

use std::borrow::Cow;
use std::fmt::{self, Display};

use super::error::{QuestionError, QuestionErrorKind as Kind};
use crate::engine::graph::{RuledGraph, Rules};
use crate::engine::words::{self, Folding, WordError, excerpt};

/// A field, and the index of an entry if it is a list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place(pub(super) &'static str, pub(super) Option<usize>);

impl From<&'static str> for Place {
    fn from(field: &'static str) -> Self {
        Self(field, None)
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)?;
        self.1.iter().try_for_each(|index| write!(f, "[{index}]"))
    }
}

/// A normalised word, and the field that it came from.
#[derive(Debug)]
pub(super) struct Word<'a> {
    pub(super) field: Place,
    pub(super) text: Cow<'a, str>,
    pub(super) letters: usize,
}

impl<'a> Word<'a> {
    #[inline]
    pub(super) fn new(
        field: Place,
        text: &'a str,
        folding: &Folding,
    ) -> Result<Self, QuestionError> {
        let word = folding.normalise(text).map_err(|error| match error {
            WordError::Empty => Kind::NotAWord(error).of(field, error),
            _ => Kind::NotAWord(error).of(field, format!("{} {error}", excerpt(text))),
        })?;
        Ok(Self { field, letters: words::letter_count(&word), text: word })
    }

    fn error(&self, kind: Kind, cause: impl Display) -> QuestionError {
        kind.of(self.field, format!("{} {cause}", excerpt(&self.text)))
    }

    /// Checks that some ladder could join the two words.
    #[inline]
    pub(super) fn check_pairs_with(
        &self,
        begin: &Word,
        rules: &Rules,
    ) -> Result<(), QuestionError> {
        let (expected, found) = (begin.letters, self.letters);
        if rules.lengths(expected).include(found) {
            return Ok(());
        }
        let cause = format!(
            "has length {found}, but {} has length {expected}; to let a step add or drop a letter, set {}",
            begin.field,
            Rules::to_change_length()
        );
        Err(self.error(Kind::LengthMismatch { expected, found }, cause))
    }

    /// Checks that the ends of a ladder have the scores that the rules need.
    #[inline]
    pub(super) fn check_scores_with(
        &self,
        begin: &Word,
        graph: RuledGraph,
    ) -> Result<(), QuestionError> {
        if graph.is_directed() && begin.text != self.text {
            begin.check_scored(graph)?;
            self.check_scored_as_end(graph)?;
        }
        Ok(())
    }

    pub(super) fn check_scored(&self, graph: RuledGraph) -> Result<(), QuestionError> {
        match graph.lacks_score(&self.text) {
            true => Err(self.error(Kind::NoScores, "has no score, which rules.uphill needs")),
            false => Ok(()),
        }
    }

    /// An end word that is neither in the list nor accepted is unlisted, and not unscored.
    fn check_scored_as_end(&self, graph: RuledGraph) -> Result<(), QuestionError> {
        match self.check_scored(graph) {
            Err(_) if graph.listed(&self.text).is_none() && !graph.accepts_end(&self.text) => {
                Ok(())
            }
            checked => checked,
        }
    }

    /// For the questions whose answer has no way to say that the end word is unlisted.
    pub(super) fn check_is_end(&self, graph: RuledGraph) -> Result<(), QuestionError> {
        self.check_scored_as_end(graph)?;
        let cause = "is not in the list, or the rules exclude it; see rules.allow_unlisted_end";
        match graph.accepts_end(&self.text) {
            true => Ok(()),
            false => Err(self.error(Kind::EndNotListed, cause)),
        }
    }
}
