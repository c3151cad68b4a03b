//! The rules that a question may change.

use super::word_graph::Lengths;
use crate::engine::words::StringList;

/// Changes to the standard rules, under which a step changes one letter, the begin word need
/// not be listed, and the end word must be.
///
/// ```
/// use word_ladder::{Answer, Dictionary, Rules, Solver};
///
/// let dictionary = Dictionary::new(["cot", "cog", "dot", "dog"]);
/// let rules = Rules::new().avoid(["cot"]);
/// assert_eq!(Solver::new(&dictionary).length("cat", "dog")?, Answer::Found(4));
/// assert_eq!(Solver::new(&dictionary).with_rules(&rules).length("cat", "dog")?, Answer::NotConnected);
/// # Ok::<(), word_ladder::QuestionError>(())
/// ```
// `build.rs` fills each field from the contract's field of the same name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    pub(crate) allow_unlisted_end: bool,
    /// Not yet normalised.
    pub(crate) avoid: StringList,
    pub(crate) min_score: Option<f64>,
    pub(crate) uphill: bool,
    pub(crate) add_or_drop: bool,
}

impl Rules {
    /// The standard rules.
    pub const fn new() -> Self {
        Self {
            allow_unlisted_end: false,
            avoid: StringList::new(),
            min_score: None,
            uphill: false,
            add_or_drop: false,
        }
    }

    /// Accepts an end word that is not in the dictionary.
    pub fn allow_unlisted_end(self, allow_unlisted_end: bool) -> Self {
        Self { allow_unlisted_end, ..self }
    }

    /// Treats these words as absent, but for the begin word.
    pub fn avoid<S: AsRef<str>>(mut self, words: impl IntoIterator<Item = S>) -> Self {
        words.into_iter().for_each(|word| self.avoid.push(word.as_ref()));
        self
    }

    /// Treats words with a lower score, or none, as absent, but for the begin word.
    pub fn min_score(self, min_score: f64) -> Self {
        Self { min_score: Some(min_score), ..self }
    }

    /// Makes every step strictly raise the score. Both ends then need one.
    pub fn uphill(self, uphill: bool) -> Self {
        Self { uphill, ..self }
    }

    /// Lets a step also add one letter or drop one, so that words of every length count.
    ///
    /// ```
    /// # use word_ladder::{Answer, Dictionary, Rules, Solver};
    /// let (dictionary, rules) = (Dictionary::new(["cot", "coat", "goat"]), Rules::new().add_or_drop(true));
    /// assert_eq!(Solver::new(&dictionary).with_rules(&rules).length("cat", "goat"), Ok(Answer::Found(3)));
    /// ```
    pub fn add_or_drop(self, add_or_drop: bool) -> Self {
        Self { add_or_drop, ..self }
    }

    /// The words that a ladder from a word of `letters` letters may use.
    #[inline]
    pub(in crate::engine) fn lengths(&self, letters: usize) -> Lengths {
        if self.add_or_drop { Lengths::All } else { Lengths::One(letters) }
    }

    /// The first rule that needs a scored dictionary, as the contract names it.
    pub(crate) fn needing_scores(&self) -> Option<&'static str> {
        self.min_score.map(|_| "rules.min_score").or(self.uphill.then_some("rules.uphill"))
    }

    /// True if they neither take a word or a step away, nor add one.
    #[inline]
    pub(in crate::engine) fn keep_the_graph(&self) -> bool {
        let Self { allow_unlisted_end: _, avoid, min_score, uphill, add_or_drop } = self;
        avoid.is_empty() && min_score.is_none() && !uphill && !add_or_drop
    }
}
