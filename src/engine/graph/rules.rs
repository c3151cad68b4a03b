//! The rules that a question may change.

use super::word_graph::{GraphKey, Lengths};
use crate::engine::moves::Moves;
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
// `build.rs` sets each rule from the contract's field of the same name.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub(crate) allow_unlisted_end: bool,
    /// Not yet normalised.
    pub(crate) avoid: StringList,
    pub(crate) min_score: Option<f64>,
    pub(crate) uphill: bool,
    pub(crate) min_gain: f64,
    pub(crate) moves: Moves,
}

impl Default for Rules {
    fn default() -> Self {
        Self::new()
    }
}

impl Rules {
    /// The standard rules.
    pub const fn new() -> Self {
        Self {
            allow_unlisted_end: false,
            avoid: StringList::new(),
            min_score: None,
            uphill: false,
            min_gain: 0.0,
            moves: Moves::STANDARD,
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

    /// Makes an [`uphill`](Self::uphill) step raise the score by more than this, such as the noise
    /// of an assay. A gain that differs from it only by the rounding of decimals is not more.
    ///
    /// ```
    /// # use word_ladder::{Answer, Dictionary, Rules, Solver};
    /// let mut builder = Dictionary::builder();
    /// for (word, score) in [("a", 1.0), ("b", 1.1), ("c", 1.11)] {
    ///     builder.add(word, Some(score))?;
    /// }
    /// let (dictionary, rules) = (builder.build(), Rules::new().uphill(true).min_gain(0.1));
    /// let solver = Solver::new(&dictionary).with_rules(&rules);
    /// assert_eq!(solver.length("a", "b")?, Answer::NotConnected);
    /// assert_eq!(solver.length("a", "c")?, Answer::Found(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn min_gain(self, min_gain: f64) -> Self {
        Self { min_gain, ..self }
    }

    /// Lets a step also add one letter or drop one, so that words of every length count.
    ///
    /// ```
    /// # use word_ladder::{Answer, Dictionary, Rules, Solver};
    /// let (dictionary, rules) = (Dictionary::new(["cot", "coat", "goat"]), Rules::new().add_or_drop(true));
    /// assert_eq!(Solver::new(&dictionary).with_rules(&rules).length("cat", "goat"), Ok(Answer::Found(3)));
    /// ```
    pub fn add_or_drop(self, add_or_drop: bool) -> Self {
        Self { moves: self.moves.with("add_or_drop", add_or_drop), ..self }
    }

    /// Lets a step also put the letters in another order.
    ///
    /// ```
    /// # use word_ladder::{Answer, Dictionary, Rules, Solver};
    /// let (dictionary, rules) = (Dictionary::new(["clod", "clot"]), Rules::new().rearrange(true));
    /// assert_eq!(Solver::new(&dictionary).with_rules(&rules).length("cold", "clot"), Ok(Answer::Found(3)));
    /// ```
    pub fn rearrange(self, rearrange: bool) -> Self {
        Self { moves: self.moves.with("rearrange", rearrange), ..self }
    }

    /// The graph that a ladder from a word of `letters` letters lies in.
    #[inline]
    pub(in crate::engine) fn graph(&self, letters: usize) -> GraphKey {
        GraphKey::new(self.moves, letters)
    }

    /// The words that such a ladder may use.
    #[inline]
    pub(in crate::engine) fn lengths(&self, letters: usize) -> Lengths {
        self.graph(letters).lengths
    }

    /// True if words of every length take part.
    pub(crate) fn use_every_length(&self) -> bool {
        self.moves.change_length()
    }

    /// True if they need a scored dictionary.
    pub(crate) fn need_scores(&self) -> bool {
        self.min_score.is_some() || self.uphill
    }

    /// True if they neither take a word or a step away, nor add one.
    #[inline]
    pub(in crate::engine) fn keep_the_graph(&self) -> bool {
        let Self { allow_unlisted_end: _, avoid, min_score, uphill, min_gain, moves } = self;
        avoid.is_empty()
            && min_score.is_none()
            && !uphill
            && *min_gain == 0.0
            && *moves == Moves::STANDARD
    }
}
