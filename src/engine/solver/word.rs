//! One word of a question, and the checks that it must pass.

use std::borrow::Cow;
use std::fmt::Display;

use super::error::{QuestionError, QuestionErrorKind as Kind};
use super::input::{Input, Place};
use crate::engine::graph::{RuledGraph, Rules};
use crate::engine::words::{self, Folding, WordError, excerpt};

/// A normalised word, and the input that it came from.
#[derive(Debug)]
pub(super) struct Word<'a> {
    pub(super) place: Place,
    pub(super) text: Cow<'a, str>,
    pub(super) letters: usize,
}

impl<'a> Word<'a> {
    #[inline]
    pub(super) fn new(
        place: Place,
        text: &'a str,
        folding: &Folding,
    ) -> Result<Self, QuestionError> {
        let word = folding.normalise(text).map_err(|error| match error {
            WordError::Empty => Kind::NotAWord(error).of(place, error),
            _ => Kind::NotAWord(error).of(place, format!("{} {error}", excerpt(text))),
        })?;
        Ok(Self { place, letters: words::letter_count(&word), text: word })
    }

    /// `text` is normalised already.
    #[inline]
    pub(super) fn normal(place: Place, text: &'a str) -> Self {
        Self { place, letters: words::letter_count(text), text: text.into() }
    }

    #[inline]
    pub(super) fn borrowed(&self) -> Word<'_> {
        Word { text: Cow::Borrowed(&self.text), ..*self }
    }

    fn error(&self, kind: Kind, cause: impl Display) -> QuestionError {
        kind.of(self.place, format!("{} {cause}", excerpt(&self.text)))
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
        let other = begin.place.input.in_a_sentence();
        let cause = format!(
            "has length {found}, but {other} has length {expected}, and no step may add or drop a letter"
        );
        Err(self
            .error(Kind::LengthMismatch { expected, found }, cause)
            .with_remedy(Input::AddOrDrop))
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
            true => Err(self.error(Kind::NoScores, "has no score, which an uphill ladder needs")),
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
        let cause = "is not in the list, or the rules exclude it";
        match graph.accepts_end(&self.text) {
            true => Ok(()),
            false => {
                Err(self.error(Kind::EndNotListed, cause).with_remedy(Input::AllowUnlistedEnd))
            }
        }
    }
}
